// Find them all, for the finished round that the address names.

import { isDay, puzzleNumber, today } from "../../lib/days.js";
import {
  animate,
  buttonById,
  byId,
  element,
  keepFocus,
  onCatchUp,
  say,
  setText,
} from "../../ui/dom.js";
import { queryValue, stopAtBadLink } from "../../ui/links.js";
import { ariaHidden } from "../../ui/parts.js";
import {
  changeText,
  drawGrid,
  drawTarget,
  homeTile,
  listenToGrid,
  nextText,
  sumText,
} from "../board.js";
import { practice } from "../practice/boards.js";
import {
  CHAIN_LENGTH,
  columnOf,
  gapText,
  nextTiles,
  rowOf,
  setOf,
  TILES,
  total,
} from "../rules.js";
import { rounds } from "../saved.js";
import { extend, progressOn, saveHunt } from "./hunt.js";

/** @import { Round } from "../rules.js" */

/**
 * A small picture of an answer.
 * @param {Round} round
 * @param {number[]} chain
 * @param {boolean} isFound
 */
function picture(round, chain, isFound) {
  const cells = TILES.map((tile) =>
    chain.includes(tile) ? element("b", {}, String(round.tiles[tile])) : element("i"),
  );
  const places = chain.map(
    (tile) => `${round.tiles[tile]} at row ${rowOf(tile) + 1} column ${columnOf(tile) + 1}`,
  );
  const board = element("div", { className: isFound ? "answer" : "answer left" }, ...cells);
  board.setAttribute("role", "img");
  board.setAttribute("aria-label", `${isFound ? "Found" : "Not found"}: ${places.join(", ")}`);
  return element("li", { translate: false }, board);
}

/** The place of an answer that is still to be found. */
function blank() {
  const cells = TILES.map(() => element("i"));
  return ariaHidden(element("li", {}, element("div", { className: "answer" }, ...cells)));
}

/** @param {string} puzzle @param {Round} round */
function playHunt(puzzle, round) {
  /** @type {number[]} */
  let chain = [];
  let progress = progressOn(puzzle, round);

  /** @param {string} [change] What the last move did. */
  function drawChain(change = "") {
    const { all, found } = progress;
    const isFull = chain.length === CHAIN_LENGTH;
    const goal =
      found.length < all.length
        ? `Find other chains that make ${round.target}.`
        : "You have them all.";
    keepFocus(() => {
      drawGrid(round.tiles, chain, isFull ? TILES : nextTiles(chain), true);
      setText("total", sumText(round, chain));
      setText("prompt", isFull ? "" : change + (chain.length ? nextText(chain) : goal));
      buttonById("clear").disabled = chain.length === 0;
    }, homeTile);
  }

  function drawProgress() {
    progress = progressOn(puzzle, round);
    const { all, found, shown, isSweep } = progress;
    const left = all.filter((answer) => !found.includes(answer));
    setText("count", `${found.length} of ${all.length}`);
    setText("sweep", isSweep ? "Clean sweep" : "");
    byId("back").classList.toggle("primary", shown || !left.length);
    byId("stake").hidden = round.status !== "solved" || shown || !left.length;
    byId("answers").replaceChildren(
      ...found.map((answer) => picture(round, answer, true)),
      ...left.map((answer) => (shown ? picture(round, answer, false) : blank())),
    );
    keepFocus(
      () => byId("show").toggleAttribute("hidden", shown || !left.length),
      () => byId("answers-name"),
    );
  }

  /** Count a full chain, and say what it came to. */
  function judge() {
    const { all, found, shown } = progressOn(puzzle, round);
    if (!isAnswer()) return `That is ${gapText(round, chain)}.`;
    if (found.some((answer) => setOf(answer) === setOf(chain))) {
      return "You have those tiles already.";
    }
    saveHunt(puzzle, round, [...found, chain], shown);
    drawProgress();
    document.body.classList.add("celebrate");
    animate(byId("count"), "finished");
    if (progress.found.length < all.length) return `Found ${found.length + 1} of ${all.length}.`;
    return `${progress.isSweep ? "A clean sweep! " : ""}That’s all ${all.length} of them!`;
  }

  const isAnswer = () => total(round, chain) === round.target;

  /** @param {number[]} next */
  function choose(next) {
    if (next === chain) return;
    const change = changeText(round, chain, next);
    chain = next;
    document.body.classList.remove("celebrate");
    say(chain.length === CHAIN_LENGTH ? judge() : "");
    drawChain(change);
  }

  function draw() {
    drawProgress();
    drawChain();
  }

  const clear = () => choose([]);
  listenToGrid((tile) => choose(extend(chain, tile)), clear, isAnswer);
  byId("clear").addEventListener("click", clear);
  byId("show").addEventListener("click", () => {
    saveHunt(puzzle, round, progressOn(puzzle, round).found, true);
    say("The rest are in the list, in outline.");
    drawProgress();
  });
  onCatchUp(draw);
  drawTarget(round);
  draw();
}

const [day, board] = [queryValue("date") ?? "", queryValue("board") ?? ""];
const round = isDay(day) ? rounds.read(day) : practice.read(board);
if (round && round.status !== "playing") {
  const dated = day === today() ? "/chain/" : `/archive/chain/?date=${day}`;
  byId("back").setAttribute("href", isDay(day) ? dated : `/chain/practice/?board=${board}`);
  setText("number", isDay(day) ? `No. ${puzzleNumber(day)}` : "Practice");
  playHunt(isDay(day) ? day : board, round);
} else stopAtBadLink("Find them all opens once you have finished that board.", "/chain/");
