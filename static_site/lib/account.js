// Who is signed in, and requests made for them. The answer is remembered in storage, so that a
// player who never signs in makes no request, and other tabs hear of a change.

import { request, withRetries } from "./api.js";
import { today } from "./days.js";
import { storageGroup } from "./storage.js";

/**
 * @typedef {object} Account As `GET /api/account` gives it.
 * @property {boolean} signed_in
 * @property {string | null} id
 * @property {string | null} nickname
 * @property {boolean} barred
 * @property {boolean} has_history
 * @property {number} copy_id
 * @property {boolean} sign_in_available
 *
 * @typedef {object} Remembered The last account that signed in here.
 * @property {string} id
 * @property {boolean} signedIn
 * @property {string | null} nickname
 * @property {boolean} [keepsHistory] This browser's answer. It is absent until one is given.
 * @property {string} [inherited] The day on which it took over the browser from another account.
 *   It goes once this one keeps what was left, or clears it.
 * @property {string[]} [inheritedGames] The games whose puzzle of that day had been begun by then.
 *
 * @typedef {Pick<Account, "id">} Actor The account that a page was drawn for.
 */

/** @type {import("./storage.js").Group<Remembered>} */
const stored = storageGroup(
  "account",
  ({ id, signedIn }) => typeof id === "string" && typeof signedIn === "boolean",
);

/** Who is signed in, as far as this browser knows without asking. */
export function rememberedAccount() {
  const last = stored.read("last");
  return last?.signedIn ? last : null;
}

/** @param {Remembered} account */
function store(account) {
  if (JSON.stringify(account) === JSON.stringify(stored.read("last"))) return;
  stored.write("last", account);
  // The browser tells only the other tabs, and this one must catch up too.
  globalThis.dispatchEvent?.(new Event("storage"));
}

/**
 * Note something of an account, unless another has signed in since.
 * @param {Actor} account
 * @param {Partial<Remembered>} changes
 */
export function updateRemembered({ id }, changes) {
  const last = stored.read("last");
  if (last?.id === id) store({ ...last, ...changes });
}

/** The id stays, to tell whether the next to sign in is somebody else. @param {Actor} account */
export const noteSignedOut = (account) =>
  updateRemembered(account, { signedIn: false, nickname: null });

/** A change of account drops the last one's answers. @param {Account} account */
export function rememberAccount({ id, nickname }) {
  const last = stored.read("last");
  if (id === null) last && noteSignedOut(last);
  else if (last?.id === id) store({ ...last, signedIn: true, nickname });
  else store({ id, signedIn: true, nickname, ...(last && { inherited: today() }) });
}

/** Ask the server who is signed in. @returns {Promise<Account>} */
export async function loadAccount() {
  const account = await withRetries(() => request("GET", "/api/account"));
  if (typeof account?.signed_in !== "boolean") throw new Error("That is not an account.");
  rememberAccount(account);
  return account;
}

/**
 * Whether a request failed because its account is no longer the one signed in.
 * @param {any} error
 */
export const isAccountGone = (error) =>
  error?.code === "account_changed" || error?.code === "sign_in_required";

/**
 * Call the API for one account. The server refuses if another is signed in.
 * @param {Actor} account
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function requestAs(account, method, path, body) {
  try {
    return await request(method, path, body, account.id ? { "Fourfold-Account": account.id } : {});
  } catch (error) {
    if (isAccountGone(error)) await loadAccount().catch(() => noteSignedOut(account));
    throw error;
  }
}

/** @param {Actor} account @param {string} nickname @returns {Promise<Account>} */
export async function saveNickname(account, nickname) {
  const saved = await withRetries(() =>
    requestAs(account, "POST", "/api/account/nickname", { nickname }),
  );
  updateRemembered(account, { nickname: saved.nickname });
  return saved;
}
