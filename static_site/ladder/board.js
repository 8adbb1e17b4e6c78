// The ladder on the page. It draws a round and the entry, changing only the nodes that differ, and
// turns keys, fingers, pastes and input methods into edits. It holds no state of the game.
// Drawing and input share a module because another would put a first visit over its request budget.

import {
  animate,
  byId,
  coverDoubleTap,
  element,
  plural,
  protectWords,
  setAttributes,
  setText,
} from "../ui/dom.js";
import {
  backspace,
  boxOf,
  EMPTY,
  erase,
  faultOf,
  insert,
  lettersOf,
  select,
  selectAll,
} from "./editor.js";
import { lexiconOf, TARGET } from "./lexicon.js";
import { currentWord, shapeRefusal, steps } from "./rules.js";

/**
 * @import { Entry } from "./editor.js"
 * @import { Round } from "./rules.js"
 */

// Drawing

const boxes = [...byId("entry").querySelectorAll("input")];
const trail = byId("trail");

/** Setting `hidden` restyles a part even if it is unchanged. @param {string} id @param {boolean} is */
const setHidden = (id, is) => byId(id).toggleAttribute("hidden", is);

/** @param {string} word @param {number} at @param {string} [before] The word a step earlier. */
function marks(word, at, before = word) {
  const isChanged = word[at] !== before[at] && word[at] !== " ";
  return `tile letter${word[at] === TARGET[at] ? " match" : ""}${isChanged ? " changed" : ""}`;
}

/** @param {string} word @param {number} at */
const matchNote = (word, at) => (word[at] === TARGET[at] ? ", matches FEET" : "");

/** What the green letters say, for those who cannot see them. @param {string} word */
function matchesText(word) {
  const places = [...word].flatMap((letter, at) => (letter === TARGET[at] ? [at + 1] : []));
  if (!places.length || word === TARGET) return "";
  const list = places.join(", ").replace(/, (.)$/, " and $1");
  return `, ${places.length > 1 ? "letters" : "letter"} ${list} in place`;
}

/** @param {boolean} isCurrent Whether its letters are buttons. */
function newRung(isCurrent) {
  const tiles = boxes.map((_, at) =>
    isCurrent ? element("button", { value: String(at) }) : element("span"),
  );
  const letters = element("span", { className: "letters", translate: false }, ...tiles);
  // Screen readers get the word once, whole, instead of a letter at a time.
  if (!isCurrent) letters.setAttribute("aria-hidden", "true");
  const parts = [element("span"), element("span", { className: "unseen" }), letters];
  return element("li", { className: isCurrent ? "rung current" : "rung" }, ...parts);
}

/** @param {Element} row @param {string} word @param {string} [before] */
function drawRung(row, word, before) {
  const [step, spoken, letters] = row.children;
  setAttributes(step, { class: before ? "print" : "step" });
  step.textContent = before ? "" : "Start";
  if (row.getAttribute("data-word") !== word)
    spoken.replaceChildren(...protectWords(` ${word}${matchesText(word)} `));
  setAttributes(row, { "data-word": word });
  [...letters.children].forEach((tile, at) => {
    if (tile.textContent !== word[at]) tile.textContent = word[at];
    setAttributes(tile, { class: marks(word, at, before) });
    const label = `Change ${word[at]}, letter ${at + 1}${matchNote(word, at)}`;
    if (tile.matches("button")) setAttributes(tile, { "aria-label": label });
  });
}

/** One rung serves every current word, so that a step builds no buttons. */
const currentRung = newRung(true);

/**
 * @param {HTMLElement} list
 * @param {string[]} words
 * @param {string} [above] The word on the rung above the list.
 */
function drawRungs(list, words, above) {
  const rows = [...list.querySelectorAll(":scope > :not(.current)")];
  const firstStale = words.findIndex(
    (word, step) => rows[step]?.getAttribute("data-word") !== word,
  );
  const kept = firstStale < 0 ? words.length : firstStale;
  for (const row of rows.slice(kept)) row.remove();
  for (let step = kept; step < words.length; step++) {
    const row = newRung(false);
    drawRung(row, words[step], words[step - 1] ?? above);
    list.insertBefore(row, list.children[step]);
  }
}

/** @param {Round} round @param {boolean} isOpen */
function drawRoute(round, isOpen) {
  drawRungs(byId("route"), isOpen ? round.route.slice(0, -1) : round.route);
  if (!isOpen) return currentRung.remove();
  drawRung(currentRung, currentWord(round), round.route.at(-2));
  if (!currentRung.isConnected) byId("route").append(currentRung);
}

/** Remembered, since asking would force a layout at every step. */
let isScrolled = false;
trail.addEventListener("scroll", () => {
  isScrolled = trail.scrollTop !== 0;
});

// A route that scrolls is a stop for Tab, so that the arrow keys can scroll it.
const sizes = new ResizeObserver(() => {
  trail.tabIndex = byId("rungs").offsetHeight > trail.clientHeight ? 0 : -1;
});
sizes.observe(trail);
sizes.observe(byId("rungs"));

