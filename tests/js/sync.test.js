// The account's sync, between browsers that are only their storage and a model of the server.

import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { SECTIONS } from "../../static_site/games.js";
import { portable } from "../../static_site/history/merge.js";
import { createSync, MAX_BATCH_BYTES } from "../../static_site/history/sync.js";
import { rememberAccount, rememberedAccount } from "../../static_site/lib/account.js";
import { Problem } from "../../static_site/lib/api.js";
import { addDays, FIRST_DAY } from "../../static_site/lib/days.js";
import { clearStorage } from "../../static_site/lib/storage.js";
import { dice, TODAY, wonChain, wonLadder } from "./support.js";

const [chains, hunts, ladders] = ["chain", "found", "ladder"].map((name) =>
  SECTIONS.find((section) => section.name === name),
);
const MemoryStorage = localStorage.constructor;
const PAGE = 500;
const problem = (code) => new Problem({ code, detail: code });

beforeEach(() => mock.timers.enable({ apis: ["Date"], now: Date.parse(`${TODAY}T12:00Z`) }));
afterEach(() => mock.timers.reset());

/** One account's history, with the contract of docs/api.md. */
class Server {
  entries = new Map();
  changes = 0;
  copy = 0;
  today = TODAY;
  refuses = () => false;

  constructor(id = "ada") {
    this.id = id;
  }

  erase() {
    this.entries.clear();
    this.copy++;
  }

  get(path) {
    const since = Number(path.split("=")[1] ?? 0);
    const changed = [...this.entries.values()].filter(({ change }) => change > since);
    const sent = changed.sort((a, b) => a.change - b.change).slice(0, PAGE);
    const cursor = String(sent.at(-1)?.change ?? since);
    const page = { cursor, more: changed.length > PAGE, copy_id: this.copy, today: this.today };
    for (const { name, day, value } of sent) {
      page[name] ??= {};
      page[name][day] = value;
    }
    return page;
  }

  post(body) {
    if (body.copy_id !== this.copy) throw problem("history_erased");
    const refused = [];
    for (const { name, merge } of SECTIONS) {
      for (const [day, given] of Object.entries(body[name] ?? {})) {
        const here = this.entries.get(`${name} ${day}`)?.value;
        const value = here ? merge(here, given) : given;
        if (day > this.today || given.status === "playing" || this.refuses(day))
          refused.push({ game: name, date: day });
        else if (value !== here)
          this.entries.set(`${name} ${day}`, { name, day, value, change: ++this.changes });
      }
    }
    return { refused };
  }
}

/** A browser. Whichever was last used is the one whose storage is in force. */
class Browser {
  storage = new MemoryStorage();
  requests = [];
  events = [];
  /** Runs after the server has acted, and may throw or change things before the reply arrives. */
  beforeReply = () => {};

  constructor(server) {
    this.sync = createSync({
      sections: SECTIONS,
      onEvent: (event) => this.events.push(event),
      transport: async ({ id }, method, path, body) => {
        if (id !== this.server.id) throw problem("account_changed");
        const text = JSON.stringify(body ?? {});
        const reply = body ? this.server.post(JSON.parse(text)) : this.server.get(path);
        this.requests.push({ method, body, bytes: text.length, reply });
        this.beforeReply(method);
        return structuredClone(reply);
      },
    });
    this.signIn(server);
  }

  use() {
    globalThis.localStorage = this.storage;
    return this;
  }

  signIn(server) {
    this.use().server = server;
    rememberAccount({ id: server.id, nickname: null });
  }

  save(section, day, value) {
    this.use();
    section.save(day, value);
  }

  read(section, day) {
    this.use();
    return section.read(day);
  }

  agree() {
    return this.use().sync.turnOn({ id: this.server.id, copy_id: this.server.copy });
  }

  /** The methods of the requests that one sync makes. */
  async run() {
    this.requests = [];
    await this.use().sync.run();
    return this.requests.map(({ method }) => method).join(" ");
  }

  heard = (type) => this.events.filter((event) => event.type === type);
}

