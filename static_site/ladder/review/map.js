// The map of a finished ladder: the picture, and the same in words.

import { element, lazyImport, plural, protectWords } from "../../ui/dom.js";
import { ariaHidden, paragraph, quiet, svg } from "../../ui/parts.js";
import { friendScore } from "../friend.js";
import { lexiconOf } from "../lexicon.js";
import { gradeRoute, layOut, movesOf } from "./layout.js";

/**
 * @import { Lexicon } from "../lexicon.js"
 * @import { Round } from "../rules.js"
 * @import { Crowd } from "./crowd.js"
 * @import { Place, Step } from "./layout.js"
 *
 * @typedef {import("../friend.js").Friend & {name?: string}} Other A group's member has a name.
 * @typedef {ReturnType<typeof layOut>} Layout
 */

const ROW_HEIGHT = 58;
const MAX_LINE_WIDTH = 15;
const VERDICTS = { closer: "Closer", level: "Level", further: "Further" };

/** A word that opens its meaning. @param {string} word */
function wordButton(word, className = "word") {
  const control = element(
    "button",
    { type: "button", className, translate: false },
    element("span", {}, word),
  );
  control.onclick = async () => (await lazyImport(import("../meaning.js")))?.showMeaning(word);
  return control;
}

/** @param {Place} place */
const middle = ({ x, row }) => [x * 100, (row + 0.5) * ROW_HEIGHT];

/**
 * A level line that must pass other words bows beneath them.
 * @param {Layout} layout
 * @param {string[]} move
 */
function curve({ places }, move) {
  const [from, to] = move.map((word) => /** @type {Place} */ (places.get(word)));
  const [[x1, y1], [x2, y2]] = [middle(from), middle(to)];
  const passes = [...places.values()].some(
    ({ row, x }) => row === from.row && (x - from.x) * (x - to.x) < 0,
  );
  const bend = y1 === y2 ? y1 + (passes ? ROW_HEIGHT * 0.55 : 0) : (y1 + y2) / 2;
  return `M${x1} ${y1}C${x1} ${bend} ${x2} ${bend} ${x2} ${y2}`;
}

/**
 * From the bottom layer up.
 * @param {Layout} layout
 * @param {Step[]} steps
 * @param {string[]} answer
 */
function drawLines(layout, steps, answer) {
  const { shortest, crowd, other, own } = layout.lines;
  /** @param {string} kind @param {string[]} move */
  const line = (kind, move, more = {}) =>
    svg("path", { class: kind, d: curve(layout, move), ...more });
  const most = Math.max(...crowd.map(({ count }) => count));
  const gradeOf = (/** @type {string[]} */ [from, to]) =>
    steps.find((step) => step.from === from && step.word === to)?.grade;
  return svg(
    "svg",
    {
      viewBox: `0 0 100 ${layout.rowCount * ROW_HEIGHT}`,
      preserveAspectRatio: "none",
      "aria-hidden": "true",
    },
    // By the square root, or one favourite route would leave every other a hairline.
    ...crowd.map(({ from, to, count }) =>
      line("crowd", [from, to], {
        "stroke-width": 3 + (MAX_LINE_WIDTH - 3) * Math.sqrt(count / most),
      }),
    ),
    ...shortest.map((move) => line("shortest", move)),
    ...movesOf(answer).map((move) => line("answer", move)),
    ...own.map((move) => line(`own ${gradeOf(move)}`, move)),
    ...other.map((move) => line("other", move)),
  );
}

/**
 * @param {Layout} layout
 * @param {string[]} route
 * @param {Step[]} steps
 * @param {string[]} answer
 * @param {string[]} otherRoute
 */
function drawPicture(layout, route, steps, answer, otherRoute) {
  const words = [...layout.places.values()].map(({ word, row, x }) => {
    const step = route.indexOf(word);
    const isOthers = otherRoute.includes(word);
    const grade = steps[step - 1]?.grade ?? "closer";
    const kind =
      step >= 0 ? `own ${grade}` : answer.includes(word) ? "answer" : isOthers ? "other" : "";
    const control = wordButton(word, `place ${kind}`);
    const toGo = layout.rowCount - 1 - row;
    const said = [
      word,
      toGo && `${toGo} to go`,
      step > 0 && `your step ${step}`,
      isOthers && "on the other route",
    ];
    control.setAttribute("aria-label", said.filter(Boolean).join(", "));
    control.dataset.word = word;
    if (step > 0) control.dataset.step = String(step);
    control.style.left = `${x * 100}%`;
    control.style.top = `${(row + 0.5) * ROW_HEIGHT}px`;
    return control;
  });
  const picture = element("div", { className: "map" }, drawLines(layout, steps, answer), ...words);
  picture.style.height = `${layout.rowCount * ROW_HEIGHT}px`;
  picture.dataset.testid = "map";
  picture.setAttribute("role", "group");
  picture.setAttribute("aria-label", "The map, from the furthest word down to FEET");
  return picture;
}