/** @param {number} extra Steps beyond the shortest. @param {number} hints */
function praise(extra, hints) {
  if (!extra) return hints ? "Straight there!" : "Perfect!";
  if (extra + hints === 1) return "Nearly perfect!";
  return extra <= 2 ? "Well climbed!" : "You made it!";
}

/** @param {Round} round @param {string[]} rest The words that a revealed round had left to play. */
function drawVerdict(round, rest) {
  const best = lexiconOf(round.edition).bestRoute(round.route[0]);
  const [taken, shortest, hints] = [steps(round), best.length - 1, round.hinted.length];
  const help = hints ? plural(hints, "hint") : "No hints";
  if (rest.length) {
    setText("score", taken && rest.length <= 2 ? "So close!" : "Here’s the way");
    setText("summary", `Route revealed. Shortest is ${shortest}. ${help}.`);
  } else {
    setText("score", praise(taken - shortest, hints));
    setText("summary", `Solved in ${plural(taken, "step")}. Shortest is ${shortest}. ${help}.`);
  }
  // After a detour, the ladder's own rungs are not a shortest route from the start.
  setHidden("shortest", !rest.length || taken + rest.length === shortest);
  setText("solution", best.join(" "));
  trail.style.setProperty("--rungs", String(round.route.length + rest.length));
}

/** @param {Round} round @param {boolean} isOpen Whether it can take an action just now. */
export function drawRound(round, isOpen) {
  const word = currentWord(round);
  const isOver = round.status !== "playing";
  const rest = round.status === "revealed" ? lexiconOf(round.edition).bestRoute(word).slice(1) : [];
  document.body.classList.toggle("over", isOver);
  document.body.classList.toggle("won", round.status === "solved");
  setHidden("intro", isOver || steps(round) > 0);
  setHidden("result", !isOver);
  setHidden("answer", !rest.length);
  if (isOver) drawVerdict(round, rest);
  else setHidden("shortest", true);
  setText("start", round.route[0]);
  setText("count", `${plural(steps(round), "step")}, ${plural(round.hinted.length, "hint")}`);
  for (const control of document.querySelectorAll("button[data-key], #hint, #reveal"))
    control.toggleAttribute("disabled", !isOpen);
  for (const id of ["undo", "restart"])
    byId(id).toggleAttribute("disabled", !isOpen || !steps(round));
  drawRoute(round, isOpen);
  drawRungs(byId("answer"), rest, word);
  // The trail is laid out from its foot, so this shows the last word.
  if (isScrolled) trail.scrollTop = 0;
}

/**
 * @param {Entry} entry
 * @param {string} from The current word.
 * @param {boolean} isOpen
 * @param {boolean} takeFocus
 */
export function drawEntry(entry, from, isOpen, takeFocus) {
  const { word, isAllSelected } = entry;
  const cursor = boxOf(entry);
  const isRefused = Boolean(shapeRefusal(from, lettersOf(entry)));
  const group = byId("entry");
  group.classList.toggle("faulty", Boolean(faultOf(entry, from)));
  setAttributes(group, { "data-word": word, "aria-label": `Next word, from ${from} to ${TARGET}` });
  byId("enter").toggleAttribute("disabled", !isOpen || isRefused);

  /** @param {HTMLInputElement} box @param {number} at */
  function drawBox(box, at) {
    if (box.value !== word[at].trim()) box.value = word[at].trim();
    box.toggleAttribute("disabled", !isOpen);
    setAttributes(box, {
      class: marks(word, at, from) + (at === cursor || isAllSelected ? " selected" : ""),
      tabindex: at === cursor ? "0" : "-1",
      "aria-label": `Letter ${at + 1}${matchNote(word, at)}`,
    });
  }

  // A box is changed only after focus has left it. Otherwise its caret moves, and a screen reader
  // goes back to read that box again.
  drawBox(boxes[cursor], cursor);
  if (takeFocus && isOpen && document.activeElement !== boxes[cursor])
    boxes[cursor].focus({ preventScroll: true });
  boxes.forEach(drawBox);
}

/**
 * Show a message under the boxes, and announce it even if it is a repeat.
 * @param {string} text
 * @param {boolean} [isFault]
 */
export function tell(text, isFault) {
  const feedback = byId("feedback");
  const className = isFault ? "fault" : text.length > 80 ? "long" : "";
  if (text) feedback.replaceChildren(element("span", { className }, ...protectWords(text)));
  else feedback.replaceChildren();
}

/** What stands under the boxes while there is no message. @param {string} text */
export function drawPrompt(text) {
  setText("prompt", text);
  byId("prompt").classList.toggle("long", text.length > 80);
}

// Input

/**
 * @typedef {(entry: Entry) => Entry} Edit
 *
 * @typedef {object} Listener
 * @property {(change: Edit) => void} edit
 * @property {(change: Edit) => void} move For a change of the cursor alone.
 * @property {() => void} submit
 * @property {() => boolean} isOpen Whether the round takes input.
 */

