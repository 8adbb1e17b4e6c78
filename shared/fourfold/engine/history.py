"""A player's dated results, each as in a backup: which are valid, and how two are merged.

The merge rule has a twin in static_site/history/store.js and static_site/chain/find/hunt.js. Both
run tests/merge_cases.json.
"""

from collections.abc import Mapping
from datetime import date
from typing import Any, Literal

from fourfold.engine import chain, ladder
from fourfold.engine.editions import edition_on, editions
from fourfold.engine.refusals import Refusal

Section = Literal["chain", "ladder", "found"]
Entry = Mapping[str, Any]
History = dict[tuple[Section, date], Entry]

SECTIONS: tuple[Section, ...] = ("chain", "ladder", "found")


def merge(here: History, incoming: History) -> History:
    return here | {key: merge_entry(key[0], here.get(key), each) for key, each in incoming.items()}


def merge_entry(section: Section, here: Entry | None, incoming: Entry) -> Entry:
    if section == "found":
        return _merge_hunts([here, incoming] if here else [incoming])
    if here is None or _precedence(section, incoming) > _precedence(section, here):
        return incoming
    return here


def found_on_the_day(hunt: Entry) -> set[str]:
    return set(hunt["found"]).difference(hunt.get("late", ()))


def _merge_hunts(hunts: list[Entry]) -> Entry:
    """A set stays late only if no hunt found it on the day."""
    found = {tiles for each in hunts for tiles in each["found"]}
    late = found.difference(*map(found_on_the_day, hunts))
    flags = {flag: True for flag in ("shown", "swept") if any(each.get(flag) for each in hunts)}
    return {"found": sorted(found), **flags, **({"late": sorted(late)} if late else {})}


def _precedence(section: Section, round: Entry) -> tuple[int, ...]:
    """A result on its own day, then an archive result, then the further round in play."""
    if round["status"] != "playing":
        return (1,) if round.get("archive") else (2,)
    if section == "chain":
        return 0, len(round["misses"]), len(round["chain"])
    return 0, len(round["route"]), len(round["hinted"])


def is_valid(section: Section, day: date, entry: Entry) -> bool:
    """Whether a finished entry of the right shape can have come from playing that day."""
    if section == "found":
        return set(entry.get("late", ())) <= set(entry["found"]) <= chain.board_on(day).answers
    return _is_chain_result(day, entry) if section == "chain" else _is_ladder_result(day, entry)


def _is_chain_result(day: date, round: Entry) -> bool:
    board, misses = chain.board_on(day), round["misses"]
    if not all(map(chain.is_chain, [round["chain"], *misses])):
        return False
    if round["status"] == "solved":
        has_ended = board.wins(round["chain"]) and len(misses) < chain.ATTEMPTS
    else:
        has_ended = len(misses) == chain.ATTEMPTS
    return (
        has_ended
        and chain.Board(tuple(round["tiles"]), round["target"]) == board
        and all(len(miss) == chain.CHAIN_LENGTH and not board.wins(miss) for miss in misses)
    )


def _is_ladder_result(day: date, round: Entry) -> bool:
    """An older edition will do, since a page that is offline may not have the new one."""
    edition = editions().get(round["edition"])
    if edition is None or edition.first_date > day:
        return False
    played = ladder.Round(edition.number, (edition_on(day).start_on(day),))
    try:
        for word in round["route"][1:]:
            played = ladder.apply(played, ladder.Action("move", word), edition.lexicon)
    except Refusal:
        return False
    return (
        list(played.route) == round["route"]
        and played.finished == (round["status"] == "solved")
        and len(edition.lexicon.accepted.intersection(round["hinted"])) == len(round["hinted"])
    )