/** A player's text stays text, and keeps its own direction. @param {Other} other */
const nameOf = ({ name }) => (name ? element("bdi", { translate: false }, name) : "Your friend");

/** @param {[string, string | Node][]} keys */
function legend(keys) {
  const items = keys.map(([kind, label]) =>
    element(
      "li",
      {},
      svg("svg", { viewBox: "0 0 20 8" }, svg("path", { class: kind, d: "M2 4h16" })),
      label,
    ),
  );
  return ariaHidden(element("ul", { className: "legend" }, ...items));
}

/** The first step that went astray. @param {Step[]} steps */
function firstSlipText(steps) {
  const slip = steps.find((step) => step.better);
  if (!slip) return steps.length ? "Every step took you closer." : "";
  const [cost, saving] =
    slip.grade === "level" ? ["got you no closer", "a step"] : ["led further away", "two steps"];
  return `${slip.word} ${cost}. From ${slip.from}, ${slip.better} saves ${saving}.`;
}

/** @param {Layout} layout */
function omissionsText({ shortest: { shown, total }, leftOut }) {
  const routes = plural(total, "shortest route");
  const all = total === 1 ? "There is only one shortest route." : `All ${routes} are drawn.`;
  const words = leftOut ? `There is no room for ${plural(leftOut, "word")} played.` : "";
  return `${shown < total ? `Showing ${shown} of ${routes}.` : all} ${words} Tap a word for its meaning.`;
}

/** @param {Other} other @param {string[]} route */
function otherRoute(other, route) {
  const list = element("ol", { className: "words", translate: false });
  for (const word of other.route) {
    const item = element("li", {}, word);
    item.dataset.word = word;
    list.append(item);
  }
  list.dataset.testid = "friend-route";
  const same = String(route) === String(other.route) ? ", by the same route as yours" : "";
  return [paragraph(nameOf(other), ...protectWords(` ${friendScore(other)}${same}.`)), list];
}

/** @param {Lexicon} lexicon @param {string} start @param {Step[]} steps @param {Crowd} [crowd] */
function stepByStep(lexicon, start, steps, crowd) {
  const items = steps.map(({ word, grade, better }) => {
    const toGo = lexicon.distance(word);
    const verdict = toGo ? ` ${VERDICTS[grade]}: ${toGo} to go.` : " Closer, and there.";
    return element(
      "li",
      {},
      wordButton(word),
      verdict,
      ...(better ? [" Better: ", wordButton(better)] : []),
    );
  });
  const sentence = (/** @type {string} */ text) => paragraph(...protectWords(text));
  const [popular] = crowd?.routes ?? [];
  return element(
    "details",
    {},
    element("summary", {}, "Step by step"),
    items.length ? element("ol", {}, ...items) : "",
    sentence(`A shortest route is ${lexicon.bestRoute(start).join(", ")}.`),
    popular ? sentence(`The most taken is ${popular.route.join(", ")}.`) : "",
  );
}

/**
 * It needs ladder/review/map.css.
 * @param {Pick<Round, "edition" | "route" | "status">} round A finished one.
 * @param {Other | null} [other]
 * @param {Crowd} [crowd]
 */
export function mapCard({ edition, route, status }, other, crowd) {
  const lexicon = lexiconOf(edition);
  const steps = gradeRoute(lexicon, route);
  const layout = layOut(lexicon, route, other?.route, crowd);
  const answer = status === "revealed" ? lexicon.bestRoute(route[0]) : [];
  /** @type {[unknown, string, string | Node][]} */
  const keys = [
    [steps.length, "own", "You"],
    [steps.some(({ grade }) => grade === "level"), "own level", "No closer"],
    [steps.some(({ grade }) => grade === "further"), "own further", "Further"],
    [answer.length, "answer", "The answer"],
    [other, "other", other ? nameOf(other) : ""],
    [true, "shortest", "Shortest"],
    [layout.lines.crowd.length, "crowd", "The crowd"],
  ];
  return element(
    "section",
    { className: "card stack map-card" },
    element("h3", {}, layout.lines.crowd.length ? "The way everyone went" : "The map"),
    drawPicture(layout, route, steps, answer, other?.route ?? []),
    legend(keys.filter(([isUsed]) => isUsed).map(([, kind, label]) => [kind, label])),
    steps.length ? paragraph(...protectWords(firstSlipText(steps))) : "",
    ...(other ? otherRoute(other, route) : []),
    quiet(omissionsText(layout)),
    stepByStep(lexicon, route[0], steps, crowd),
  );
}
