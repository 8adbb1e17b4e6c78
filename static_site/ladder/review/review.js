// The part of a result that looks back: the map, and for a dated ladder its crowd.

import { request } from "../../lib/api.js";
import { columnChart } from "../../ui/charts.js";
import { dismiss, element } from "../../ui/dom.js";
import { card, loadStyles, quiet } from "../../ui/parts.js";
import { friendOn } from "../friend.js";
import { describeCrowd, isSmall } from "./crowd.js";
import { mapCard } from "./map.js";

/**
 * @import { Puzzle } from "../play.js"
 * @import { SavedRound } from "../saved.js"
 * @import { Crowd } from "./crowd.js"
 */

/** By then the server has counted the player's own round, and its cache has caught up. */
const RECOUNT_MS = 35_000;

/** Each day's crowd, or null if the last try failed. @type {Map<string, Crowd | null>} */
const crowds = new Map();
const asked = new Set();
let drawn = "";
/** Draws the latest round again. */
let redraw = () => {};

/** @param {string} day @param {boolean} mayRecount */
async function fetchCrowd(day, mayRecount) {
  asked.add(day);
  try {
    /** @type {Crowd} */
    const crowd = await request("GET", `/api/public/crowd/${day}`);
    if (!Array.isArray(crowd.moves)) throw new Error("That is not a crowd.");
    crowds.set(day, crowd);
    if (mayRecount && isSmall(crowd)) setTimeout(fetchCrowd, RECOUNT_MS, day, false);
    redraw();
  } catch {
    if (crowds.get(day)) return;
    crowds.set(day, null);
    redraw();
    asked.delete(day); // The result stands without it, and catching up tries again.
  }
}

/**
 * It has one height whatever it holds, so nothing moves when the crowd arrives.
 * @param {SavedRound} round
 * @param {Crowd | null} [crowd]
 */
function crowdCard(round, crowd) {
  const waiting =
    crowd === null
      ? "Everyone else’s routes need the server, which can’t be reached just now."
      : "Waiting for the server…";
  if (!crowd) return card("Everyone else", quiet(waiting));
  const { headline, bars, text } = describeCrowd(crowd, round);
  return card(headline, columnChart("Players, by steps", bars), quiet(text));
}

/** The controls of Step by step. @param {Element} container */
const stepControls = (container) => [...container.querySelectorAll("summary, details button")];

/**
 * Call it whenever a finished round is drawn.
 * @param {HTMLElement} container
 * @param {SavedRound} round
 * @param {Puzzle} puzzle
 */
export async function drawReview(container, round, { day, isDaily = false }) {
  await loadStyles("ladder/review/map.css");
  redraw = () => {
    const [friend, crowd] = [friendOn(round), day ? crowds.get(day) : undefined];
    const key = JSON.stringify([day, round.route, round.status, friend, crowd, crowd === null]);
    if (key === drawn) return;
    drawn = key;
    if (friend) dismiss("friend");
    const focused = container.querySelector(":focus");
    const word = focused?.getAttribute("data-word");
    const at = stepControls(container).indexOf(focused ?? container);
    const isOpen = container.querySelector("details")?.open;
    container.replaceChildren(
      mapCard(round, friend, crowd ?? undefined),
      day ? element("div", { className: "crowd-card" }, crowdCard(round, crowd)) : "",
    );
    container.querySelector("details")?.toggleAttribute("open", Boolean(isOpen));
    // The crowd may have taken the focused word's place on the map.
    const twin = container.querySelector(`[data-word="${word}"]`) ?? stepControls(container)[at];
    if (focused) /** @type {HTMLElement} */ (twin ?? container).focus({ preventScroll: true });
  };
  redraw();
  // A solve that is on its way to the server would be missing from the count.
  if (day && !asked.has(day) && !(isDaily && round.outbox)) fetchCrowd(day, isDaily);
}
