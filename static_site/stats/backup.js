// The buttons that export and import a backup.

import { GAMES, SECTIONS } from "../games.js";
import { BackupError, readBackup, textOf, writeBackup } from "../history/backup.js";
import { mergeHistory, wholeHistory } from "../history/merge.js";
import { dayText, today } from "../lib/days.js";
import { byId, catchUp, element, plural } from "../ui/dom.js";
import { alertLine, button, buttons, listText, openDialog } from "../ui/parts.js";
import { copy, download } from "../ui/share.js";

const MAX_NAMED = 3;

const backupText = () => writeBackup(wholeHistory(SECTIONS));

/** @param {string} text */
const setStatus = (text) => byId("backup-status").replaceChildren(text);

function saveBackup() {
  const name = `fourfold-${today()}.json`;
  download(name, "application/json", backupText());
  setStatus(`Look for ${name} among your downloads.`);
}

/** @param {import("../history/merge.js").Merged} merged */
function report({ added, leftOut, isSaved }) {
  if (!isSaved) return "This browser’s storage is blocked or full, so not all of it was kept.";
  const imported = added.length ? `Imported ${plural(added.length, "day")}.` : "";
  if (leftOut.length === 0) return imported || "All of those days are here already.";
  const names = leftOut.map(
    ({ name, day }) => `${GAMES.find((game) => game.id === name)?.name} of ${dayText(day)}`,
  );
  const rounds = listText(names, MAX_NAMED);
  return `${imported} Left out, because this browser’s own round stands: ${rounds}.`.trim();
}

export function listenToBackup() {
  /**
   * @param {string | Promise<string>} text
   * @returns {Promise<string>} The fault, if there is one.
   */
  async function restore(text) {
    try {
      const history = readBackup(SECTIONS, await text);
      if (Object.values(history).every((days) => days.length === 0)) {
        throw new BackupError("That backup is empty: it holds no days.");
      }
      setStatus(report(mergeHistory(SECTIONS, history)));
      catchUp("storage");
      return "";
    } catch (error) {
      if (!(error instanceof BackupError)) throw error;
      return `${error.message} Nothing was changed.`;
    }
  }

  function askForText() {
    const dialog = openDialog();
    const box = element("textarea", { rows: 6, autofocus: true, spellcheck: false });
    box.setAttribute("aria-labelledby", "dialog-title");
    const refusal = alertLine();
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
    if (fault) setStatus(fault);
    picker.value = ""; // or choosing the same file again would do nothing
  });
  byId("choose").addEventListener("click", () => picker.click());
  byId("paste").addEventListener("click", askForText);
  byId("download").addEventListener("click", saveBackup);
  byId("copy").addEventListener("click", async () => {
    setStatus((await copy(backupText())) ? "Copied. Paste it somewhere safe." : "");
  });
}
