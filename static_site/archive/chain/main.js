// A past day's Sum Chain. What is played here is marked, and stays out of the record.

import { playChain } from "../../chain/play.js";
import { resume } from "../../chain/rules.js";
import { dayInHand, roundOn, rounds } from "../../chain/saved.js";
import { archivedDay } from "../day.js";

const openedAt = Date.now();
const day = archivedDay("chain", dayInHand());
if (day) {
  playChain({
    read: () => resume(roundOn(day), openedAt),
    write(round, isOnlyTheTimer) {
      // Looking at a round does not make it the archive's.
      if (round.archive || !isOnlyTheTimer) rounds.save(day, { ...round, archive: true });
    },
    puzzle: () => ({ path: `/archive/chain/?date=${day}`, id: day }),
  });
}
