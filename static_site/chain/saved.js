// Sum Chain's part of the history.

import { roundSection } from "../history/store.js";
import { addDays, dayAt, HOUR, now } from "../lib/days.js";
import { ATTEMPTS, boardFor, inPlay, newRound, nextTiles, TILES } from "./rules.js";

/** @import { Round } from "./rules.js" */

/** @param {any} value @param {number} least @param {number} most */
const isWithin = (value, least, most) => Number.isInteger(value) && value >= least && value <= most;

/** @param {any} chain */
const isChain = (chain) =>
  Array.isArray(chain) && chain.every((tile, at) => nextTiles(chain.slice(0, at)).includes(tile));

/** @param {any} round */
const isValid = (round) =>
  Array.isArray(round.tiles) &&
  round.tiles.length === TILES.length &&
  round.tiles.every((/** @type {any} */ digit) => isWithin(digit, 1, 9)) &&
  isWithin(round.target, 4, 36) &&
  isChain(round.chain) &&
  Array.isArray(round.misses) &&
  round.misses.every(isChain) &&
  ["playing", "solved", "lost"].includes(round.status) &&
  (round.status === "lost" ? round.misses.length === ATTEMPTS : round.misses.length < ATTEMPTS) &&
  [round.noTotals, round.archive].every((flag) => flag === undefined || flag === true) &&
  isWithin(round.elapsed, 0, Number.MAX_SAFE_INTEGER) &&
  (round.clockedAt === undefined ||
    (round.status === "playing" && Number.isFinite(round.clockedAt)));

/** @type {import("../history/store.js").Section<Round>} */
export const rounds = roundSection({
  name: "chain",
  isValid,
  fields: "tiles target chain misses status elapsed clockedAt noTotals archive",
  progress: (round) => round.misses.length * TILES.length + round.chain.length,
});

/** @param {string} day */
export const roundOn = (day) => rounds.read(day) ?? newRound(boardFor(day));

/** How long after midnight a round in play may still be finished for its own date. */
export const OVERTIME = HOUR;

/** Whether a day's round is in play, and will count for the record. @param {string} day */
export function isUnderWay(day) {
  const round = rounds.read(day);
  return Boolean(round && inPlay(round) && !round.archive);
}

/**
 * The day whose board the daily page shows. A round in play stays through the hour after
 * midnight, and when the clock is set back across a midnight.
 */
export const dayInHand = (at = now()) =>
  [dayAt(at - OVERTIME), dayAt(at), addDays(dayAt(at), 1)].find(isUnderWay) ?? dayAt(at);
