import assert from "node:assert/strict";
import { test } from "node:test";
import { SECTIONS } from "../../static_site/games.js";
import { readBackup, textOf, writeBackup } from "../../static_site/history/backup.js";
import { addDays } from "../../static_site/lib/days.js";
import { TODAY, wonChain, wonLadder } from "./support.js";

const DAYS = [addDays(TODAY, -1), TODAY];
const HISTORY = {
  chain: DAYS.map((day) => [day, wonChain(day)]),
  found: [[TODAY, { found: ["0123", "4567"], late: ["4567"], swept: true }]],
  ladder: DAYS.map((day) => [day, wonLadder(day)]),
};
const BACKUP = writeBackup(HISTORY);

test("a backup that has been through mail or notes reads the same", () => {
  const { format, ...rest } = JSON.parse(BACKUP);
  const indented = JSON.stringify({ ...rest, format }, null, 4);
  for (const copy of [
    BACKUP,
    `\ufeff${BACKUP.replaceAll("\n", "\r\n")}`,
    indented.replaceAll(" ", "\u00a0").replaceAll('"', "”"),
    BACKUP.replace(/.{72}/g, "$&\n"),
    `Here it is {at last} :-[\n${BACKUP}\n{sent from phone}`,
    `${BACKUP} :-[`,
    `{"to": "me"}\n${BACKUP}`,
    BACKUP.replace(/"(.*?)"/g, "„$1“"),
    BACKUP.replace(/"(.*?)"/g, "« $1 »"),
    BACKUP.replaceAll("-", "\u2011").replaceAll("status", "sta\u00adtus"),
    BACKUP.replace(/^/gm, "| \u200e"),
    `On Monday you wrote:\n${BACKUP.replace(/.{72}/g, "$&\n").replace(/^/gm, "> > ")}`,
  ]) {
    assert.deepEqual(readBackup(SECTIONS, copy), HISTORY, copy);
  }
});

test("a file reads the same in UTF-8 and in either UTF-16", async () => {
  const little = Buffer.from(`\ufeff${BACKUP}`, "utf16le");
  for (const bytes of [Buffer.from(`\ufeff${BACKUP}`), little, Buffer.from(little).swap16()])
    assert.equal(await textOf(new Blob([bytes])), BACKUP);
});

test("a backup from before a game was added still reads", () => {
  const { found, ...older } = HISTORY;
  assert.deepEqual(readBackup(SECTIONS, writeBackup(older)), { ...older, found: [] });
});

test("a bad backup is refused with its cause", () => {
  for (const [text, cause] of [
    [BACKUP.slice(0, BACKUP.length / 2), /cut off/],
    [BACKUP.slice(0, 12), /cut off/],
    [BACKUP.slice(0, -2), /cut off/],
    [BACKUP.slice(40), /start is missing/],
    [" ", /empty/],
    [BACKUP.replace("}}", "},}"), /text has been changed/],
    [JSON.stringify(BACKUP), /text has been changed/],
    [`{\\rtf1 ${BACKUP.replace(/[{}\n]/g, "\\$&")}}`, /document, mail or zip/],
    [`<html>${BACKUP.replaceAll("\n", "<br>")}</html>`, /document, mail or zip/],
    [`To: me\nMIME-Version: 1.0\n\n${btoa(BACKUP)}`, /document, mail or zip/],
    ["PK\x03\x04", /document, mail or zip/],
    [BACKUP.replace('["4567"]', '["89ab"]'), /damaged at 1 March 2027/],
    ['{"games": []}', /not a Fourfold backup/],
    [BACKUP.replace('"version":1', '"version":2'), /newer Fourfold/],
    [BACKUP.replace('"version":1', '"version":"1"'), /version is missing or wrong/],
    ['{"format":"fourfold-backup","version":1,"chain":[]}', /text has been changed/],
    [BACKUP.replace('"edition":1', '"edition":99'), /newer Fourfold/],
    [BACKUP.replace('"FEET"', '"FOOT"'), /damaged at 28 February 2027/],
    [BACKUP.replace("2027-02-28", "2027-02-30"), /one of its dates is wrong/],
    [`{"format":"fourfold-backup","chain":${"[".repeat(100_000)}`, /damaged/],
  ]) {
    assert.throws(() => readBackup(SECTIONS, text), cause);
  }
});
