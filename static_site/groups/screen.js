// What the page's screens have in common.

import { isAccountGone } from "../lib/account.js";
import { explain } from "../lib/api.js";
import { element, setText } from "../ui/dom.js";
import { buttons, paragraph, quiet } from "../ui/parts.js";
import {
  accountGoneText,
  askTheOwner,
  playerName,
  signInControl,
  UNAVAILABLE,
} from "../ui/signin.js";

/**
 * @import { Account } from "../lib/account.js"
 * @import { Named } from "./text.js"
 *
 * @typedef {object} Screen
 * @property {unknown} key All that it is drawn from. While that stays the same, it is left alone.
 * @property {() => Node[]} draw
 * @property {string} [premise] What its dialogs take for granted. They close when it changes.
 * @property {boolean} [isLive] Whether other members' play changes it.
 * @property {string} [name] The group's, for the title bar.
 * @property {() => void} [invite] What the title bar's Invite button does.
 *
 * @typedef {object} Page
 * @property {Account} account Every action is for this one.
 * @property {(message?: string, path?: string) => Promise<void>} reload It stays where it is with no path.
 */

/** @param {string | Node} title @param {...(Node | string)} content */
export const panel = (title, ...content) =>
  element("section", { className: "card stack" }, element("h2", {}, title), ...content);

/** @param {string} title @param {string} text @param {...Node} controls @returns {Screen} */
export const messageScreen = (title, text, ...controls) => ({
  key: [title, text],
  draw: () => [panel(title, paragraph(text), buttons(...controls))],
});

/** @param {Named} member */
export function memberName({ nickname, namesake, you }) {
  const notes = [namesake, you && "you"].filter(Boolean).join(", ");
  return [nickname ? playerName(nickname) : "Unnamed", notes && ` (${notes})`];
}

/** @param {Account} account @param {string} next @param {string} [address] */
export const signIn = (account, next, address) =>
  account.sign_in_available ? signInControl(next, address) : quiet(UNAVAILABLE);

export const barredNote = () =>
  element("p", { className: "fault" }, "This account is barred from groups. ", ...askTheOwner());

/** @param {string} [value] */
export function groupNameField(value = "") {
  const input = element("input", { value, name: "group", dir: "auto", autocomplete: "off" });
  const field = element("label", { className: "field" }, "Group’s name", input);
  return { input, field };
}

/**
 * A form that sends one request at a time, and shows a refusal above its buttons.
 * @param {Page} page
 * @param {(Node | string)[]} content
 * @param {HTMLButtonElement[]} controls The last one submits.
 * @param {() => Promise<unknown>} task
 */
export function actionForm(page, content, controls, task) {
  const fault = element("p", { className: "fault" });
  fault.setAttribute("aria-live", "polite");
  const submit = controls[controls.length - 1];
  const others = controls.slice(0, -1);
  submit.type = "submit";
  const form = element("form", { className: "stack" }, ...content, fault, buttons(...controls));
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (submit.hasAttribute("aria-busy")) return;
    submit.setAttribute("aria-busy", "true");
    for (const other of others) other.disabled = true; // Once it is sent, nothing can take it back.
    fault.replaceChildren();
    try {
      await task();
    } catch (error) {
      if (isAccountGone(error)) await page.reload(accountGoneText(error));
      else if (form.isConnected) fault.append(explain(error, "That"));
      else setText("status", explain(error, "That")); // Its dialog was closed meanwhile.
    }
    submit.removeAttribute("aria-busy");
    for (const other of others) other.disabled = false;
  };
  return form;
}
