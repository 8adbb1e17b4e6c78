"""Keeping a history with an account: taking entries in, and giving back what has changed."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from fourfold.engine import days, history, ladder
from fourfold.engine.history import SECTIONS, Entry, History, Section
from fourfold.store import dynamo
from fourfold.store.accounts import Account
from fourfold.store.history import Histories, Week
from fourfold.web import incoming, problems, visitor
from fourfold.web.models import MAX_SAFE_INTEGER
from fourfold.web.telemetry import logger

MAX_BODY_BYTES = 64 * 1024
WEEKS_PER_PAGE = 26
WEEKS_PER_WRITE = 26

_CURSOR = re.compile(r"(\w{8}-\d{1,9})-(\d{1,12})(?:-(\d{4}-\d\d-\d\d))?", re.ASCII)


class ChainResult(BaseModel):
    tiles: list[int]
    target: int
    chain: list[int]
    misses: list[list[int]]
    status: Literal["solved", "lost"]
    elapsed: int = Field(ge=0, le=MAX_SAFE_INTEGER)
    noTotals: bool = False
    archive: bool = False


class LadderResult(BaseModel):
    edition: int
    route: list[str]
    hinted: list[str] = Field(max_length=ladder.MAX_HINTS)
    status: Literal["solved", "revealed"]
    archive: bool = False


class Hunt(BaseModel):
    found: list[str]
    shown: bool = False
    swept: bool = False
    late: list[str] = Field(default=[], description="Those of `found` that came after the day.")


_SHAPES: dict[Section, type[BaseModel]] = {
    "chain": ChainResult,
    "ladder": LadderResult,
    "found": Hunt,
}
_Dated = Annotated[dict[str, Any], Field(description="By date. A bad entry is refused by itself.")]


class HistoryRequest(BaseModel):
    model_config = ConfigDict(strict=True)

    chain: _Dated = {}
    ladder: _Dated = {}
    found: _Dated = {}
    copy_id: int | None = Field(default=None, description="Refuse all if this copy was erased.")


class Refused(BaseModel):
    game: Section
    date: str


class MergeReply(BaseModel):
    refused: list[Refused]


class HistoryReply(BaseModel):
    chain: dict[date, ChainResult]
    ladder: dict[date, LadderResult]
    found: dict[date, Hunt]
    cursor: str
    more: bool = Field(description="Ask again with the cursor.")
    copy_id: int = Field(description="Changes whenever the history is erased.")
    today: date = Field(description="The server's. A later entry would be refused.")


def add(histories: Histories, account: Account, request: HistoryRequest, today: date) -> MergeReply:
    if request.copy_id not in (None, account.sync.copy):
        raise problems.HistoryErased
    histories.finish_erasing(account)
    weeks: dict[date, History] = defaultdict(dict)
    refused = []
    for section in SECTIONS:
        for text, value in getattr(request, section).items():
            if checked := _checked(section, text, value, today):
                day, entry = checked
                weeks[days.monday_of(day)][section, day] = entry
            else:
                refused.append(Refused(game=section, date=text))
    mondays = sorted(weeks)
    for first in range(0, len(mondays), WEEKS_PER_WRITE):
        part = {monday: weeks[monday] for monday in mondays[first : first + WEEKS_PER_WRITE]}
        account = _merge(histories, account, part)
    return MergeReply(refused=refused)


def _checked(section: Section, text: str, value: Any, today: date) -> tuple[date, Entry] | None:
    with suppress(problems.BadRequest, ValidationError):
        day = incoming.day(text)
        entry = _SHAPES[section].model_validate(value, strict=True).model_dump()
        if days.FIRST_DAY <= day <= today and history.is_valid(section, day, entry):
            return day, entry
    return None


def _emptied_if_damaged(week: Week) -> Week:
    """The store checks that an entry has its fields, and this checks what is in them."""
    try:
        for (section, _), entry in week.entries.items():
            _SHAPES[section].model_validate(entry, strict=True)
    except ValidationError:
        logger.error("Skipped a damaged item", week=str(week.monday))
        return replace(week, entries={})
    return week


def _merge(histories: Histories, account: Account, weeks: dict[date, History]) -> Account:
    """Returns the account as this leaves it. Merging twice changes nothing, so a retry is safe."""
    copy = account.sync.copy
    for _ in dynamo.tries():
        stored = {week.monday: week for week in histories.load([account], weeks)[account.id]}
        changed = []
        for monday, entries in weeks.items():
            week = _emptied_if_damaged(stored.get(monday, Week(monday)))
            if (merged := history.merge(week.entries, entries)) != week.entries:
                changed.append(replace(week, entries=merged))
        if not changed:
            return account
        if histories.save(account, changed):
            return replace(account, sync=account.sync.after([week.monday for week in changed]))
        account = visitor.reload(histories.accounts, account)
        if account.sync.copy != copy:
            raise problems.HistoryErased
    raise problems.TryAgain


@dataclass(frozen=True)
class _Cursor:
    """The reader has every change up to `change`: in all weeks, or only up to the week `after`."""

    change: int
    after: date | None = None


def changes(histories: Histories, account: Account, since: str, today: date) -> HistoryReply:
    histories.finish_erasing(account)
    weeks, cursor, more = _next_page(histories, account, _read_cursor(account, since))
    sections: dict[str, Any] = {section: {} for section in SECTIONS}
    for week in map(_emptied_if_damaged, weeks):
        for (section, day), entry in week.entries.items():
            sections[section][day] = entry
    text = f"{_copy_name(account)}-{cursor.change}" + (f"-{cursor.after}" if cursor.after else "")
    return HistoryReply(**sections, cursor=text, more=more, copy_id=account.sync.copy, today=today)


def _next_page(
    histories: Histories, account: Account, cursor: _Cursor | None
) -> tuple[list[Week], _Cursor, bool]:
    """Reads only the weeks that changed, or everything if the account no longer knows which."""
    sync = account.sync
    recent = sync.changed_since(cursor.change) if cursor and not cursor.after else None
    if cursor and recent is not None:
        weeks = histories.load([account], recent)[account.id]
        # A transaction can show in the account a moment before it shows in the week.
        landed = sum(week.change >= recent[week.monday] for week in weeks) == len(recent)
        return weeks, _Cursor(sync.changes) if landed else cursor, False
    if cursor is None or cursor.after is None:
        cursor = _Cursor(sync.changes)
    weeks, after = histories.page(account, cursor.after or date.min, WEEKS_PER_PAGE)
    more = after is not None or cursor.change < sync.changes
    return weeks, _Cursor(cursor.change, after), more


def _read_cursor(account: Account, text: str) -> _Cursor | None:
    """None means from the beginning, as for a cursor of an erased copy or another account."""
    if not text:
        return None
    parts = _CURSOR.fullmatch(text)
    if parts is None:
        raise problems.BadRequest("That is not a cursor. Ask without one to get everything.")
    if parts[1] != _copy_name(account) or int(parts[2]) > account.sync.changes:
        return None
    return _Cursor(int(parts[2]), incoming.day(parts[3]) if parts[3] else None)


def _copy_name(account: Account) -> str:
    return f"{account.id[:8]}-{account.sync.copy}"
