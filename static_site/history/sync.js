// Keeps this browser's history and an account's in step, once the player has agreed to it. It
// touches no page. Every step is safe to repeat, so tabs need no lock and an interruption loses nothing.

import { isAccountGone, rememberedAccount, updateRemembered } from "../lib/account.js";
import { isDay, now } from "../lib/days.js";
import { storageGroup } from "../lib/storage.js";
import { mergeHistory, portable } from "./merge.js";
import { clearLedger, markSynced, unsynced } from "./sync-ledger.js";

/**
 * @import { Account, Actor } from "../lib/account.js"
 * @import { Section } from "./store.js"
 * @import { Entry } from "./sync-ledger.js"
 *
 * @typedef {{game: string, date: string}} Dated An entry, by its section's name and its date.
 *
 * @typedef {object} Link The state of syncing with one account, since the player agreed to it.
 * @property {string} id The account.
 * @property {string} token New each time syncing is turned on, so that a late reply is dropped.
 * @property {number} copy The account's `copy_id` when syncing was turned on.
 * @property {string} cursor
 * @property {number} [at] When something was last exchanged.
 * @property {Dated[]} refused What the account would not take.
 * @property {Dated[]} differing Where the account keeps another result than this browser does.
 * @property {boolean} [erased] It ended because the account's copy was erased elsewhere.
 *
 * @typedef {{type: "progress", received: number, sent: number, toSend: number}
 *   | {type: "merged"}
 *   | {type: "refused", refused: Dated[]}
 *   | {type: "erased"}
 *   | {type: "signed-out"}
 *   | {type: "failed", error: unknown}
 *   | {type: "done"}} SyncEvent
 */

/** The server takes 64 kB. Half of that keeps a request quick on a slow connection. */
export const MAX_BATCH_BYTES = 32_000;
/** The server reads and writes an item for each week, so a sparse history goes in parts too. */
const MAX_BATCH_WEEKS = 26;
const WEEK = 7 * 86_400_000;

/** @type {import("../lib/storage.js").Group<Link>} */
const links = storageGroup(
  "sync",
  ({ id, token, copy, cursor, refused, differing }) =>
    [id, token, cursor].every((text) => typeof text === "string") &&
    Number.isInteger(copy) &&
    [refused, differing].every(Array.isArray),
);

/** The player stopped, signed out or cleared the browser while a request was under way. */
class Cancelled extends Error {}

/** @param {Entry[]} entries Newest first. @returns {Entry[][]} */
function inBatches(entries) {
  /** @type {Entry[][]} */
  const batches = [];
  let [bytes, weeks] = [Infinity, new Set()];
  for (const entry of entries) {
    const size = JSON.stringify([entry.day, portable(entry.section, entry.value)]).length;
    const week = Math.floor(Date.parse(entry.day) / WEEK);
    if (bytes + size > MAX_BATCH_BYTES || weeks.add(week).size > MAX_BATCH_WEEKS) {
      batches.push([]);
      [bytes, weeks] = [0, new Set([week])];
    }
    batches[batches.length - 1].push(entry);
    bytes += size;
  }
  return batches;
}

/**
 * @param {object} world
 * @param {Section<any>[]} world.sections
 * @param {(account: Actor, method: string, path: string, body?: object) => Promise<any>} world.transport
 * @param {(event: SyncEvent) => void} world.onEvent
 */
