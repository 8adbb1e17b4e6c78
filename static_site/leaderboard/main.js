// One day's leaderboard: today's, or the one that the address names.

import { rankText, scoreText } from "../ladder/daily/scores.js";
import { rounds } from "../ladder/saved.js";
import { loadAccount, rememberedAccount, requestAs } from "../lib/account.js";
import { explain, request, withRetries } from "../lib/api.js";
import { addDays, dayText, FIRST_DAY, isDay, puzzleNumber, setServerTime } from "../lib/days.js";
import { columnChart } from "../ui/charts.js";
import { byId, dismiss, notify, onCatchUp, plural, setText } from "../ui/dom.js";
import { queryValue } from "../ui/links.js";
import { link, updateChildren } from "../ui/parts.js";
import { signedInAs, signInControl, takeSignInFailure } from "../ui/signin.js";
import { drawList } from "./list.js";

/**
 * @import { Account } from "../lib/account.js"
 * @import { Page, Score, Status } from "../ladder/daily/scores.js"
 */

const COLUMNS = 5;

/** The account that the page is drawn for. @type {Account | undefined} */
let drawnFor;
/** The day whose names the player has asked to see. */
let namesShownFor = "";
/** A reply to an earlier load is dropped. */
let loads = 0;

/** @param {string} path */
const get = (path) => withRetries(() => request("GET", `/api/${path}`));

/** @param {string} today */
function chosenDay(today) {
  const day = queryValue("date") ?? today;
  if (isDay(day) && day >= FIRST_DAY && day <= today) return day;
  if (!drawnFor) notify("link", "There is no leaderboard for that date, so this is today’s.");
  return today;
}

/** @param {string} id @param {string | false} href */
function setLink(id, href) {
  byId(id).hidden = !href;
  byId(id).setAttribute("href", href || "");
}

/** @param {string} day @param {string} today */
function drawDay(day, today) {
  setText("day", `${day === today ? "Today" : dayText(day)}, No.\u00a0${puzzleNumber(day)}`);
  setLink("earlier", day > FIRST_DAY && `?date=${addDays(day, -1)}`);
  setLink("later", day < today && `?date=${addDays(day, 1)}`);
}

/**
 * A day's results by steps, from the best. The last column takes all the longer routes.
 * @param {Page["distribution"]} distribution
 * @param {Score | null} own
 */
function chart(distribution, own) {
  // The public reply may be some seconds older than the player's own row.
  const isMissing = own && !distribution.some(({ steps }) => steps === own.steps);
  const scores = isMissing ? [...distribution, { ...own, count: 1 }] : distribution;
  const first = Math.min(...scores.map(({ steps }) => steps));
  const columnOf = (/** @type {number} */ steps) => Math.min(steps - first, COLUMNS - 1);
  const columns = Array.from({ length: COLUMNS }, (_, at) => ({
    label: at === COLUMNS - 1 ? `${first + at}+` : plural(first + at, "step"),
    count: 0,
    own: own !== null && at === columnOf(own.steps),
  }));
  for (const { steps, count } of scores) columns[columnOf(steps)].count += count;
  return columnChart("Published results, by steps", columns);
}

/**
 * @param {string} day
 * @param {Page} page
 * @param {Status["entry"]} own
 * @param {boolean} isUnfinished
 */
function drawBoard(day, page, own, isUnfinished) {
  const isEmpty = !own && page.total === 0;
  if (own) setText("standing", `${rankText(own)}: ${scoreText(own).replaceAll(" ", "\u00a0")}`);
  else setText("standing", isEmpty ? "No results to show" : plural(page.total, "result"));
  byId("distribution").hidden = isEmpty;
  if (!isEmpty) updateChildren(byId("distribution"), [chart(page.distribution, own)]);
  const areNamesHidden = isUnfinished && namesShownFor !== day;
  byId("veil").hidden = isEmpty || !areNamesHidden;
  byId("names").hidden = isEmpty || areNamesHidden;
  drawList(day, page, own);
  byId("unveil").onclick = () => {
    namesShownFor = day;
    byId("names").hidden = false;
    byId("names").focus();
    byId("veil").hidden = true;
  };
}

/** @param {Account} account */
function drawAccount(account) {
  const isSame = drawnFor?.id === account.id && drawnFor.nickname === account.nickname;
  drawnFor = account;
  if (isSame) return;
  const canSignIn = !account.signed_in && account.sign_in_available;
  const page = link("Your account", "/account/", "");
  byId("account-status").replaceChildren(
    ...(account.signed_in ? [...signedInAs(account), ". ", page] : []),
    canSignIn ? "Sign in to find your own rows." : "",
  );
  byId("sign-in").replaceChildren(
    canSignIn ? signInControl(location.pathname + location.search) : "",
  );
  byId("account").hidden = false;
}

async function load() {
  const mine = ++loads;
  try {
    const [today, account] = await Promise.all([get("ladder/today"), loadAccount()]);
    // The site then knows when the server's midnight comes, whatever this device's clock says.
    setServerTime(today.now);
    const day = chosenDay(today.date);
    const askStatus = () => requestAs(account, "GET", `/api/leaderboard/${day}/status`);
    /** @type {[Page, Status | null]} */
    const [page, status] = await Promise.all([
      get(`public/leaderboard/${day}`),
      account.signed_in ? withRetries(askStatus) : null,
    ]);
    if (mine !== loads) return;
    const own = status?.entry ?? null;
    const here = rounds.read(day);
    const isOver = today.status !== "playing" || (here && here.status !== "playing") || own;
    const isUnfinished = day === today.date && !isOver;
    const canJoin = status ? !status.reason : today.status === "solved" && !today.published;
    dismiss("load");
    drawDay(day, today.date);
    setLink("join", day === today.date && canJoin && `/ladder/?publish=${day}`);
    setLink("play", isUnfinished && "/ladder/");
    drawBoard(day, page, own, isUnfinished);
    drawAccount(account);
  } catch (error) {
    if (mine !== loads) return;
    if (!drawnFor) setText("standing", "Not loaded");
    notify("load", explain(error, "The leaderboard"), { label: "Try again", run: load });
  }
}

const failure = takeSignInFailure();
// A sign-in that was repeated with Back fails, though the first one stands.
load().then(() => failure && !drawnFor?.signed_in && notify("sign-in", failure));
onCatchUp((reason) => {
  const hasChanged = drawnFor && drawnFor.id !== (rememberedAccount()?.id ?? null);
  if (reason !== "storage" || hasChanged) load();
});
