// From a solved daily ladder to a rank: sign in, choose a nickname, confirm.

import {
  isAccountGone,
  loadAccount,
  rememberedAccount,
  requestAs,
  updateRemembered,
} from "../../lib/account.js";
import { explain, Problem, withRetries } from "../../lib/api.js";
import { element, notify, onCatchUp } from "../../ui/dom.js";
import {
  alertLine,
  button,
  buttons,
  link,
  loadStyles,
  openDialog,
  paragraph,
  quiet,
} from "../../ui/parts.js";
import {
  accountGoneText,
  askTheOwner,
  nicknameInput,
  playerName,
  signedInAs,
  signInControl,
  takeSignInFailure,
} from "../../ui/signin.js";
import { rankText, scoreOf, scoreText } from "./scores.js";

/**
 * @import { Account, Actor } from "../../lib/account.js"
 * @import { OwnEntry, Status } from "./scores.js"
 * @import { Publishing, Session } from "./session.js"
 */

const TITLE = "Join the leaderboard";
const UNAVAILABLE = "Publishing is unavailable: this site has no sign-in set up.";

/** The server's reasons, by the session's names for them. @type {Record<string, Publishing>} */
const SERVER_REASONS = {
  day_closed: "closed",
  no_round: "not-on-server",
  not_solved: "not-on-server",
  revealed: "not-on-server",
};

/** @type {Partial<Record<Publishing, string>>} */
const CANNOT_PUBLISH = {
  published: "This round is on the leaderboard.",
  unsolved: "Solve today’s ladder first.",
  revealed: "A revealed round can’t go on the leaderboard.",
  closed: "That day closed before your result was published. It still counts in your record.",
  "not-on-server":
    "The server lacks this round for this browser. If you solved it on another device, publish there.",
};

/** @param {Actor} account @param {string} day @returns {Promise<Status>} */
export const askStatus = (account, day) =>
  withRetries(() => requestAs(account, "GET", `/api/leaderboard/${day}/status`));

/**
 * Why publishing cannot succeed, or null if it can. The account's reasons come first, since no
 * other round would get past them.
 * @param {Publishing} publishing
 * @param {Status | null} status
 * @returns {(Node | string)[] | null}
 */
export function obstacle(publishing, status) {
  const { reason, entry } = status ?? {};
  if (reason === "account_barred")
    return ["This account is barred from the leaderboard. ", ...askTheOwner()];
  if (entry) {
    const opening = reason === "published" ? "Published as " : "Your earlier entry stands, as ";
    const name = playerName(entry.nickname ?? "a hidden name");
    return [opening, name, `: ${scoreText(entry)}. ${rankText(entry)}.`];
  }
  if (reason === "already_published") return ["This account has already had today’s entry."];
  if (reason === "round_published" && rememberedAccount())
    return ["Another account has published this round."];
  if (reason === "round_published") return obstacle("published", null);
  const text = CANNOT_PUBLISH[publishing === "ready" ? SERVER_REASONS[reason ?? ""] : publishing];
  return text ? [text] : null;
}

/**
 * Whether the day's ladder may have been begun before this account signed in.
 * @param {string} day
 */
function mayBeInherited(day) {
  const { inherited, inheritedGames } = rememberedAccount() ?? {};
  return inherited === day && (inheritedGames?.includes("ladder") ?? true);
}

/** @param {string} text */
const fault = (text) => Object.assign(alertLine(text), { id: "fault" });

/**
 * @param {string} day
 * @param {Session} session
 * @param {() => void} onObstacle Called when it turns out that publishing cannot succeed.
 */