test("nothing leaves before the yes, and rounds in play never do", async () => {
  const server = new Server();
  const phone = new Browser(server);
  phone.save(chains, TODAY, wonChain(TODAY, { status: "playing", chain: [0] }));
  phone.save(ladders, TODAY, wonLadder(TODAY, { revision: 5, published: true }));
  assert.equal(await phone.run(), "");
  await phone.agree();
  assert.deepEqual(phone.requests.at(-1).body, {
    copy_id: 0,
    ladder: { [TODAY]: wonLadder(TODAY) },
  });
  phone.sync.turnOff(server);
  assert.equal(await phone.run(), "");
});

test("a yes is for one account, and lapses when another has signed in", async () => {
  const [ada, bo] = [new Server("ada"), new Server("bo")];
  const shared = new Browser(ada);
  await shared.agree();
  rememberAccount({ id: null });
  assert.equal(await shared.run(), "");
  shared.signIn(ada);
  assert.equal(await shared.run(), "GET");

  shared.signIn(bo);
  shared.save(chains, TODAY, wonChain(TODAY));
  assert.equal(rememberedAccount().inherited, TODAY);
  assert.equal(await shared.run(), "");
  assert.equal(await shared.sync.turnOn({ id: "ada", copy_id: 0 }), false);
  shared.signIn(ada);
  assert.equal(await shared.run(), "");
  assert.equal(ada.entries.size + bo.entries.size, 0);
});

test("two results that merely differ are each kept, and neither is sent again", async () => {
  const server = new Server();
  const [phone, laptop] = [new Browser(server), new Browser(server)];
  phone.save(chains, TODAY, wonChain(TODAY, { elapsed: 1000 }));
  laptop.save(chains, TODAY, wonChain(TODAY, { elapsed: 2000 }));
  for (const browser of [phone, laptop]) await browser.agree();
  assert.deepEqual([await phone.run(), await laptop.run()], ["GET", "GET"]);
  assert.equal(phone.read(chains, TODAY).elapsed, 1000);
  assert.equal(laptop.read(chains, TODAY).elapsed, 2000);
  assert.equal(server.changes, 1);
  assert.deepEqual(laptop.use().sync.state().link.differing, [{ game: "chain", date: TODAY }]);
  assert.deepEqual(phone.use().sync.state().link.differing, []);
});

test("a refusal is told once, and a future result goes when its date comes", async () => {
  const server = new Server();
  const [bad, tomorrow] = [addDays(TODAY, -1), addDays(TODAY, 1)];
  server.refuses = (day) => day === bad;
  const phone = new Browser(server);
  for (const day of [bad, TODAY, tomorrow]) phone.save(chains, day, wonChain(day));
  await phone.agree();
  assert.equal(await phone.run(), "GET");
  server.today = tomorrow;
  assert.equal(await phone.run(), "GET POST");
  assert.deepEqual([...server.entries.keys()], [`chain ${TODAY}`, `chain ${tomorrow}`]);
  assert.deepEqual(phone.heard("refused"), [
    { type: "refused", refused: [{ game: "chain", date: bad }] },
  ]);
});

for (const when of ["before", "during"]) {
  test(`an erasure elsewhere ${when} a sync stops it until a new yes`, async () => {
    const server = new Server();
    const phone = new Browser(server);
    await phone.agree();
    phone.save(chains, TODAY, wonChain(TODAY));
    if (when === "before") server.erase();
    else phone.beforeReply = () => server.copy || server.erase();
    await phone.run();
    assert.equal(phone.heard("erased").length, 1);
    assert.equal(await phone.run(), "");
    assert.equal(server.entries.size, 0);
    await phone.agree();
    assert.equal(server.entries.size, 1);
  });
}

test("a reply that arrives after the browser was cleared is dropped", async () => {
  const server = new Server();
  server.post({ copy_id: 0, chain: { [TODAY]: wonChain(TODAY) } });
  const shared = new Browser(server);
  shared.beforeReply = clearStorage;
  assert.equal(await shared.agree(), false);
  assert.deepEqual(Object.keys(shared.storage), []);
});

test("what a newer site wrote is asked for again, and the rest is taken", async () => {
  const server = new Server();
  const ladder = { [TODAY]: wonLadder(TODAY, { edition: 99 }) };
  server.post({ copy_id: 0, ladder, chain: { [TODAY]: wonChain(TODAY) } });
  const phone = new Browser(server);
  assert.equal(await phone.agree(), true);
  assert.equal(phone.read(chains, TODAY).status, "solved");
  assert.equal(phone.read(ladders, TODAY), null);
  assert.equal(phone.sync.state().link.cursor, "");
});

