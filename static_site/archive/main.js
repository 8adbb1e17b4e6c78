// A month of one game's days, with their results.

import { GAMES } from "../games.js";
import { dayText, FIRST_DAY, today } from "../lib/days.js";
import { buttonById, byId, element, keepFocus, onCatchUp, setText } from "../ui/dom.js";
import { queryValue } from "../ui/links.js";
import { updateChildren } from "../ui/parts.js";
import { addMonths, monthsBetween, monthText, weeksOf } from "./calendar.js";
import { dayResult, perfectName } from "./result.js";

const picker = /** @type {HTMLSelectElement} */ (byId("month"));

let game = GAMES.find(({ id }) => id === queryValue("game")) ?? GAMES[0];
let month = queryValue("month") ?? "";

/** @param {string} day */
function dayCell(day) {
  const number = String(Number(day.slice(8)));
  if (day > today()) return element("span", {}, number);
  const { status, mark, isPerfect, isLate, said } = dayResult(game, day);
  const href = day === today() ? `/${game.id}/` : `/archive/${game.id}/?date=${day}`;
  const className = `${status} ${isLate ? "late" : ""} ${isPerfect ? "perfect" : ""}`;
  const link = element(
    "a",
    { id: `day-${day}`, href, className },
    number,
    " ",
    element("small", {}, mark),
  );
  link.setAttribute("aria-label", `${dayText(day)}, ${said}`);
  if (day === today()) link.setAttribute("aria-current", "date");
  return link;
}

function draw() {
  const months = monthsBetween(FIRST_DAY.slice(0, 7), today().slice(0, 7));
  if (!months.includes(month)) month = months[0];
  history.replaceState(null, "", `?game=${game.id}&month=${month}`);
  document.body.className = game.id;
  for (const { id } of GAMES) byId(id).setAttribute("aria-pressed", String(id === game.id));
  if (picker.length !== months.length) {
    picker.replaceChildren(...months.map((each) => new Option(monthText(each), each)));
  }
  picker.value = month;
  buttonById("earlier").disabled = month === months.at(-1);
  buttonById("later").disabled = month === months[0];
  setText("caption", `${game.name}, ${monthText(month)}`);
  setText("perfect", perfectName(game).one);
  updateChildren(
    byId("weeks"),
    weeksOf(month).map((week) =>
      element("tr", {}, ...week.map((day) => element("td", {}, day ? dayCell(day) : ""))),
    ),
  );
}

/** @param {typeof game} newGame @param {string} newMonth */
function turnTo(newGame, newMonth) {
  [game, month] = [newGame, newMonth];
  const day = byId("weeks").querySelector(":focus")?.id ?? "";
  keepFocus(draw, () => document.getElementById(day) ?? picker);
}

for (const each of GAMES) byId(each.id).addEventListener("click", () => turnTo(each, month));
byId("earlier").addEventListener("click", () => turnTo(game, addMonths(month, -1)));
byId("later").addEventListener("click", () => turnTo(game, addMonths(month, 1)));
picker.addEventListener("change", () => turnTo(game, picker.value));
onCatchUp(() => turnTo(game, month));
draw();
