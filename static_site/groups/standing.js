// Where the player stands in their groups, for home, the daily results and the list of groups.
// account/background.js starts it, so a player who never signs in never loads it.

import { rememberedAccount, requestAs } from "../lib/account.js";
import { isSettingOn, setSetting, storageGroup } from "../lib/storage.js";
import { element, onCatchUp } from "../ui/dom.js";
import { link, loadStyles } from "../ui/parts.js";
import { playerName } from "../ui/signin.js";
import { groupPath } from "./address.js";
import { standingText } from "./text.js";

/**
 * @import { Actor } from "../lib/account.js"
 * @import { createSync, SyncEvent } from "../history/sync.js"
 * @import { Standing } from "./text.js"
 */

/** @type {import("../lib/storage.js").Group<{id: string}>} */
const opened = storageGroup("group", ({ id }) => typeof id === "string");

/** Pages read this before their first frame, and keep room for the line. @param {boolean} isIn */
function noteMembership(isIn) {
  if (isIn !== isSettingOn("in-group")) setSetting("in-group", isIn);
  if (!isIn) opened.remove("last");
}

/** A result has room for one group, and shows the one that was last opened. @param {string} id */
export function noteOpened(id) {
  noteMembership(true);
  if (opened.read("last")?.id !== id) opened.write("last", { id });
}

/** @param {Actor} account @returns {Promise<{monday: string, groups: Standing[]}>} */
export async function loadStandings(account) {
  const reply = await requestAs(account, "GET", "/api/groups/standings");
  if (account.id === rememberedAccount()?.id) noteMembership(reply.groups.length > 0);
  return reply;
}

/** @param {Standing} standing */
export const standingLink = (standing) =>
  element(
    "a",
    { className: "button standing", href: groupPath(standing.id) },
    element("b", {}, playerName(standing.name)),
    " ",
    element("span", {}, standingText(standing)),
  );

/**
 * Keep `#groups` up to date, on a page that has it. Call it before the first sync ends.
 * @param {ReturnType<typeof createSync>} sync
 * @param {(listener: (event: SyncEvent) => void) => unknown} onSync
 */
export function watchStandings(sync, onSync) {
  const place = document.getElementById("groups");
  const result = place?.closest("#result");
  let accountId = rememberedAccount()?.id;
  /** True while we assume no groups. A result with syncing off starts so, to spare a request. */
  let hasNone = Boolean(result) && !sync.state().isOn;
  let loads = 0;
  let drawn = "";

  /**
   * Null leaves a plain link, in place of a line that may be out of date.
   * @param {Standing[] | null} groups
   */
  function draw(groups) {
    if (!place) return;
    place.hidden = !isSettingOn("in-group");
    if (drawn === JSON.stringify(groups)) return;
    drawn = JSON.stringify(groups);
    const last = groups?.find(({ id }) => id === opened.read("last")?.id) ?? groups?.[0];
    const links = (result && last ? [last] : groups)?.map(standingLink) ?? [];
    const focused = [...place.children].indexOf(/** @type {Element} */ (document.activeElement));
    place.replaceChildren(...(links.length ? links : [link("Your groups", "/groups/")]));
    /** @type {HTMLElement | undefined} */ (place.children[focused])?.focus({
      preventScroll: true,
    });
  }

  async function refresh() {
    const account = rememberedAccount();
    if (!place || !account || result?.hasAttribute("hidden")) return;
    if (hasNone && !isSettingOn("in-group")) return;
    const mine = ++loads;
    const groups = await loadStandings(account).then(
      (reply) => reply.groups,
      () => null,
    );
    if (groups?.length) await loadStyles("groups/standing.css");
    if (mine !== loads) return;
    hasNone = groups?.length === 0;
    draw(groups);
  }

  // With syncing on, ask after each sync, since the account then has today's results.
  onSync(({ type }) => ["done", "failed", "erased"].includes(type) && refresh());
  onCatchUp((reason) => {
    const id = rememberedAccount()?.id;
    if (id !== accountId) {
      if (accountId) noteMembership(false);
      [accountId, hasNone] = [id, false];
      loads++;
      draw(null);
      refresh();
    } else if (reason !== "storage" && !sync.state().isOn) refresh();
  });
  if (result) {
    const onResult = () => (sync.state().isOn && sync.unsent().length > 0) || refresh();
    new MutationObserver(onResult).observe(result, { attributeFilter: ["hidden"] });
  }
  if (!sync.state().isOn) refresh();
}
