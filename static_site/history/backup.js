// A backup's text, written and read. It touches no page. docs/formats.md describes it.

import { dayText, FIRST_DAY, isDay } from "../lib/days.js";
import { portable } from "./merge.js";

/**
 * @import { History } from "./merge.js"
 * @import { Section } from "./store.js"
 */

const NAME = "fourfold-backup";
const VERSION = 1;
const OPENING = `{"format":"${NAME}"`;
/** Ten years of both games fit, even after an app has re-indented them. */
export const MAX_SIZE = 10_000_000;
const MAX_DEPTH = 8;
/** A day needs about a dozen. Each costs far more memory than the two characters that make it. */
const MAX_LISTS = 500_000;
/** Space, a reply's marks, and invisible characters. None means anything in a backup. */
const IGNORED = /[\s>|\p{C}]/u;
/** The marks of rich text, a zip or Word file, a web page and a saved mail. */
const WRAPPER = /^(\{\\rtf|PK|<!doctype|<html)|\nMIME-Version:/i;

/** Why a text cannot be imported, for the player. */
export class BackupError extends Error {}

const tooLarge = () => new BackupError("That is too large to be a Fourfold backup.");
const foreign = () => new BackupError("That is not a Fourfold backup, or its start is missing.");
const newer = () => new BackupError("A newer Fourfold made that backup. Reload this page first.");
const cutOff = () => new BackupError("That backup is cut off. Copy or save all of it again.");
const altered = () => damaged(": its text has been changed since it was made");
const wrapped = () =>
  new BackupError("That is a document, mail or zip file. Open it, and import the backup inside.");
/** @param {string} where */
const damaged = (where) => new BackupError(`That backup is damaged${where}.`);

/** One day a line. @param {History} history */
export function writeBackup(history) {
  const sections = Object.entries(history).map(([name, values]) => {
    const days = values.map(([day, value]) => `"${day}":${JSON.stringify(value)}`);
    return `"${name}":{\n${days.join(",\n")}\n}`;
  });
  return `${OPENING},"version":${VERSION},\n${sections.join(",\n")}}\n`;
}

/** Notepad may have saved it as UTF-16. @param {Blob} file */
export async function textOf(file) {
  if (file.size > MAX_SIZE) throw tooLarge();
  const bytes = await file.arrayBuffer().catch(() => {
    throw new BackupError("That file could not be read.");
  });
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[new Uint8Array(bytes)[0]];
  return new TextDecoder(encoding).decode(bytes);
}

/**
 * Undo what a mail or notes app does to text.
 * This is a loop because `replace` takes hundreds of megabytes for millions of matches.
 * @param {string} raw
 */
function normalise(raw) {
  const codes = new Uint16Array(raw.length);
  let length = 0;
  for (const character of raw) {
    if ("“”„«»".includes(character)) codes[length++] = '"'.charCodeAt(0);
    else if (/\p{Dash}/u.test(character)) codes[length++] = "-".charCodeAt(0);
    else if (!IGNORED.test(character)) codes[length++] = character.charCodeAt(0);
  }
  return new TextDecoder("utf-16").decode(codes.subarray(0, length));
}

/** The object that a text starts with, less whatever follows it. @param {string} text */
function firstObject(text) {
  let depth = 0;
  let lists = 0;
  for (let at = 0; at < text.length; at++) {
    if (text[at] === "{" || text[at] === "[") {
      if (++depth > MAX_DEPTH) throw altered();
      if (++lists > MAX_LISTS) throw tooLarge();
    } else if ((text[at] === "}" || text[at] === "]") && --depth === 0)
      return text.slice(0, at + 1);
  }
  throw cutOff();
}

/** @param {string} raw */
function parse(raw) {
  if (raw.length > MAX_SIZE) throw tooLarge();
  const text = normalise(raw);
  if (!text) throw new BackupError("That is empty.");
  if (OPENING.startsWith(text)) throw cutOff();
  /** @param {() => BackupError} fault */
  const unlessWrapped = (fault) => (WRAPPER.test(raw) ? wrapped() : fault());
  if (!text.includes(`"${NAME}"`)) throw unlessWrapped(text.includes(NAME) ? altered : foreign);
  // An app that sorts the keys moves the opening.
  const start = text.includes(OPENING) ? text.indexOf(OPENING) : text.search(/\{"\w+":/);
  const object = firstObject(text.slice(Math.max(0, start)));
  try {
    return JSON.parse(object);
  } catch {
    throw unlessWrapped(altered);
  }
}

/**
 * A backup from before a game was added lacks its section.
 * @param {Section<any>} section
 * @param {any} days
 */
function readSection(section, days = {}) {
  if (days?.constructor !== Object) throw altered();
  return Object.entries(days).map(([day, given]) => {
    if (!isDay(day) || day < FIRST_DAY) throw damaged(": one of its dates is wrong");
    const value = portable(section, given);
    if (section.isNewer?.(value)) throw newer();
    if (!section.isValid(value)) throw damaged(` at ${dayText(day)}`);
    return /** @type {[string, any]} */ ([day, value]);
  });
}

/**
 * @param {Section<any>[]} sections
 * @param {string} text
 * @returns {History}
 * @throws {BackupError} If any part of it is wrong, so that a bad backup changes nothing.
 */
export function readBackup(sections, text) {
  const backup = parse(text);
  if (backup.format !== NAME) throw foreign();
  if (backup.version > VERSION) throw newer();
  if (backup.version !== VERSION) throw damaged(": its version is missing or wrong");
  return Object.fromEntries(
    sections.map((section) => [section.name, readSection(section, backup[section.name])]),
  );
}
