// Sum Chain, as the pages outside it see it.

import { isWin } from "../history/record.js";
import { clockText, isDay, puzzleNumber } from "../lib/days.js";
import { plural } from "../ui/dom.js";
import { huntPath, hunts, isSweep, progressOn } from "./find/hunt.js";
import { attemptsLeft, gapText, inPlay, seconds } from "./rules.js";
import { dayInHand, roundOn, rounds } from "./saved.js";

/** @import { Round } from "./rules.js" */

const TIME_LIMITS = [15, 30, 60, 120, Infinity];

/** @param {number} time In seconds. */
const spokenTime = (time) =>
  time < 120 ? plural(time, "second") : plural(Math.floor(time / 60), "minute");

/** @param {string} puzzle @param {Round} round */
function shareSentence(puzzle, round) {
  const name = isDay(puzzle)
    ? `Fourfold’s Sum Chain ${puzzleNumber(puzzle)}${round.archive ? " from the archive" : ""}`
    : "a Sum Chain practice board on Fourfold";
  const mode = round.noTotals ? ", with no totals" : "";
  if (!isWin(round)) return `I tried ${name}${mode}, and it got the better of me.`;
  const attempt = ["first", "second", "third"][round.misses.length];
  return `I solved ${name} in ${spokenTime(seconds(round))}, at the ${attempt} attempt${mode}.`;
}

/**
 * A row for each attempt. It gives no digit and no position, so it spoils nothing.
 * @param {string} puzzle A date, or a practice board's number.
 * @param {Round} round
 * @param {number} streak
 */
export function shareLines(puzzle, round, streak) {
  const { found, all } = progressOn(puzzle, round);
  const hunt = isSweep(puzzle, round) ? "✨ Clean sweep:" : found.length > 1 && "🔗";
  return [
    shareSentence(puzzle, round),
    ...round.misses.map((miss) => `⬜⬜⬜⬜ ${gapText(round, miss)}`),
    isWin(round) ? "🟦🟦🟦🟦" : "",
    hunt ? `${hunt} ${found.length} of ${plural(all.length, "chain")} found` : "",
    streak > 1 ? `🔥 ${streak}-day streak` : "",
  ].filter(Boolean);
}

/** @type {import("../history/store.js").Game<Round>} */
export const chain = {
  id: "chain",
  name: "Sum Chain",
  rounds,
  sections: [rounds, hunts],
  roundOn,
  shareLines,
  dayInHand,

  summary(round) {
    const time = clockText(seconds(round));
    if (isWin(round)) {
      return { status: "won", text: `Solved in ${time}`, mark: time.length > 5 ? "✓" : time };
    }
    if (round.status === "lost") return { status: "lost", text: "Out of attempts", mark: "✕" };
    if (!inPlay(round)) return { status: "new", text: "", mark: "" };
    return { status: "begun", text: `${plural(attemptsLeft(round), "attempt")} left`, mark: "…" };
  },

  teaser: (round) => `Make ${round.target}`,

  extra(day, round) {
    if (round.status === "playing") return null;
    const { found, all, shown } = progressOn(day, round);
    const left = all.length - found.length;
    if (shown || !left) return null;
    return {
      text: `${found.length} of ${all.length} found`,
      label: left > 1 ? `Find the other ${left}` : "Find the last one",
      href: huntPath(day),
    };
  },

  perfectName: { one: "Clean sweep", many: "Clean sweeps" },
  isPerfect: isSweep,

  figures(results) {
    const times = results.filter(([, round]) => isWin(round)).map(([, round]) => seconds(round));
    return { "Best time": times.length ? clockText(Math.min(...times)) : "–" };
  },

  charts: [
    {
      title: "Attempts needed",
      labels: ["One", "Two", "Three", "Lost"],
      barOf: (round) => round.misses.length,
    },
    {
      title: "Time to win",
      labels: ["Under 15 s", "Under 30 s", "Under 1 min", "Under 2 min", "Longer"],
      barOf: (round) =>
        isWin(round) ? TIME_LIMITS.findIndex((limit) => seconds(round) < limit) : -1,
    },
  ],
};
