// The account page's card for the history: the question, the sync's progress, and stopping.

import { GAMES } from "../games.js";
import { rememberedAccount } from "../lib/account.js";
import { dayText } from "../lib/days.js";
import { byId, keepFocus, plural, setText } from "../ui/dom.js";
import { listText } from "../ui/parts.js";
import { onSync, resultCount, sync } from "./background.js";

/** @import { Dated, Link, SyncEvent } from "../history/sync.js" */

const MAX_NAMED = 5;
const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeStyle: "short" });

/** How the latest sync on this page went. @type {SyncEvent | null} */
let latest = null;

/** @param {import("../lib/account.js").Remembered} account */
function question({ keepsHistory, inherited }) {
  const count = inherited ? resultCount() : 0;
  const opening = keepsHistory === false ? "Keeping it with this account" : "That";
  const warning = count
    ? ` ${opening} would include the ${plural(count, "result")} already here.`
    : "";
  if (sync.state().link?.erased)
    return "The account’s history was erased, so this browser has stopped syncing. It keeps its own.";
  if (keepsHistory === false) return `This browser keeps its history to itself.${warning}`;
  return (
    "Keep this browser’s history with your account? Your results and streaks then follow you " +
    `to every device where you say yes.${warning}`
  );
}

/** @param {number} [at] */
function statusText(at) {
  const last = at ? ` Last synced ${WHEN.format(at)}.` : "";
  if (latest?.type === "done") return `Up to date.${last}`;
  if (latest?.type === "failed")
    return `The server can’t be reached just now, so this will catch up later.${last}`;
  if (latest?.type !== "progress") return `Checking…${last}`;
  const { received, sent, toSend } = latest;
  if (!toSend) return `Fetching your history: ${received.toLocaleString("en")} so far…`;
  return `Sending your history: ${Math.floor((100 * sent) / toSend)}%…`;
}

/** @param {Dated[]} entries */
function listOf(entries) {
  const names = entries.map(({ game, date }) => {
    const owner = GAMES.find(({ sections }) => sections.some(({ name }) => name === game));
    return `${owner?.name} on ${dayText(date)}`;
  });
  return listText(names, MAX_NAMED);
}

/** What this browser holds and the account never will. @param {Link} link */
const leftOutText = ({ refused, differing }) =>
  [
    refused.length &&
      `The account couldn’t take ${listOf(refused)}. ` +
        "What doesn’t fit its day’s puzzle stays in this browser only.",
    differing.length &&
      `Another device finished ${listOf(differing)} differently. ` +
        "The account keeps that result, and this browser keeps its own.",
  ]
    .filter(Boolean)
    .join(" ");

function drawProgress() {
  const bar = /** @type {HTMLProgressElement} */ (byId("sync-progress"));
  bar.hidden = latest?.type !== "progress" || !sync.state().isOn;
  if (latest?.type === "progress" && latest.toSend) bar.value = latest.sent / latest.toSend;
  else bar.removeAttribute("value");
}

export function drawHistory() {
  const account = rememberedAccount();
  if (!account) return;
  const { isOn, link } = sync.state();
  if (!isOn) latest = null;
  const leftOut = isOn && link ? leftOutText(link) : "";
  setText(
    "history-text",
    isOn ? "This browser keeps its history with your account." : question(account),
  );
  setText("sync-status", isOn ? statusText(link?.at) : "");
  setText("left-out", leftOut);
  byId("left-out").hidden = !leftOut;
  drawProgress();
  const isAsking = !isOn && account.keepsHistory !== false;
  byId("keep-history").classList.toggle("primary", isAsking && !account.inherited);
  keepFocus(
    () => {
      byId("keep-history").hidden = isOn;
      byId("not-now").hidden = !isAsking;
      byId("stop").hidden = !isOn;
    },
    () => byId("history-text"),
  );
}

onSync((event) => {
  if (event.type !== "merged" && event.type !== "refused") latest = event;
  drawHistory();
});
