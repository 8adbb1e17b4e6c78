// The account's page: who is signed in, the nickname, the history, signing out and deletion.

import {
  isAccountGone,
  loadAccount,
  rememberedAccount,
  saveNickname,
  updateRemembered,
} from "../lib/account.js";
import { explain } from "../lib/api.js";
import { byId, dismiss, keepFocus, notify, onCatchUp, setText } from "../ui/dom.js";
import { focusStatus, quiet } from "../ui/parts.js";
import {
  accountGoneText,
  askTheOwner,
  nicknameInput,
  signedInAs,
  signInControl,
  takeSignInFailure,
  UNAVAILABLE,
} from "../ui/signin.js";
import { inheritedToday, keepHistory, sync } from "./background.js";
import { drawHistory } from "./history.js";
import { confirmDeletion, confirmErasing, confirmNewPlayer, confirmSignOut } from "./leaving.js";

/** @import { Account } from "../lib/account.js" */

/** The account that the page is drawn for. Every action is for this one. @type {Account} */
let account;
/** A reply to an earlier load is dropped. */
let loads = 0;

const name = nicknameInput(null);
byId("nickname").append(name);

/** All that is known without the server. @returns {Account} */
function lastKnown() {
  const { id = null, nickname = null } = rememberedAccount() ?? {};
  const guess = { barred: false, has_history: false, copy_id: 0, sign_in_available: true };
  return { ...guess, ...(account?.id === id && account), id, nickname, signed_in: id !== null };
}

function inheritedText() {
  const played = inheritedToday();
  const names = played.map((game) => game.name).join(" and ");
  const why = ` That is why today’s ${names} ${played.length > 1 ? "were" : "was"} already started.`;
  return (
    "Another account was signed in on this browser, so the history here may be theirs." +
    `${names && why} None of it goes to your account unless you say so.`
  );
}

/** @param {Account} next */
function draw(next) {
  const before = account;
  account = next;
  const inherited = rememberedAccount()?.inherited;
  if (next.id !== before?.id || next.nickname !== before?.nickname) {
    name.value = next.nickname ?? "";
    byId("who").replaceChildren(...signedInAs(next));
  }
  if (next.id !== before?.id) setText("fault", "");
  if (next.sign_in_available !== before?.sign_in_available)
    byId("sign-in").replaceChildren(
      next.sign_in_available ? signInControl("/account/") : quiet(UNAVAILABLE),
    );
  if (inherited) setText("inherited-text", inheritedText());
  drawHistory();
  keepFocus(
    () => {
      byId("signed-out").hidden = next.signed_in;
      byId("signed-in").hidden = !next.signed_in;
      byId("barred").hidden = !next.barred;
      byId("inherited").hidden = !inherited;
      byId("erase").hidden = !(next.has_history || sync.state().isOn);
    },
    () => byId(next.signed_in ? "history-text" : "main"),
  );
}

/** Draw what the server or another tab has said. @param {Account} next */
function follow(next) {
  if (account?.id && next.id !== account.id)
    setText("status", next.id ? "Another account has signed in." : "You were signed out.");
  else if (account && next.id !== account.id) setText("status", "");
  draw(next);
}

async function load() {
  const mine = ++loads;
  try {
    const next = await loadAccount();
    dismiss("load");
    if (mine === loads) follow(next);
  } catch (error) {
    if (mine === loads) follow(lastKnown());
    notify("load", explain(error, "Your account"), { label: "Try again", run: load });
  }
}

/** After an action, whether or not it worked. @param {string} message */
function done(message) {
  draw(lastKnown());
  focusStatus(message);
  load();
}

/** @param {string} text */
function sayOfNickname(text, isSaved = false) {
  byId("fault").classList.toggle("saved", isSaved);
  setText("fault", text);
}

byId("naming").addEventListener("submit", async (event) => {
  event.preventDefault();
  const save = byId("save");
  if (save.hasAttribute("aria-busy")) return;
  save.setAttribute("aria-busy", "true");
  sayOfNickname("");
  try {
    draw(await saveNickname(account, name.value));
    sayOfNickname("Saved. Results that are already published keep their name.", true);
  } catch (error) {
    if (isAccountGone(error)) done(accountGoneText(error));
    else sayOfNickname(explain(error, "Saving"));
  }
  save.removeAttribute("aria-busy");
});

byId("keep-history").onclick = async () => {
  const { id } = account;
  setText("status", "");
  try {
    const fresh = await keepHistory(account);
    if (fresh.id !== id) return done(accountGoneText({ code: fresh.id && "account_changed" }));
    draw(fresh);
  } catch (error) {
    setText("status", explain(error, "Keeping your history"));
  }
};

for (const id of ["not-now", "stop"]) {
  byId(id).onclick = () => {
    sync.turnOff(account);
    drawHistory();
    load();
  };
}
byId("all-mine").onclick = () => updateRemembered(account, { inherited: undefined });
byId("new-player").onclick = () => confirmNewPlayer(account, done);
byId("sign-out").onclick = () => confirmSignOut(account, done);
byId("erase").onclick = () => confirmErasing(account, done);
byId("delete").onclick = () => confirmDeletion(account, done);
byId("barred").append("This account is barred from the leaderboard and groups. ", ...askTheOwner());

const failure = takeSignInFailure();
// A sign-in that was repeated with Back fails, though the first one stands.
load().then(() => failure && !account?.signed_in && setText("status", failure));
onCatchUp((reason) => {
  if (!account) return;
  const known = lastKnown();
  if (reason !== "storage" || known.id !== account.id) load();
  else draw(known);
});
