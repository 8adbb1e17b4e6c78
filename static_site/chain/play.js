// A round on the page: draws it, and wires it to input and to wherever it is kept.

import { clockText } from "../lib/days.js";
import { isSettingOn, setSetting } from "../lib/storage.js";
import {
  animate,
  byId,
  everySecond,
  keepFocus,
  lazyImport,
  onCatchUp,
  plural,
  setText,
} from "../ui/dom.js";
import {
  changeText,
  drawGrid,
  drawTarget,
  homeTile,
  listenToGrid,
  nextText,
  sumText,
} from "./board.js";
import {
  ATTEMPTS,
  attemptsLeft,
  CHAIN_LENGTH,
  canSubmit,
  clear,
  gapText,
  hasMissed,
  inMode,
  inPlay,
  isUntouched,
  legalTiles,
  press,
  runTimer,
  seconds,
  submit,
  total,
  winningChains,
} from "./rules.js";

/**
 * @import { Round } from "./rules.js"
 *
 * @typedef {object} Puzzle
 * @property {string} path The link that a share gives.
 * @property {string} id Its date, or its number in Practice.
 * @property {boolean} [isDaily]
 *
 * @typedef {object} Source Where the round comes from and goes.
 * @property {() => Round} read
 * @property {(round: Round, isOnlyTheTimer?: boolean) => void} write
 * @property {() => Puzzle} puzzle
 * @property {() => void} [finished] Adds this page's part of the result.
 * @property {() => boolean} [moveOn] Turns to another round if it is time to, and says if it did.
 */

const modeSwitch = /** @type {HTMLInputElement} */ (byId("no-totals"));

/**
 * What an attempt came to, for as long as it is on the board.
 * @param {Round} round
 * @param {boolean} isRebuilt The player has just chosen these tiles, and not just submitted them.
 */
function verdict(round, isRebuilt) {
  if (round.status === "solved") return `Exactly ${round.target}. Solved!`;
  if (!hasMissed(round)) return "";
  const gap = `${total(round, round.chain)} is ${gapText(round, round.chain)}.`;
  if (round.status === "lost") return `${gap} Here is a chain that works.`;
  if (isRebuilt) return `You have tried those tiles: ${gap} No attempt spent.`;
  return `${gap} ${plural(attemptsLeft(round), "attempt")} left.`;
}

/** @param {Round} round */
function prompt({ chain, target, clockedAt }) {
  if (chain.length === CHAIN_LENGTH) return "Chain full: submit, or take the last tile back.";
  if (chain.length) return nextText(chain);
  if (clockedAt) return "Start on any tile.";
  return `Link four tiles that add up to ${target}. Tap or drag, going up, down, left or right.`;
}

/** @param {Round} round */
function drawTimer(round) {
  const shown = round.status === "playing" ? Math.floor(round.elapsed / 1000) : seconds(round);
  setText("timer", clockText(shown));
}

/** @param {Round} round */
function drawAttempts(round) {
  setText("attempts", `${plural(attemptsLeft(round), "attempt")} left`);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const miss = round.misses[attempt];
    setText(`tiles-${attempt}`, miss?.map((tile) => round.tiles[tile]).join(" ") ?? "");
    setText(`gap-${attempt}`, miss ? gapText(round, miss) : "");
  }
}

/**
 * Drawn here and not in result.js, so that a reopened result has it in its first frame.
 * @param {Round} round
 * @param {number[]} answer
 */
function drawVerdict(round, answer) {
  const mode = round.noTotals ? "No totals." : "";
  if (round.status === "solved") {
    setText("score", ["First try!", "Got it!", "Phew!"][round.misses.length]);
    const how = mode || `${sumText(round, answer)}.`;
    setText("summary", `${how} Solved in ${clockText(seconds(round))}.`);
  } else {
    const isClose = Math.abs(total(round, round.chain) - round.target) < 3;
    setText("score", isClose ? "So close!" : "Good try");
    const gap = gapText(round, round.chain);
    setText("summary", `Out of attempts, ${gap}. ${mode} One way: ${sumText(round, answer)}.`);
  }
}

