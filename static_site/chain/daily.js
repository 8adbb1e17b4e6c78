// Today's Sum Chain.

import { clockText, endOf, now, puzzleNumber, today } from "../lib/days.js";
import { isSettingOn } from "../lib/storage.js";
import { byId, dismiss, drawCountdown, notify, setText } from "../ui/dom.js";
import { playChain } from "./play.js";
import { dayInHand, isUnderWay, OVERTIME, roundOn, rounds } from "./saved.js";

let day = "";
/** The date when this page last saw its round in play. A result stays on show for that date. */
let playedOn = "";

/** @param {string} newDay */
function turnTo(newDay) {
  day = newDay;
  playedOn = "";
  dismiss("midnight");
  setText("number", `No. ${puzzleNumber(day)}`);
}

function moveOn() {
  const due = dayInHand();
  const left = endOf(day) + OVERTIME - now();
  const isPlaying = isUnderWay(day);
  if (isPlaying) playedOn = today();
  const stays = due === day || (left > 0 && playedOn === today());
  if (!stays) turnTo(due);

  // In the countdown's place, since a notice would get in the way of a finger.
  if (stays && isPlaying && day < today()) {
    const time = clockText(Math.ceil(left / 1000));
    setText("countdown", `A new day. Finish this board within ${time}`);
  } else drawCountdown();
  return !stays;
}

function offerToday() {
  if (day >= today() || document.getElementById("notice-midnight")) return;
  notify("midnight", "A new board is ready.", {
    label: "Play the new puzzle",
    run() {
      turnTo(today());
      game.turnOver();
    },
  });
}

// Room is kept for the line that groups/standing.js draws later, so that nothing moves.
byId("groups").hidden = !isSettingOn("in-group");
turnTo(dayInHand());
const game = playChain({
  read: () => roundOn(day),
  write: (round) => rounds.save(day, round),
  puzzle: () => ({ path: "/chain/", id: day, isDaily: true }),
  finished: offerToday,
  moveOn,
});