test("ten years go in bounded parts and resume, and then a day costs one entry", async () => {
  const server = new Server();
  const days = Array.from({ length: 3653 }, (_, at) => addDays(FIRST_DAY, at));
  server.today = addDays(days.at(-1), 1);
  const [phone, laptop] = [new Browser(server), new Browser(server)];
  const [chain, ladder] = [wonChain(TODAY), wonLadder(TODAY)];
  for (const day of days) {
    phone.save(chains, day, chain);
    phone.save(ladders, day, ladder);
  }
  for (const browser of [phone, laptop]) {
    browser.beforeReply = () => assert.notEqual(browser.requests.length, 10, "The line is cut.");
    assert.equal(await browser.agree(), false);
    const done = browser.requests.length;
    assert.equal(await browser.sync.run(), true);
    assert.ok(browser.requests.length - done < (browser === phone ? 45 : 7));
  }
  const posts = phone.requests.filter(({ body }) => body);
  const sent = posts.flatMap(({ body }) => Object.keys({ ...body.chain }));
  assert.equal(sent.length, days.length);
  assert.ok(posts.every(({ bytes }) => bytes < MAX_BATCH_BYTES + 100));
  assert.ok(phone.heard("progress").some(({ sent, toSend }) => sent > 0 && sent < toSend));
  assert.equal(laptop.read(ladders, FIRST_DAY).status, "solved");
  assert.ok(laptop.requests.every(({ method }) => method === "GET"));

  const before = { ...laptop.storage };
  assert.equal(await laptop.run(), "GET");
  assert.deepEqual({ ...laptop.storage }, before);
  laptop.save(chains, server.today, chain);
  assert.equal(await laptop.run(), "GET POST");
  assert.deepEqual(laptop.requests[1].body, { copy_id: 0, chain: { [server.today]: chain } });
});

test("whatever is played and whatever replies are lost, browsers end up agreeing", async () => {
  const days = [0, -1, -2, -400].map((offset) => addDays(TODAY, offset));
  const wins = new Map(days.map((day) => [day, wonChain(day)]));
  const rank = (round) => (!round || round.status === "playing" ? 0 : round.archive ? 1 : 2);
  for (let seed = 0; seed < 60; seed++) {
    const { below, pick } = dice(seed);
    const server = new Server();
    const browsers = [0, 1, 2].map(() => new Browser(server));
    const best = new Map(days.map((day) => [day, { rank: 0, found: new Set() }]));
    for (const browser of browsers) {
      await browser.agree();
      browser.beforeReply = () => assert.ok(below(4), "The reply is lost.");
    }
    for (let step = 0; step < 30; step++) {
      const [browser, day, roll] = [pick(browsers), pick(days), below(3)];
      if (roll === 0) await browser.run();
      if (roll === 1) {
        const kind = pick([{}, { archive: true }, { status: "playing" }]);
        const round = { ...wins.get(day), elapsed: step, ...kind };
        const here = browser.read(chains, day);
        browser.save(chains, day, here ? chains.merge(here, round) : round);
        best.get(day).rank = Math.max(best.get(day).rank, rank(round));
      }
      if (roll === 2) {
        const set = pick(["0123", "4567", "89ab", "cdef"]);
        const here = browser.read(hunts, day) ?? { found: [] };
        browser.save(hunts, day, hunts.merge(here, { found: [set] }));
        best.get(day).found.add(set);
      }
    }
    for (const browser of browsers) browser.beforeReply = () => {};
    for (const browser of [...browsers, ...browsers]) await browser.run();
    for (const browser of browsers) {
      assert.equal(await browser.run(), "GET", `seed ${seed}`);
      for (const [day, { rank: bestRank, found }] of best) {
        assert.equal(rank(browser.read(chains, day)), bestRank, `seed ${seed}`);
        const hunt = portable(hunts, browser.read(hunts, day));
        assert.deepEqual(hunt.found ?? [], [...found].sort(), `seed ${seed}`);
      }
    }
  }
});
