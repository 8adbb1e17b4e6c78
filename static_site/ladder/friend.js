// A friend's route, which travels sealed in a link's fragment. docs/map.md has the format.

import { addDays, FIRST_DAY, puzzleNumber, today } from "../lib/days.js";
import { storageGroup } from "../lib/storage.js";
import { catchUp, dismiss, notify, plural } from "../ui/dom.js";
import { editionOn, lexiconOf, startOn, TARGET, withLetter } from "./lexicon.js";
import { apply, newRound, Refusal } from "./rules.js";

/**
 * @import { Puzzle } from "./play.js"
 * @import { Round } from "./rules.js"
 *
 * @typedef {{route: string[], hints: number, mayBeOwn?: boolean}} Friend
 */

const VERSION = 1;
const A = "A".charCodeAt(0);
/** A route of 200 steps takes about 320 characters. */
const MAX_LENGTH = 400;

/** By start word. @type {import("../lib/storage.js").Group<Friend>} */
const friends = storageGroup(
  "friend",
  ({ route, hints }) => Number.isInteger(hints) && isLegal(route),
);

/** @param {string[]} route */
function isLegal([start, ...words]) {
  // Words are only ever added, so the newest edition takes any earlier one's routes.
  const edition = editionOn("9999");
  try {
    words.reduce(
      (round, word) => apply(round, { type: "move", word }, lexiconOf(edition)),
      newRound(edition, start),
    );
    return words.length > 0;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** 32-bit FNV-1a. @param {number[]} bytes */
const hash = (bytes) =>
  bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 16777619) >>> 0, 2166136261);

/** @param {string} start @param {number[]} bytes */
function checksum(start, bytes) {
  const sum = hash([...[...start].map((letter) => letter.charCodeAt(0)), ...bytes]);
  return [sum >>> 24, (sum >>> 16) & 255, (sum >>> 8) & 255, sum & 255];
}

/** Its own inverse. It stops a glance, and is no secret. @param {number[]} bytes @param {number[]} key */
const scramble = (bytes, key) => bytes.map((byte, at) => byte ^ (hash([at, ...key]) >>> 24));

/**
 * The fragment for a shared link. It has only letters and digits, which no chat app trims.
 * @param {Round} round
 * @param {string} [day] A practice ladder has none.
 */
export function sealRoute({ route, hinted }, day) {
  if (route.length < 2) return "";
  const number = day ? puzzleNumber(day) : 0;
  const moves = route.slice(1).map((word, step) => {
    const at = [...word].findIndex((letter, place) => letter !== route[step][place]);
    return at * 26 + word.charCodeAt(at) - A;
  });
  const body = [number >> 8, number & 255, Math.min(hinted.length, 255), ...moves];
  const key = checksum(route[0], body);
  const bytes = [VERSION, ...key, ...scramble(body, key)];
  return `#r=${bytes.reduce((whole, byte) => whole * 256n + BigInt(byte), 0n).toString(36)}`;
}

/**
 * @param {string} fragment Whatever follows the seal's letters and digits is ignored.
 * @param {string} pageStart The start that a practice link's route must have.
 * @returns {(Friend & {day?: string}) | null} Null if it cannot be read.
 */
export function unsealRoute(fragment, pageStart) {
  const text = fragment.toLowerCase().match(/^#r(?:=|%3d)([a-z\d]+)/)?.[1];
  if (!text || fragment.length > MAX_LENGTH) return null;
  const bytes = [];
  let whole = [...text].reduce((sum, digit) => sum * 36n + BigInt(Number.parseInt(digit, 36)), 0n);
  for (; whole; whole /= 256n) bytes.unshift(Number(whole % 256n));

  const key = bytes.slice(1, 5);
  const body = scramble(bytes.slice(5), key);
  const [high, low, hints, ...moves] = body;
  const number = high * 256 + low;
  const day = number ? addDays(FIRST_DAY, number - 1) : undefined;
  const route = [day ? startOn(day) : pageStart];
  if (bytes[0] !== VERSION || String(checksum(route[0], body)) !== String(key)) return null;
  for (const [step, move] of moves.entries()) {
    route.push(
      withLetter(route[step], Math.floor(move / 26), String.fromCharCode(A + (move % 26))),
    );
  }
  return isLegal(route) ? { route, hints, day } : null;
}

/** @param {Round} round @returns {(Friend & {name?: string}) | null} */
export function friendOn(round) {
  const friend = friends.read(round.route[0]);
  return friend?.mayBeOwn ? { ...friend, name: "The link’s sender" } : friend;
}

/** "reached FEET in 5 steps, with 1 hint". @param {Friend} friend */
export function friendScore({ route, hints }) {
  const steps = plural(route.length - 1, "step");
  if (route.at(-1) !== TARGET) return `gave up after ${steps}`;
  return `reached ${TARGET} in ${steps}, with ${hints ? plural(hints, "hint") : "no hints"}`;
}

/**
 * A link that matches the finished round is the player's own, or from a friend who played alike.
 * Nothing tells the two apart, so it is not called a friend's, and displaces none.
 * @param {Friend} friend
 * @param {Round} round
 * @returns {boolean} False if storage failed.
 */
function keep({ route, hints }, round) {
  const mayBeOwn =
    round.status !== "playing" &&
    String(route) === String(round.route) &&
    hints === round.hinted.length;
  if (mayBeOwn && friendOn(round)) return true;
  return friends.write(route[0], { route, hints, ...(mayBeOwn && { mayBeOwn }) });
}

/** Move a route from the address to storage. @param {Round} round @param {Puzzle} puzzle */
function takeFromAddress(round, puzzle) {
  const { hash: fragment, pathname, search } = location;
  if (!/[a-z\d]/i.test(fragment) || document.getElementById(fragment.slice(1))) return;
  const sealed = unsealRoute(fragment, round.route[0]);
  if (sealed?.day && sealed.day < today() && sealed.day !== puzzle.day) {
    return location.replace(`/archive/ladder/?date=${sealed.day}${fragment}`);
  }
  if (!sealed) notify("friend", "Your friend’s route could not be read from that link.");
  else if (!keep(sealed, round)) return;
  // Or this tab would lead back to that day after midnight.
  history.replaceState(null, "", pathname + search);
}

/** Called when a puzzle opens, and when the fragment changes. @param {Round} round @param {Puzzle} puzzle */
export function watchFriend(round, puzzle) {
  dismiss("friend");
  takeFromAddress(round, puzzle);
  const friend = friendOn(round);
  if (!friend || document.getElementById("notice-friend")) return;
  if (round.status !== "playing") catchUp("storage");
  else {
    const sender = friend.name ?? "Your friend";
    notify("friend", `${sender} ${friendScore(friend)}. Finish to see their route.`);
  }
}