export function createSync({ sections, transport, onEvent }) {
  /** @type {Promise<boolean>} */
  let lastRun = Promise.resolve(true);
  /** A run that is waiting for the one before it. @type {Promise<boolean> | null} */
  let queuedRun = null;

  /** `isOn` says whether this browser syncs with the account that is signed in. */
  function state() {
    const [account, stored] = [rememberedAccount(), links.read("link")];
    const link = stored?.id === account?.id ? stored : null;
    return { isOn: Boolean(account?.keepsHistory && link), link };
  }

  /** @param {Link} link @param {Partial<Link>} changes */
  const save = (link, changes) => links.write("link", Object.assign(link, changes));

  /** @param {Link} link */
  function isCurrent(link) {
    const current = state();
    return current.isOn && current.link?.token === link.token;
  }

  /** @param {Link} link @param {string} method @param {string} path @param {object} [body] */
  async function call(link, method, path, body) {
    if (!isCurrent(link)) throw new Cancelled();
    const reply = await transport(link, method, path, body);
    if (!isCurrent(link)) throw new Cancelled();
    return reply;
  }

  /** Merge one page of the account's history. @param {Link} link @param {any} page */
  function mergePage(link, page) {
    /** @type {Entry[]} */
    const all = sections.flatMap((section) =>
      Object.entries(page[section.name] ?? {}).map(([day, given]) => ({
        section,
        day,
        value: portable(section, given),
      })),
    );
    const valid = all.filter(({ section, day, value }) => isDay(day) && section.isValid(value));
    const history = sections.map((section) => [
      section.name,
      valid.filter((entry) => entry.section === section).map(({ day, value }) => [day, value]),
    ]);
    const { added, leftOut, isSaved } = mergeHistory(sections, Object.fromEntries(history));
    // Where two results merely differ, each side keeps its own, so ours need not be sent either.
    const settled = valid.flatMap(({ section, day, value }) => {
      const here = section.read(day);
      return section.merge(value, here) === value ? [{ section, day, value: here }] : [];
    });
    markSynced(settled);
    const keys = new Set(settled.map(({ section, day }) => section.name + day));
    const differing = [
      ...link.differing.filter(({ game, date }) => !keys.has(game + date)),
      ...leftOut
        .filter(({ name, day }) => keys.has(name + day))
        .map(({ name, day }) => ({ game: name, date: day })),
    ];
    if (JSON.stringify(differing) !== JSON.stringify(link.differing)) save(link, { differing });
    if (added.length) onEvent({ type: "merged" });
    const needsNewerSite = all.some(({ section, value }) => section.isNewer?.(value));
    return { count: all.length, isAllKept: isSaved && !needsNewerSite };
  }

  /** @param {Link} link @returns {Promise<string>} The server's date. */
  async function pull(link) {
    let [cursor, received, isAllKept] = [link.cursor, 0, true];
    for (;;) {
      const query = cursor && `?since=${encodeURIComponent(cursor)}`;
      const page = await call(link, "GET", `/api/history${query}`);
      if (typeof page.cursor !== "string") throw new Error("That is not a history.");
      if (page.copy_id !== link.copy) throw Object.assign(new Error(), { code: "history_erased" });
      const merged = mergePage(link, page);
      // The stored cursor never passes what this browser could not keep, so that comes again.
      isAllKept &&= merged.isAllKept;
      cursor = page.cursor;
      if (isAllKept && cursor !== link.cursor) save(link, { cursor, at: now() });
      if (!page.more) return page.today;
      received += merged.count;
      onEvent({ type: "progress", received, sent: 0, toSend: 0 });
    }
  }

  /** An entry dated in the future waits for its date. @param {Link} link @param {string} today */
  async function push(link, today) {
    const entries = unsynced(sections).filter(({ day }) => day <= today);
    let sent = 0;
    for (const batch of inBatches(entries)) {
      onEvent({ type: "progress", received: 0, sent, toSend: entries.length });
      /** @type {Record<string, any>} */
      const body = { copy_id: link.copy };
      for (const { section, day, value } of batch) {
        body[section.name] ??= {};
        body[section.name][day] = portable(section, value);
      }
      /** @type {{refused: Dated[]}} */
      const { refused } = await call(link, "POST", "/api/history", body);
      const byName = new Map([...link.refused, ...refused].map((it) => [it.game + it.date, it]));
      save(link, { refused: [...byName.values()], at: now() });
      markSynced(batch);
      if (refused.length) onEvent({ type: "refused", refused });
      sent += batch.length;
    }
  }

  /** @returns {Promise<boolean>} */
  async function exchange() {
    const { isOn, link } = state();
    if (!isOn || !link) return false;
    try {
      await push(link, await pull(link));
      onEvent({ type: "done" });
      return true;
    } catch (error) {
      const code = /** @type {{code?: string}} */ (error).code;
      if (isAccountGone(error)) onEvent({ type: "signed-out" });
      else if (error instanceof Cancelled || !isCurrent(link)) return false;
      else if (code === "history_erased") {
        save(link, { erased: true });
        updateRemembered(link, { keepsHistory: false });
        onEvent({ type: "erased" });
      } else {
        if (code === "bad_request") save(link, { cursor: "" });
        onEvent({ type: "failed", error });
      }
      return false;
    }
  }

  /** Read what changed, then send what is new. It never rejects, and says whether all went. */
  function run() {
    queuedRun ??= lastRun.then(() => {
      queuedRun = null;
      return exchange();
    });
    lastRun = queuedRun;
    return queuedRun;
  }

  /** @param {Account} account Freshly loaded, and signed in. */
  function turnOn(account) {
    const { isOn, link } = state();
    if (account.id !== rememberedAccount()?.id) return Promise.resolve(false);
    if (!isOn || link?.copy !== account.copy_id) {
      clearLedger();
      const [id, token] = [account.id, crypto.randomUUID()];
      links.write("link", {
        id,
        token,
        copy: account.copy_id,
        cursor: "",
        refused: [],
        differing: [],
      });
      updateRemembered(account, { keepsHistory: true, inherited: undefined });
    }
    return run();
  }

  /** Decline, or stop. Both histories stay as they are. @param {Actor} account */
  function turnOff(account) {
    if (account.id !== rememberedAccount()?.id) return;
    updateRemembered(account, { keepsHistory: false });
    links.remove("link");
    clearLedger();
  }

  return { state, run, turnOn, turnOff, unsent: () => unsynced(sections) };
}
