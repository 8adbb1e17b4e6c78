// The buttons that export and import a backup.

import { GAMES, SECTIONS } from "../games.js";
import { readBackup, textOf, Unreadable, writeBackup } from "../history/backup.js";
import { mergeHistory, wholeHistory } from "../history/merge.js";
import { dayText, today } from "../lib/days.js";
import { byId, catchUp, element, plural } from "../ui/dom.js";
import { button, buttons, openDialog } from "../ui/parts.js";
import { copy, download } from "../ui/share.js";

const MOST_NAMED = 3;

const backupText = () => writeBackup(wholeHistory(SECTIONS));

/** @param {string} text */
const tell = (text) => byId("backup-status").replaceChildren(text);

function saveBackup() {
  const name = `fourfold-${today()}.json`;
  download(name, "application/json", backupText());
  tell(`Look for ${name} among your downloads.`);
}

/** @param {import("../history/merge.js").Merged} merged */
function report({ added, leftOut, isSaved }) {
  if (!isSaved) return "This browser’s storage is blocked or full, so not all of it was kept.";
  const imported = added.length ? `Imported ${plural(added.length, "day")}.` : "";
  if (leftOut.length === 0) return imported || "All of those days are here already.";
  const named = leftOut
    .slice(0, MOST_NAMED)
    .map(({ name, day }) => `${GAMES.find((game) => game.id === name)?.name} of ${dayText(day)}`);
  if (leftOut.length > MOST_NAMED) named.push(`${leftOut.length - MOST_NAMED} more`);
  const rounds = new Intl.ListFormat("en-GB").format(named);
  return `${imported} Left out, because this browser’s own round stands: ${rounds}.`.trim();
}

export function listenToBackup() {
  /** @param {string | Promise<string>} text @returns {Promise<string>} The fault, if there is one. */
  async function restore(text) {
    try {
      const history = readBackup(SECTIONS, await text);
      if (Object.values(history).every((days) => days.length === 0)) {
        throw new Unreadable("That backup is empty: it holds no days.");
      }
      tell(report(mergeHistory(SECTIONS, history)));
      catchUp("storage");
      return "";
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      return `${error.message} Nothing was changed.`;
    }
  }

  function askForText() {
    const dialog = openDialog();
    const box = element("textarea", { rows: 6, autofocus: true, spellcheck: false });
    box.setAttribute("aria-labelledby", "dialog-title");
    const refusal = element("p", { className: "fault" });
    refusal.setAttribute("role", "alert");
    async function submit() {
      const fault = await restore(box.value);
      if (fault) refusal.replaceChildren(fault);
      else dialog.close();
    }
    const choices = buttons(
      button("Cancel", dialog.close),
      button("Import", submit, "button primary"),
    );
    dialog.show("Paste your backup", box, refusal, choices);
  }

  const picker = /** @type {HTMLInputElement} */ (byId("file"));
  picker.addEventListener("change", async () => {
    const fault = picker.files?.[0] && (await restore(textOf(picker.files[0])));
    if (fault) tell(fault);
    picker.value = ""; // or choosing the same file again would do nothing
  });
  byId("choose").addEventListener("click", () => picker.click());
  byId("paste").addEventListener("click", askForText);
  byId("download").addEventListener("click", saveBackup);
  byId("copy").addEventListener("click", async () => {
    tell((await copy(backupText())) ? "Copied. Paste it somewhere safe." : "");
  });
}