/** @param {Round} round @param {string} change What the last move did, from `changeText`. */
function draw(round, change) {
  const open = round.status === "playing";
  const chain = round.status === "lost" ? (winningChains(round)[0] ?? []) : round.chain;
  const feedback = verdict(round, Boolean(change));
  keepFocus(
    () => {
      document.body.classList.toggle("over", !open);
      document.body.classList.toggle("won", round.status === "solved");
      drawTarget(round);
      drawGrid(round.tiles, chain, legalTiles(round), open);
      drawTimer(round);
      drawAttempts(round);
      setText("total", sumText(round, chain));
      setText("feedback", feedback);
      setText("prompt", feedback ? "" : change + prompt(round));
      byId("clear").toggleAttribute("disabled", !open || !chain.length);
      byId("submit").toggleAttribute("disabled", !canSubmit(round));
      byId("mode").toggleAttribute("hidden", !isUntouched(round));
      modeSwitch.checked = Boolean(round.noTotals);
      byId("result").toggleAttribute("hidden", open);
      if (!open) drawVerdict(round, chain);
    },
    () => (open ? homeTile() : byId("score")),
  );
}

/** @param {Source} source */
export function playChain(source) {
  /** The timer's last reading, against a clock that cannot be set. */
  let reading = /** @type {{elapsed: number, at: number} | null} */ (null);

  /** What the last move did to the chain, in words. */
  let change = "";
  /** @type {typeof import("./result.js") | void} */
  let result;

  /** Always read afresh, since another tab may have played. */
  function current() {
    const at = performance.now();
    const atLeast = reading ? reading.elapsed + at - reading.at : 0;
    const round = runTimer(inMode(source.read(), isSettingOn("no-totals")), Date.now(), atLeast);
    reading = inPlay(round) ? { elapsed: round.elapsed, at } : null;
    return round;
  }

  function show() {
    const round = current();
    draw(round, change);
    if (round.status === "playing") return document.body.classList.remove("celebrate");
    source.finished?.();
    if (result) return result.drawResult(round, source.puzzle());
    lazyImport(loadResult()).then(() => {
      if (result) show();
      else document.body.classList.add("drawn"); // Its links still work.
    });
  }

  async function loadResult() {
    result = await import("./result.js");
  }

  function turnOver() {
    reading = null;
    change = "";
    show();
  }

  /** @param {(round: Round) => Round} move */
  function play(move) {
    if (source.moveOn?.()) return turnOver();
    const before = current();
    const after = move(before);
    if (after === before) return show();
    source.write(after);
    change = changeText(after, before.chain, after.chain);
    show();
    if (after.misses.length > before.misses.length) animate(byId("board"), "refused");
    if (after.status === "solved") document.body.classList.add("celebrate");
    if (after.status !== "playing") byId("score").focus();
    // Fetched before the last move, so that the whole result appears at once.
    else if (canSubmit(after)) loadResult().catch(() => {});
  }

  function saveTimer() {
    const round = current();
    if (inPlay(round)) source.write(round, true);
  }

  listenToGrid(
    (tile) => play((round) => press(round, tile, Date.now())),
    () => play(clear),
  );
  byId("clear").addEventListener("click", () => play(clear));
  byId("submit").addEventListener("click", () => play(submit));
  modeSwitch.addEventListener("change", () => {
    setSetting("no-totals", modeSwitch.checked);
    show();
  });
  onCatchUp((reason) => {
    if (reason === "storage") change = "";
    show();
  });
  // Only on leaving: a tab that has just woken may not have heard of another tab's win yet.
  document.addEventListener("visibilitychange", () => document.hidden && saveTimer());
  addEventListener("pagehide", saveTimer);
  show();
  everySecond(() => (source.moveOn?.() ? turnOver() : drawTimer(current())));
  return { turnOver };
}
