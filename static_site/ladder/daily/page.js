// Today's Word Ladder: draws the session's state.

import { isInApp } from "../../lib/api.js";
import { puzzleNumber, today } from "../../lib/days.js";
import { isSettingOn, storageGroup } from "../../lib/storage.js";
import {
  byId,
  dismiss,
  drawCountdown,
  everySecond,
  lazyImport,
  notify,
  onCatchUp,
  say,
  setText,
} from "../../ui/dom.js";
import { playLadder } from "../play.js";
import { createSession } from "./session.js";

/** @import { News, State } from "./session.js" */

/** @type {Record<News, string>} */
const NEWS = {
  replaced: "This round had already gone another way, so your latest moves were not kept.",
  resent: "This browser lost its cookie, so we are saving your round again. Play on.",
  "wrong-day": "That puzzle was for another day. This is today’s.",
};

const session = createSession(draw);
const game = playLadder(session, () => {
  const { day } = session.state();
  return { path: "/ladder/", day, isDaily: true };
});

/** The state that was last drawn. @type {State | undefined} */
let drawn;

/** @param {State} state */
function savingText({ round, isClosed, connection, pending }) {
  if (pending.includes("reveal")) return "Waiting to reveal…";
  if (pending.includes("hint")) return "Waiting for a hint…";
  if (round.outbox && isClosed) return "Not saved";
  const isStuck = connection !== "online" && connection !== "connecting";
  if (round.outbox) return isStuck ? "Not saved yet" : "Saving…";
  if (round.revision) return "Saved";
  return connection === "offline" ? "Offline" : "";
}

function explainCookie() {
  notify("storage", "Daily needs a cookie to save your round, and this browser refuses it.", {
    label: "Play Practice",
    run: () => location.assign("/ladder/practice/"),
  });
}

/** @param {State} state */
function announceClosing({ round, isClosed }) {
  if (!isClosed) {
    dismiss("midnight");
    return say("");
  }
  notify("midnight", "A new ladder is ready.", {
    label: "Play the new puzzle",
    run: session.turnToToday,
  });
  if (round.status === "playing") say("That day has closed.");
  else if (round.outbox)
    say("That day has closed. Your solve counts here, but can’t be published.");
}

/** @param {State["connection"]} connection @param {State["connection"]} [before] */
function announceConnection(connection, before) {
  if (connection === "no-cookie") explainCookie();
  if (connection === "online" && before === "no-cookie") dismiss("storage");
  if (connection === "outdated") {
    const run = () => location.reload();
    notify("update", "Today’s ladder has a new word list.", { label: "Reload", run });
  }
}

/** Sum Chain's finished rounds, read without loading that game. */
const finishedChains = storageGroup("chain", (round) => round.status !== "playing");

/** The result leads to the other game while that is unplayed. */
function drawNext() {
  const isPlayed = finishedChains.read(today());
  byId("next").setAttribute("href", isPlayed ? "/" : "/chain/");
  setText("next", isPlayed ? "See your week" : "Today’s Sum Chain");
}

/** @param {News} [news] */
function draw(news) {
  const [before, state] = [drawn, session.state()];
  drawn = state;
  if (state.day !== before?.day) {
    setText("number", `No. ${puzzleNumber(state.day)}`);
    game.turnOver();
  }
  game.show(); // It may clear the message, so it comes before anything is said.
  if (state.isClosed !== (before?.isClosed ?? false)) announceClosing(state);
  if (state.connection !== before?.connection)
    announceConnection(state.connection, before?.connection);
  if (state.pending.includes("reveal") && !before?.pending.includes("reveal")) {
    say("Asking the server for the route…");
  }
  setText("saving", savingText(state));
  if (news) say(NEWS[news]);
  if (state.round.status === "playing") return;
  drawNext();
  standing().then((part) => part?.drawStanding(session));
}

const standing = () => lazyImport(import("./standing.js"));

document.body.classList.add("daily");
// Room is kept for the line that groups/standing.js draws later, so that nothing moves.
byId("groups").hidden = !isSettingOn("in-group");
draw();
// Said before play, since a round stays in the browser that it began in.
if (isInApp()) {
  notify("in-app", "Sign-in needs your real browser. For the leaderboard, play this page there.");
}
if (!navigator.cookieEnabled) explainCookie();
everySecond(drawCountdown);
onCatchUp(session.catchUp);
session.refresh();
// The address says so when the player is back from signing in, or has come from the board.
if (/[?&](publish|sign_in)=/.test(location.search))
  standing().then((part) => part?.resumePublishing(session));
