// Each game's record and charts, from the same results as the streak, and the page's controls.

import { shortDate } from "../archive/calendar.js";
import { perfectName } from "../archive/result.js";
import { GAMES } from "../games.js";
import { isWin, recordOf } from "../history/record.js";
import { dayText, today } from "../lib/days.js";
import { barChart, columnChart, drawFigures } from "../ui/charts.js";
import { byId, localEndOf, onCatchUp, plural, setText } from "../ui/dom.js";
import { ariaHidden, card, quiet, updateChildren } from "../ui/parts.js";
import { download } from "../ui/share.js";
import { listenToBackup } from "./backup.js";
import { reminderFile } from "./reminder.js";
import { recentWeeks } from "./trend.js";

/** @typedef {import("../history/store.js").Game<any>} Game */

/** @param {Game} game @param {ReturnType<typeof recentWeeks>} weeks */
function trendCard(game, weeks) {
  const name = perfectName(game).many.toLowerCase();
  const columns = weeks.map(({ monday, wins, perfect }) => ({
    label: shortDate(monday),
    count: wins,
    part: perfect,
    figure: perfect ? `${wins} ★${perfect}` : String(wins),
    said: `Week of ${dayText(monday)}: ${plural(wins, "win")}, ${name}: ${perfect}`,
  }));
  const key = ariaHidden(quiet(`★ and the coloured part are ${name}.`));
  return card("Wins each week", columnChart("Wins each week", columns, 7), key);
}

/** @param {Game} game */
function drawGame(game) {
  const { dated, figures } = recordOf(game, today());
  const won = dated.filter(([, round]) => isWin(round));
  const perfect = won.filter(([day, round]) => game.isPerfect(day, round)).map(([day]) => day);
  drawFigures(byId(`${game.id}-record`), { ...figures, [perfectName(game).many]: perfect.length });
  byId(`${game.id}-empty`).hidden = dated.length > 0;

  const cards = game.charts.flatMap(({ title, labels, barOf }) => {
    const places = dated.map(([, round]) => barOf(round));
    const bars = labels.map((label, at) => ({
      label,
      count: places.filter((place) => place === at).length,
    }));
    return bars.some((bar) => bar.count) ? card(title, barChart(title, bars)) : [];
  });
  const weeks = recentWeeks(
    won.map(([day]) => day),
    perfect,
    today(),
  );
  if (weeks.some((week) => week.wins)) cards.unshift(trendCard(game, weeks));
  updateChildren(byId(`${game.id}-charts`), cards);
}

function draw() {
  GAMES.forEach(drawGame);
  setText("new-puzzles", `New puzzles come out at ${localEndOf(today())} your time.`);
}

/** @param {SubmitEvent} event */
function saveReminder(event) {
  event.preventDefault();
  const time = /** @type {HTMLInputElement} */ (byId("reminder-time")).value;
  const file = reminderFile(time, new Date(), location.origin);
  download("fourfold-reminder.ics", "text/calendar", file);
  setText("reminder-status", "Open fourfold-reminder.ics to add it to your calendar.");
}

/** Firefox asks the player first, so this waits for a control that says what it is for. */
async function askToPersist() {
  const isGranted = await navigator.storage?.persist?.().catch(() => false);
  setText(
    "backup-status",
    isGranted
      ? "This browser will keep your history until you clear it yourself."
      : "This browser made no promise, so keep a backup or use an account.",
  );
}

draw();
onCatchUp(draw);
listenToBackup();
byId("reminder-form").addEventListener("submit", saveReminder);
byId("persist").addEventListener("click", askToPersist);
