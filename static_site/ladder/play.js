// Wires the board to a session, which owns the round. The entry is owned here.

import { storageGroup } from "../lib/storage.js";
import { animate, byId, dismiss, lazyImport, onCatchUp, showModal } from "../ui/dom.js";
import { drawEntry, drawPrompt, drawRound, listenForInput, tell } from "./board.js";
import { afterRefusal, EMPTY, faultOf, lettersOf, load } from "./editor.js";
import { lexiconOf, TARGET } from "./lexicon.js";
import { apply, currentWord, isHinted, playOf, Refusal, steps } from "./rules.js";

/**
 * @import { Entry } from "./editor.js"
 * @import { Edit } from "./board.js"
 * @import { Action, Round } from "./rules.js"
 *
 * @typedef {object} Session
 * @property {() => {round: Round, isClosed?: boolean, pending?: string[]}} state
 * @property {(action: Action) => Promise<void> | void} act Throws or rejects with a Refusal.
 *
 * @typedef {object} Puzzle
 * @property {string} path The link that a share gives.
 * @property {string} [day] A practice ladder has none.
 * @property {boolean} [isDaily]
 */

/**
 * A session with no server, for Practice and the archive.
 * @param {() => Round} read
 * @param {(round: Round) => void} write
 * @returns {Session}
 */
export const localSession = (read, write) => ({
  state: () => ({ round: read() }),
  act: (action) => void write(apply(read(), action, lexiconOf(read().edition))),
});

/** @param {Round} round */
const shortHintText = (round) =>
  `Hint: ${lexiconOf(round.edition).hint(currentWord(round))} is one step closer.`;

/** Only a rare word needs the meanings, which are large. @param {Round} round */
async function hintText(round) {
  const lexicon = lexiconOf(round.edition);
  const from = currentWord(round);
  const isRare = !lexicon.everyday.has(lexicon.hint(from));
  const meanings = isRare ? await lazyImport(import("./meaning.js")) : null;
  return meanings?.rareHintText(lexicon, from) ?? shortHintText(round);
}

const confirmation = /** @type {HTMLDialogElement} */ (byId("confirm-reveal"));

