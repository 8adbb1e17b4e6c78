// The table of names, a page at a time.

import { explain, request, withRetries } from "../lib/api.js";
import { byId, element, keepFocus, setText } from "../ui/dom.js";
import { updateChildren } from "../ui/parts.js";
import { playerName } from "../ui/signin.js";

/** @import { Entry, Page } from "../ladder/daily/scores.js" */

/** What is on show. @type {Pick<Page, "entries" | "next"> & {day: string, own: Entry | null}} */
let list = { day: "", entries: [], next: null, own: null };
let isExtended = false;

/** @param {Entry} entry @param {boolean} isOwn */
function row({ rank, nickname, steps, hints }, isOwn) {
  const name =
    nickname === null ? element("i", { className: "quiet" }, "Name removed") : playerName(nickname);
  const you = isOwn ? element("small", {}, " (you)") : "";
  return element(
    "tr",
    { className: isOwn ? "own" : "" },
    element("td", {}, rank.toLocaleString("en")),
    element("th", { scope: "row", className: "wide" }, name, you),
    element("td", {}, String(steps)),
    element("td", {}, String(hints)),
  );
}

/** The player's own row is always there: it may be pages away, or too new for the list to have. */
function draw() {
  const { entries, next, own } = list;
  const all = [...entries];
  if (own && !all.some((entry) => entry.row === own.row))
    all.splice(all.filter((entry) => entry.rank <= own.rank).length, 0, own);
  const rows = all.map((entry) => row(entry, entry.row === own?.row));
  updateChildren(byId("entries"), rows);
  keepFocus(
    () => {
      byId("more").hidden = !next;
    },
    () => byId("names"),
  );
}

/**
 * A list that the player has made longer keeps its rows, and so their place in it.
 * @param {string} day
 * @param {Page} page The first.
 * @param {Entry | null} own
 */
export function drawList(day, { entries, next }, own) {
  isExtended &&= day === list.day;
  list = isExtended ? { ...list, own } : { day, entries, next, own };
  if (!isExtended) setText("list-status", "");
  draw();
}

byId("more").onclick = async () => {
  const [more, { day, next }] = [byId("more"), list];
  if (!next || more.hasAttribute("aria-busy")) return;
  more.setAttribute("aria-busy", "true");
  try {
    /** @type {Page} */
    const page = await withRetries(() => request("GET", next));
    if (day !== list.day) return;
    const shown = new Set(list.entries.map((entry) => entry.row));
    const entries = [...list.entries, ...page.entries.filter((entry) => !shown.has(entry.row))];
    list = { ...list, entries, next: page.next };
    isExtended = true;
    draw();
    setText("list-status", `Showing the first ${entries.length.toLocaleString("en")} results.`);
  } catch (error) {
    setText("list-status", explain(error, "The rest of the list"));
  } finally {
    more.removeAttribute("aria-busy");
  }
};