export async function offerToPublish(day, session, onObstacle) {
  const failure = takeSignInFailure();
  await loadStyles("account/account.css");
  const dialog = openDialog();
  const closeButton = (label = "Cancel") => button(label, dialog.close);
  // Back brings a page up as it was left, though the player has since signed in or cleared it.
  onCatchUp((reason) => reason === "restored" && dialog.close());

  /** @param {(Node | string)[]} text @param {...Node} more */
  function stop(text, ...more) {
    const message = paragraph(...text);
    message.setAttribute("role", "alert");
    dialog.show(TITLE, message, buttons(closeButton("Close"), ...more));
  }

  function askToSignIn() {
    dialog.show(
      TITLE,
      ...(failure ? [fault(failure)] : []),
      paragraph("Signing in keeps it to one entry each. You choose a nickname next."),
      signInControl(`/ladder/?publish=${day}`, `${location.origin}/ladder/`),
      quiet("We never keep your email, name or photo. ", link("Privacy", "/privacy/", "")),
      buttons(closeButton()),
    );
  }

  /** @param {Account} account */
  function askWhoSolved(account) {
    dialog.show(
      "Is this your solve?",
      quiet(...signedInAs(account)),
      paragraph("Another account was using this browser, so this ladder may be theirs."),
      buttons(
        link("No, start as a new player", "/account/"),
        button("Yes, I solved it", () => askForNickname(account)),
        closeButton(),
      ),
    );
  }

  /** @param {Account} account */
  function askForNickname(account) {
    const score = scoreText(scoreOf(session.state().round));
    const name = Object.assign(nicknameInput(account.nickname), { autofocus: true });
    const terms = quiet(`Everyone will see this nickname, with your score: ${score}.`);
    terms.id = "terms";
    const refusal = fault("");
    const cancel = closeButton();
    const confirm = element("button", { className: "button primary" }, "Publish");
    const form = element(
      "form",
      { className: "stack" },
      element("label", { className: "field" }, "Nickname", name),
      terms,
      refusal,
      buttons(cancel, confirm),
    );
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (cancel.disabled) return;
      cancel.disabled = true; // Once it is sent, nothing can take it back.
      confirm.textContent = "Publishing…";
      const message = await publish(account, name.value, refusal);
      // Escape still closes the dialog, and the player must hear how it ended.
      if (!document.querySelector("dialog[open]")) notify("publish", message);
      cancel.disabled = false;
      confirm.textContent = "Publish";
      name.focus();
    });
    onCatchUp((reason) => reason === "day" && form.isConnected && !cancel.disabled && begin());
    dialog.show(TITLE, quiet(...signedInAs(account)), form);
  }

  /**
   * @param {Account} account
   * @param {string} nickname
   * @param {HTMLElement} refusal Where to show an error that another try could fix.
   * @returns {Promise<string>} How it ended.
   */
  async function publish(account, nickname, refusal) {
    try {
      /** @type {OwnEntry} */
      const entry = await withRetries(() =>
        requestAs(account, "POST", `/api/leaderboard/${day}`, { nickname }),
      );
      updateRemembered(account, { nickname: entry.nickname });
      showRank(entry);
      session.refresh();
      return `Published. ${rankText(entry)}.`;
    } catch (error) {
      const text = isAccountGone(error) ? accountGoneText(error) : explain(error, "Publishing");
      if (isAccountGone(error))
        stop(
          [text],
          button("Start again", () => begin(), "button primary"),
        );
      else if (error instanceof Problem && !/bad_|too_large/.test(error.code)) await begin(text);
      else refusal.replaceChildren(text);
      return text;
    }
  }

  /** @param {OwnEntry} entry */
  function showRank(entry) {
    const name = playerName(entry.nickname ?? "Name removed");
    dialog.show(
      rankText(entry),
      paragraph(element("b", {}, name), `: ${scoreText(entry)}.`),
      buttons(closeButton("Close"), link("See the leaderboard", "/leaderboard/", "button primary")),
    );
  }

  /** @param {string} [refused] The server's words, if it has just refused to publish. */
  async function begin(refused) {
    dialog.show(TITLE, quiet("One moment…"), buttons(closeButton()));
    try {
      const [account] = await Promise.all([loadAccount(), session.refresh()]);
      const state = session.state();
      const publishing = state.day === day ? state.publishing : "closed";
      if (publishing === "unsaved") throw new Error("The solve is not saved yet.");
      const why = obstacle(publishing, await askStatus(account, day));
      if (why) onObstacle();
      if (why) stop(why, link("See the leaderboard", `/leaderboard/?date=${day}`));
      else if (refused) stop([refused]);
      else if (!account.signed_in) account.sign_in_available ? askToSignIn() : stop([UNAVAILABLE]);
      else if (mayBeInherited(day)) askWhoSolved(account);
      else askForNickname(account);
    } catch (error) {
      stop(
        [explain(error, "Publishing")],
        button("Try again", () => begin(), "button primary"),
      );
    }
  }

  await begin();
}