/** @param {Session} session @param {() => Puzzle} puzzle */
export function playLadder(session, puzzle) {
  /** The round on show, so that a key need not read storage. */
  let { round } = session.state();
  let isOpen = false;
  let drawn = "";
  let entry = EMPTY;
  /** What the boxes held when a hint was last asked for. */
  let askedOver = EMPTY;

  /** @param {Entry} next */
  function setEntry(next, takeFocus = true) {
    entry = next;
    drawEntry(entry, currentWord(round), isOpen, takeFocus);
  }

  /** Use the current word's hint, unless play moves on while it loads. @param {(text: string) => void} use */
  async function withHint(use) {
    const asked = drawn;
    const text = await hintText(round);
    if (asked === drawn) use(text);
  }

  /** @param {boolean} [takeFocus] */
  function offerHint(takeFocus) {
    const from = currentWord(round);
    const word = lexiconOf(round.edition).hint(from);
    const box = [...word].findIndex((letter, at) => letter !== from[at]);
    // A slow hint never replaces what was typed while it was on its way.
    if (entry.word === askedOver.word) setEntry(load(word, box), takeFocus);
    withHint(tell);
  }

  function show() {
    const { round: latest, isClosed, pending = [] } = session.state();
    for (const type of ["hint", "reveal"])
      byId(type).ariaBusy = pending.includes(type) ? "true" : null;
    const before = round;
    round = latest;
    isOpen = round.status === "playing" && !isClosed && !pending.includes("reveal");
    const key = JSON.stringify([playOf(round), isOpen]);
    if (key !== drawn) {
      drawn = key;
      redraw(before);
    }
    if (round.status !== "playing") {
      const shown = puzzle();
      lazyImport(import("./result.js")).then((result) => result?.drawResult(latest, shown));
    }
  }

  /** @param {Round} before The round that was on show. */
  function redraw(before) {
    // The question was about a round that midnight or another tab has since ended or replaced.
    if (!isOpen || before.route[0] !== round.route[0]) confirmation.close();
    const word = currentWord(round);
    const hadFocus = document.activeElement?.closest(".play, #reveal, #result");
    const hasMoved = String(before.route) !== String(round.route);
    // The message was about the round as it stood, which another tab may have changed.
    if (hasMoved || before.status !== round.status) tell("");
    // The entry goes first: moving focus forces a layout, which is cheap while little has changed.
    setEntry(hasMoved ? EMPTY : entry, Boolean(hadFocus));
    drawRound(round, isOpen);
    if (hadFocus && !isOpen) byId(round.status === "playing" ? "main" : "score").focus();
    else if (hadFocus && before.status !== "playing") setEntry(entry);

    if (!isOpen || !isHinted(round)) return drawPrompt(`Change one letter of ${word}.`);
    drawPrompt(shortHintText(round));
    withHint(drawPrompt);
    if (!hasMoved && !isHinted(before)) offerHint(Boolean(hadFocus));
  }

  /** @param {unknown} error */
  function explain(error) {
    if (!(error instanceof Refusal)) throw error;
    tell(error.message, true);
    animate(byId("entry"), "refused");
  }

  /** @param {Edit} change */
  function edit(change) {
    try {
      setEntry(change(entry));
      // Enter word is disabled, so a full entry says why without being asked.
      tell(faultOf(entry, currentWord(round))?.message ?? "", true);
    } catch (error) {
      setEntry(entry);
      explain(error);
    }
  }

  /** @param {Action} action */
  function step(action) {
    try {
      session.act(action);
    } catch (error) {
      show();
      setEntry(afterRefusal(entry));
      return explain(error);
    }
    // These are for before play, and they cover the title bar.
    for (const topic of ["friend", "in-app"]) dismiss(topic);
    show();
    setEntry(EMPTY);
    if (round.status === "solved") return finish();
    const word = currentWord(round);
    const news = action.type === "move" ? `Step ${steps(round)}: ${word}.` : `Back to ${word}.`;
    if (action.type === "move") animate(byId("rungs"), "climbed");
    if (isHinted(round)) withHint((hint) => tell(`${news} ${hint}`));
    else tell(news);
  }

  /** The round has just ended, here. A result that is only reopened does none of this. */
  function finish() {
    tell("");
    document.body.classList.toggle("celebrate", round.status === "solved");
    byId("score").focus();
  }

  /** @param {"hint" | "reveal"} type */
  async function ask(type) {
    try {
      const granted = session.act({ type });
      show();
      await granted;
      show();
      if (round.status !== "playing") finish();
    } catch (error) {
      show();
      setEntry(entry);
      // A hint whose reply was lost may have been counted, and then it is on show.
      if (type === "reveal" || !isHinted(round) || !isOpen) explain(error);
    }
  }

  /** A friend's route comes in the address, and is stored from then on. */
  async function greetFriend() {
    if (!location.hash && !storageGroup("friend", () => true).read(round.route[0])) return;
    (await lazyImport(import("./friend.js")))?.watchFriend(round, puzzle());
  }

  listenForInput({
    edit,
    move(change) {
      const next = change(entry);
      if (next !== entry) setEntry(next);
    },
    submit: () => step({ type: "move", word: lettersOf(entry) }),
    isOpen: () => isOpen,
  });
  byId("undo").addEventListener("click", () => step({ type: "undo" }));
  byId("restart").addEventListener("click", () => step({ type: "restart" }));
  byId("hint").addEventListener("click", () => {
    askedOver = entry;
    if (isHinted(round)) return offerHint();
    setEntry(entry);
    ask("hint");
  });
  byId("reveal").addEventListener("click", () => showModal(confirmation));
  byId("give-up").addEventListener("click", () => {
    confirmation.close();
    ask("reveal");
  });
  byId("route").addEventListener("click", (event) => {
    const letter = /** @type {Element} */ (event.target).closest("button");
    if (!letter) return;
    tell("");
    setEntry(load(currentWord(round), Number(letter.value)));
  });
  onCatchUp(show);
  addEventListener("hashchange", greetFriend);
  // The words are unpacked, and then measured, while the player thinks and not during a move.
  setTimeout(() => lexiconOf(round.edition), 300);
  setTimeout(() => lexiconOf(round.edition).distance(TARGET), 500);

  /** Start afresh on whatever round the session now holds. */
  function turnOver() {
    document.body.classList.remove("celebrate");
    tell("");
    show();
    setEntry(EMPTY);
    greetFriend();
  }

  return { show, turnOver };
}
