// What the map shows, and where. All pure.

/**
 * @import { Lexicon } from "../lexicon.js"
 *
 * @typedef {object} Step
 * @property {string} from
 * @property {string} word
 * @property {"closer" | "level" | "further"} grade
 * @property {string | null} better The word that would have been closer, if this one was not.
 *
 * @typedef {{from: string, to: string, count: number}} Move
 * @typedef {{word: string, row: number, x: number}} Place `x` runs from 0 to 1.
 */

/** As many words as fit across a 320 px phone. Optional routes fill a row to one fewer. */
export const ROW_WIDTH = 5;
const WIDEST_GAP = 0.26;
const LONG_ROUTE = 20;
const MAX_POPULAR_ROUTES = 6;
const MAX_SHORTEST_ROUTES = 12;

/** @param {Lexicon} lexicon @param {string[]} route @returns {Step[]} */
export const gradeRoute = (lexicon, route) =>
  route.slice(1).map((word, at) => {
    const from = route[at];
    const change = lexicon.distance(word) - lexicon.distance(from);
    const grade = change < 0 ? "closer" : change > 0 ? "further" : "level";
    return { from, word, grade, better: change < 0 ? null : lexicon.hint(from) };
  });

/** @param {Lexicon} lexicon @param {string} start */
export function shortestRoutes(lexicon, start) {
  /** @type {Map<string, string[][]>} */
  const known = new Map();
  /** @param {string} word @returns {string[][]} */
  function from(word) {
    if (lexicon.distance(word) === 0) return [[word]];
    const routes =
      known.get(word) ??
      lexicon.closer(word).flatMap((next) => from(next).map((rest) => [word, ...rest]));
    known.set(word, routes);
    return routes;
  }
  return from(start);
}

/** Each move of a route. @param {string[]} route @returns {[string, string][]} */
export const movesOf = (route) => route.slice(1).map((word, at) => [route[at], word]);

/**
 * Fill the rows, in the order of priority that docs/map.md gives.
 * @param {Lexicon} lexicon
 * @param {string[]} own
 * @param {string[]} other
 * @param {string[][]} popular The crowd's routes, the most taken first.
 * @param {string[][]} shortest
 */
function chooseRows(lexicon, own, other, popular, shortest) {
  /** By distance from FEET. @type {string[][]} */
  const rows = [];
  const rowOf = (/** @type {string} */ word) => rows[lexicon.distance(word)];

  /** @param {string} word */
  function add(word) {
    rows[lexicon.distance(word)] ??= [];
    if (!rowOf(word).includes(word) && rowOf(word).length < ROW_WIDTH) rowOf(word).push(word);
  }

  /**
   * Add a route only if all of it fits the existing rows, so the crowd never changes the height.
   * @param {string[]} route
   */
  function addWhole(route) {
    const extra = [...new Set(route)].filter((word) => !rowOf(word)?.includes(word));
    const sharing = (/** @type {string} */ word) => extra.filter((w) => rowOf(w) === rowOf(word));
    if (extra.every((word) => rowOf(word)?.length + sharing(word).length < ROW_WIDTH))
      extra.forEach(add);
  }

  /**
   * Add a played route from its end backwards. A long one stops at the first word with no room.
   * @param {string[]} route
   */
  function addPlayed(route) {
    const isRoomy = (/** @type {string} */ word) => (rowOf(word)?.length ?? 0) < width;
    const width = route.length > LONG_ROUTE ? ROW_WIDTH - 1 : ROW_WIDTH;
    for (const word of [...route].reverse()) {
      if (isRoomy(word)) add(word);
      else if (route.length > LONG_ROUTE && !rowOf(word).includes(word)) break;
    }
  }

  const slips = gradeRoute(lexicon, own).flatMap(({ from, word, better }) =>
    better ? [[from, word, better]] : [],
  );
  [...lexicon.bestRoute(own[0]), ...(slips[0] ?? [])].forEach(add);
  addPlayed(own);
  addPlayed(other);
  for (const [from, , better] of slips)
    if (rowOf(from)?.includes(from)) addWhole(lexicon.bestRoute(better));
  popular.slice(0, MAX_POPULAR_ROUTES).forEach(addWhole);

  const rarity = (/** @type {string[]} */ route) =>
    route.filter((word) => !lexicon.everyday.has(word)).length;
  shortest
    .filter((route) => !route.some((word) => lexicon.crude.has(word)) && rarity(route) < 2)
    .sort((a, b) => rarity(a) - rarity(b))
    .slice(0, MAX_SHORTEST_ROUTES)
    .forEach(addWhole);
  return rows.reverse();
}

