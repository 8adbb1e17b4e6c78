// Explaining a streak that a missed day ended. A day ends at midnight UTC, which may be the
// player's afternoon, so the loss of a streak can look like a fault.

import { addDays, endOf } from "../lib/days.js";
import { isSettingOn, setSetting } from "../lib/storage.js";
import { localEndOf } from "./dom.js";

/** @typedef {[string, {status: string}][]} Results Oldest first. */

/** An explanation stays for as long as the page that gave it. @type {Set<string>} */
const shownHere = new Set();

/**
 * The run of wins that the player last left off, if a missed day is what ended it.
 * @param {Results} dated
 * @param {string} today
 */
export function missedStreak(dated, today) {
  const before = new Map(dated.filter(([day]) => day < today));
  const last = [...before.keys()].at(-1);
  if (!last || addDays(last, 1) === today) return null;
  let length = 0;
  while (before.get(addDays(last, -length))?.status === "solved") length++;
  return length > 1 ? { length, missed: addDays(last, 1) } : null;
}

/**
 * Empty if there is nothing to explain, or another page has explained it.
 * @param {{id: string, dated: Results}} record
 * @param {string} today
 */
export function explainMissedStreak({ id, dated }, today) {
  const ended = missedStreak(dated, today);
  if (!ended) return "";
  const setting = `streak-ended-${id}-${ended.missed}`;
  if (!isSettingOn(setting)) {
    shownHere.add(setting);
    setSetting(setting, true);
  }
  if (!shownHere.has(setting)) return "";
  const end = new Date(endOf(ended.missed));
  const date = end.toLocaleDateString("en-GB", { weekday: "long", day: "numeric", month: "long" });
  const time = localEndOf(ended.missed);
  return `Your ${ended.length}-day streak ended on ${date} at ${time} your time, when a puzzle closed unfinished.`;
}