/** @type {Record<string, Edit>} */
const MOVES = {
  ArrowLeft: (entry) => select(entry, boxOf(entry) - 1),
  ArrowRight: (entry) => select(entry, boxOf(entry) + 1),
};

/** @type {Record<string, Edit>} */
const DELETIONS = { Backspace: backspace, Delete: erase };

/** A click that comes this soon after a press on the keys is that same press. */
const CLICK_DELAY_MS = 700;

/** @param {string} text @param {boolean} [isPaste] @returns {Edit} */
const inserting = (text, isPaste) => (entry) => insert(entry, text, isPaste);

/** @param {Listener} listener */
function listenToKeyboard({ edit, move, submit, isOpen }) {
  const isIdle = () => !isOpen() || document.querySelector("dialog[open]");

  /** @param {KeyboardEvent} event What it does, unless it is the browser's. */
  function actionOf({ key, ctrlKey, metaKey, altKey, repeat }) {
    const isShortcut = ctrlKey || metaKey || altKey;
    if (key in DELETIONS) return () => edit(isShortcut ? () => EMPTY : DELETIONS[key]);
    if (isShortcut) return /^a$/i.test(key) && !altKey ? () => move(selectAll) : null;
    if (key in MOVES) return () => move(MOVES[key]);
    // A key that is held down acts once.
    if (/^\S$/u.test(key)) return () => repeat || edit(inserting(key));
    const isOnControl = document.activeElement?.matches("a, button");
    return key === "Enter" && !isOnControl ? () => repeat || submit() : null;
  }

  document.addEventListener("keydown", (event) => {
    if (isIdle() || event.isComposing || event.keyCode === 229) return;
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  document.addEventListener("paste", (event) => {
    if (isIdle()) return;
    event.preventDefault();
    edit(inserting(event.clipboardData?.getData("text") ?? "", true));
  });
}

/**
 * The on-screen keys act as a finger lands, since fingers that overlap make no clicks. Scripts and
 * screen readers may send only a click, so that works too.
 * @param {Listener} listener
 */
function listenToKeys({ edit, submit, isOpen }) {
  const keys = byId("keys");
  let pressedAt = -Infinity;

  /** @param {MouseEvent} event */
  function press(event) {
    // A disabled button gets no events, so Enter word has a holder that takes them.
    const key = /** @type {Element} */ (event.target).closest("[data-key]");
    if (!(key instanceof HTMLElement) || !isOpen()) return;
    const name = key.dataset.key ?? "";
    animate(key, "pressed");
    if (name === "Enter") submit();
    else edit(DELETIONS[name] ?? inserting(name));
    // The winning word takes the keys away, and no click will come to raise the site's guard.
    const tap = { target: byId("enter"), detail: 1, x: event.x, y: event.y };
    if (!isOpen()) coverDoubleTap(tap);
  }

  keys.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    pressedAt = event.timeStamp;
    press(event);
  });
  keys.addEventListener("pointerup", (event) => {
    pressedAt = event.timeStamp;
  });
  keys.addEventListener("click", (event) => {
    if (!event.isTrusted || event.timeStamp - pressedAt > CLICK_DELAY_MS) press(event);
  });
  // After the winning word, the finger's click would land on the result.
  keys.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  keys.addEventListener("contextmenu", (event) => event.preventDefault());
}

/**
 * Taps on a box, and text that arrives with no key of its own, from phone keyboards and IMEs.
 * @param {Listener} listener
 */
function listenToBoxes({ edit, move }) {
  const group = byId("entry");
  /** @param {Event} event */
  function choose({ target, type }) {
    const box = [...group.children].indexOf(/** @type {Element} */ (target));
    if (box < 0) return;
    move((entry) => (type === "focusin" && box === boxOf(entry) ? entry : select(entry, box)));
  }

  group.addEventListener("focusin", choose);
  group.addEventListener("click", choose);
  group.addEventListener("compositionend", (event) => edit(inserting(event.data)));
  group.addEventListener("beforeinput", (event) => {
    // With no letter before the caret, no input event would follow.
    if (!/^delete.*Backward$/.test(event.inputType) || event.isComposing) return;
    event.preventDefault();
    edit(event.inputType === "deleteContentBackward" ? backspace : () => EMPTY);
  });
  group.addEventListener("input", (event) => {
    const { inputType = "", isComposing, data, target } = /** @type {InputEvent} */ (event);
    if (isComposing) return;
    if (inputType.includes("Composition")) move((entry) => ({ ...entry }));
    else if (inputType.startsWith("delete")) edit(erase);
    else edit(inserting(data ?? /** @type {HTMLInputElement} */ (target).value));
  });
}

/** @param {Listener} listener */
export function listenForInput(listener) {
  listenToKeyboard(listener);
  listenToKeys(listener);
  listenToBoxes(listener);
  // A tap on a key or control leaves focus in the boxes, so that Enter still means Enter word.
  byId("controls").addEventListener("mousedown", (event) => event.preventDefault());
}
