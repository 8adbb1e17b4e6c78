import assert from "node:assert/strict";
import { test } from "node:test";
import { shareLines } from "../../static_site/ladder/descriptor.js";
import { lexiconOf } from "../../static_site/ladder/lexicon.js";
import { rareHintText } from "../../static_site/ladder/meaning.js";
import { MEANINGS } from "../../static_site/ladder/meanings.js";
import { randomStart } from "../../static_site/ladder/practice/deal.js";
import { dice, TODAY } from "./support.js";

const LEXICON = lexiconOf(1);

const round = (route, status = "solved", hinted = []) => ({
  edition: 1,
  route: route.split(" "),
  hinted,
  status,
});

test("a share has the score against the shortest, a square a step, and the streak", () => {
  assert.deepEqual(shareLines(TODAY, round("TOES TEES FEES FEET"), 4), [
    "I solved Fourfold’s Word Ladder 425 in 3 steps, the fewest possible, with no hints.",
    "🟩🟩🟩👣 Perfect!",
    "🔥 4-day streak",
  ]);
  const detour = round("TOES TEES TOES TIES TEES FEES FEET", "solved", ["TIES"]);
  assert.deepEqual(shareLines(undefined, detour), [
    "I solved a Fourfold practice ladder in 6 steps, 3 over the shortest, with 1 hint.",
    "🟩🟥🟨🟩🟩🟩👣",
  ]);
  assert.deepEqual(shareLines(TODAY, round("TOES", "revealed"), 0), [
    "I tried Fourfold’s Word Ladder 425, and it got the better of me.",
  ]);
});

test("a long route's squares are cut short", () => {
  const [, squares] = shareLines(TODAY, round(`${"TOES TEES ".repeat(20)}FEES FEET`));
  assert.equal(squares, `${"🟩🟥".repeat(12)}…👣`);
});

test("only an accepted word has a distance", () => {
  assert.equal(LEXICON.distance("TOES"), 3);
  for (const text of ["toes", "TOESY", "TOE", "TXES", ""])
    assert.equal(LEXICON.distance(text), Infinity, text);
});

test("a rare hint has its meaning, and the everyday word with its extra steps", () => {
  assert.match(
    rareHintText(LEXICON, "DEAL"),
    /^Hint: FEAL, “.+” \(archaic\)\. Or play \w{4}, 1 step longer\.$/,
  );
  for (const from of LEXICON.everyday) {
    const distance = LEXICON.distance(from);
    if (!distance || distance === Infinity || LEXICON.everyday.has(LEXICON.hint(from))) continue;
    const text = rareHintText(LEXICON, from);
    assert.ok(text.includes(MEANINGS[LEXICON.hint(from)].split("\t")[2]), text);
    const choices = LEXICON.neighbours(from).filter((word) => LEXICON.everyday.has(word));
    const [, plain, extra = 0] = text.match(/Or play (\w{4}), (\d)?/) ?? [];
    assert.ok(choices.length ? choices.includes(plain) : text.endsWith("No everyday word fits."));
    if (!plain) continue;
    const totals = choices.map((word) => 1 + LEXICON.distance(word));
    assert.equal(distance + Number(extra), Math.min(...totals), text);
    assert.equal(1 + LEXICON.distance(plain), Math.min(...totals), text);
  }
});

test("any length deals 3 to 7 steps, all in everyday words", (t) => {
  const roll = dice(3).below;
  t.mock.method(Math, "random", () => roll(1000) / 1000);
  const routes = Array.from({ length: 60 }, () => LEXICON.bestRoute(randomStart(1)));
  assert.deepEqual(new Set(routes.map((route) => route.length - 1)), new Set([3, 4, 5, 6, 7]));
  assert.ok(routes.flat().every((word) => LEXICON.everyday.has(word)));
});

test("a barred start is never dealt", (t) => {
  t.mock.method(Math, "random", () => 0.5);
  const start = randomStart(1, 4);
  assert.notEqual(randomStart(1, 4, [start]), start);
});
