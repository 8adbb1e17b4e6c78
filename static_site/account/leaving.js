// The dialogs that confirm signing out, starting as a new player, erasing the account's history,
// and deleting the account. Each names the account.

import { GAMES } from "../games.js";
import { rounds as ladders } from "../ladder/saved.js";
import {
  isAccountGone,
  noteSignedOut,
  rememberAccount,
  rememberedAccount,
  requestAs,
} from "../lib/account.js";
import { explain, withRetries } from "../lib/api.js";
import { today } from "../lib/days.js";
import { clearStorage } from "../lib/storage.js";
import { catchUp, element, plural } from "../ui/dom.js";
import { button, buttons, link, openDialog, paragraph, quiet } from "../ui/parts.js";
import { accountGoneText, signedInAs } from "../ui/signin.js";
import { resultCount, sync } from "./background.js";

/**
 * @import { Account } from "../lib/account.js"
 * @typedef {(message: string) => void} Done Redraws the page, and says what happened.
 */

/** What clearing this browser would lose, as things stand. */
function losses() {
  const { isOn, link } = sync.state();
  const unsent =
    isOn && link ? [sync.unsent(), link.refused, link.differing].flat().length : resultCount();
  const notSynced = rememberedAccount()?.inherited
    ? "in this browser, though another account may have a copy"
    : "kept here, where syncing is off";
  const where = isOn ? "that the account doesn’t have" : notSynced;
  const begun = GAMES.flatMap((game) =>
    game.rounds.all().filter(([, round]) => game.summary(round).status === "begun"),
  ).length;
  const ladder = ladders.read(today());
  const canPublish = ladder?.status === "solved" && (ladder.revision || ladder.outbox);
  return [
    unsent && `${plural(unsent, "result")} ${where}`,
    begun && `${plural(begun, "round")} in play`,
    canPublish && !ladder.published && "the chance to publish today’s ladder",
  ].filter((loss) => typeof loss === "string");
}

/** @param {string[]} lost */
const warning = (lost) => [
  paragraph("This can’t be undone. It would lose:"),
  element("ul", {}, ...lost.map((loss) => element("li", {}, loss))),
  quiet("You can ", link("save a backup", "/stats/#backup", ""), " first."),
];

/** @param {Account} account @param {Done} done */
function confirmation(account, done) {
  const dialog = openDialog();
  let isOpen = true;

  /** @param {string} title @param {Node[]} content @param {...Node} choices */
  function ask(title, content, ...choices) {
    const cancel = button("Cancel", dialog.close);
    const who = quiet(...signedInAs(account));
    dialog.show(title, who, ...content, buttons(cancel, ...choices));
    who.closest("dialog")?.addEventListener("close", () => (isOpen = false));
  }

  /**
   * There is no Cancel once it is sent.
   * @param {() => Promise<string>} task Gives the message to show.
   */
  async function perform(task) {
    dialog.show("One moment…");
    const message = await task().catch((error) =>
      isAccountGone(error) ? accountGoneText(error) : explain(error, "That"),
    );
    dialog.close();
    done(message);
    catchUp("storage"); // The browser tells only the other tabs that storage was cleared.
  }

  return { ask, perform, isOpen: () => isOpen };
}

/** @param {Account} account @param {Done} done */
export function confirmSignOut(account, done) {
  const { ask, perform, isOpen } = confirmation(account, done);
  const synced = sync.run();

  /** @param {boolean} forget */
  const signOut = (forget) =>
    perform(async () => {
      await synced;
      await withRetries(() => requestAs(account, "POST", "/api/auth/logout", { forget }));
      if (forget) clearStorage();
      else noteSignedOut(account);
      return forget ? "You are signed out, and this browser is cleared." : "You are signed out.";
    });

  async function warnFirst() {
    ask("One moment…", []);
    await synced;
    if (!isOpen()) return;
    const lost = losses();
    if (lost.length === 0) return signOut(true);
    const confirm = button("Clear it and sign out", () => signOut(true), "button danger");
    ask("Clear this browser?", warning(lost), confirm);
  }

  const clear = element("input", { type: "checkbox" });
  ask(
    "Sign out?",
    [
      element("label", { className: "check" }, clear, "Clear this browser too"),
      quiet(
        "For a shared browser. It removes your rounds here, so that the next person starts afresh.",
      ),
    ],
    button("Sign out", () => (clear.checked ? warnFirst() : signOut(false)), "button primary"),
  );
}

/** @param {Account} account @param {Done} done */
export function confirmNewPlayer(account, done) {
  const { ask, perform } = confirmation(account, done);
  const start = async () => {
    // The cookie goes first, or the server would put today's round back.
    await withRetries(() => requestAs(account, "POST", "/api/auth/new-player"));
    clearStorage();
    rememberAccount(account);
    return "This browser is cleared, and today’s puzzles are yours to play.";
  };
  const lost = losses();
  ask(
    "Start as a new player?",
    [
      paragraph(
        "This removes the rounds in this browser, so that you can play today’s. No account is changed.",
      ),
      ...(lost.length ? warning(lost) : []),
    ],
    button("Clear it and start", () => perform(start), "button danger"),
  );
}

/** @param {Account} account @param {Done} done */
export function confirmErasing(account, done) {
  const { ask, perform } = confirmation(account, done);
  const erase = async () => {
    await withRetries(() => requestAs(account, "DELETE", "/api/history"));
    sync.turnOff(account);
    return "The account’s history is erased. This browser still has its own.";
  };
  const what =
    "This erases the account’s copy, and with it your points in groups. Every device stops " +
    "syncing, and keeps the history that it has.";
  ask(
    "Erase the account’s history?",
    [paragraph(what)],
    button("Yes, erase", () => perform(erase), "button danger"),
  );
}

/** @param {Account} account @param {Done} done */
export function confirmDeletion(account, done) {
  const { ask, perform } = confirmation(account, done);
  let tries = 0;
  const attempt = () => {
    const isRepeat = tries++ > 0;
    return requestAs(account, "DELETE", "/api/account").catch((error) => {
      // Being signed out on a later try means that the first one worked, and its reply was lost.
      if (!isRepeat || error.code !== "sign_in_required") throw error;
    });
  };
  const remove = async () => {
    await withRetries(attempt);
    sync.turnOff(account);
    noteSignedOut(account);
    return "Your account is deleted. This browser still has its own history.";
  };
  const what =
    "This signs you out everywhere, takes your nickname off every result, erases the account’s " +
    "history and leaves your groups. It can’t be undone. This browser keeps its own history.";
  ask(
    "Delete your account?",
    [paragraph(what)],
    button("Yes, delete", () => perform(remove), "button danger"),
  );
}