/** @param {string[][]} rows @returns {Map<string, Place>} */
function placeWords(rows) {
  const places = rows.flatMap((words, row) => {
    const gap = Math.min(1 / words.length, WIDEST_GAP);
    return words.map((word, at) => ({ word, row, x: 0.5 + (at - (words.length - 1) / 2) * gap }));
  });
  return new Map(places.map((place) => [place.word, place]));
}

/**
 * Each line as its two ends, the upper first.
 * @param {Map<string, Place>} places
 * @param {[string, string][]} lines
 */
const endsOf = (places, lines) =>
  lines.map((line) =>
    line.map((word) => /** @type {Place} */ (places.get(word))).sort((a, b) => a.row - b.row),
  );

/** @param {Map<string, Place>} places @param {[string, string][]} lines */
export function countCrossings(places, lines) {
  const slopes = endsOf(places, lines).filter(([top, foot]) => top.row !== foot.row);
  let crossings = 0;
  for (const [a, b] of slopes) {
    for (const [c, d] of slopes) if (a.row === c.row && a.x < c.x && b.x > d.x) crossings++;
  }
  return crossings;
}

/**
 * Swap words within rows for as long as that helps. Crossings matter most, then short lines: the
 * player's own above all, and level ones, which would otherwise pass other words.
 * @param {string[][]} rows
 * @param {[string, string][]} lines
 * @param {[string, string][]} ownLines
 */
function untangle(rows, lines, ownLines) {
  function cost() {
    const places = placeWords(rows);
    const length = endsOf(places, [...lines, ...ownLines, ...ownLines]).reduce(
      (sum, [a, b]) => sum + (a.x - b.x) ** 2 * (a.row === b.row ? 4 : 1),
      0,
    );
    return countCrossings(places, lines) + length;
  }

  let best = cost();
  for (let before = Infinity; best < before; ) {
    before = best;
    for (const row of rows) {
      for (let a = 0; a < row.length; a++) {
        for (let b = 0; b < a; b++) {
          [row[a], row[b]] = [row[b], row[a]];
          const tried = cost();
          if (tried < best) best = tried;
          else [row[a], row[b]] = [row[b], row[a]];
        }
      }
    }
  }
  return placeWords(rows);
}

/**
 * @param {Lexicon} lexicon
 * @param {string[]} own
 * @param {string[]} [other] A friend's route.
 * @param {{moves: Move[], routes: {route: string[]}[]}} [crowd]
 */
export function layOut(lexicon, own, other = [], crowd = { moves: [], routes: [] }) {
  const shortest = shortestRoutes(lexicon, own[0]);
  const rows = chooseRows(
    lexicon,
    own,
    other,
    crowd.routes.map(({ route }) => route),
    shortest,
  );
  const words = new Set(rows.flat());
  const isShown = (/** @type {string[]} */ route) => route.every((word) => words.has(word));
  /** @param {[string, string][]} moves */
  const drawable = (moves) => [
    ...new Map(moves.filter(isShown).map((move) => [String(move), move])).values(),
  ];

  const shortestShown = shortest.filter(isShown);
  // The shortest way on from each word at which the player slipped.
  const advice = gradeRoute(lexicon, own).flatMap(({ from, better }) =>
    better && isShown(lexicon.bestRoute(from)) ? movesOf(lexicon.bestRoute(from)) : [],
  );
  const lines = {
    shortest: drawable([...shortestShown.flatMap(movesOf), ...advice]),
    crowd: crowd.moves.filter(({ from, to }) => isShown([from, to])),
    other: drawable(movesOf(other)),
    own: drawable(movesOf(own)),
  };
  const taken = lines.crowd.map(({ from, to }) => /** @type {[string, string]} */ ([from, to]));
  const all = drawable([...lines.shortest, ...taken, ...lines.other, ...lines.own]);
  return {
    places: untangle(rows, all, lines.own),
    rowCount: rows.length,
    lines,
    shortest: { shown: shortestShown.length, total: shortest.length },
    leftOut: new Set([...own, ...other].filter((word) => !words.has(word))).size,
  };
}
