"""An account's history: one item for each week, holding both games.

The account's own item says which copy is the live one and which weeks changed last. Every write is
a transaction with that item, so nothing can land in a copy that was erased.
"""

import json
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, Any

from fourfold.engine import chain
from fourfold.engine.history import Entry, History, Section
from fourfold.store import dynamo
from fourfold.store.accounts import Account, Accounts

if TYPE_CHECKING:
    from types_boto3_dynamodb import DynamoDBClient
    from types_boto3_dynamodb.type_defs import TransactWriteItemTypeDef

FORMAT = 1
_DAMAGED = -1  # the change of a week that is stored, and cannot be read

# What is always stored of each entry. A board is not, since its date gives it.
_FIELDS: dict[Section, tuple[str, ...]] = {
    "chain": ("chain", "misses", "status", "elapsed"),
    "ladder": ("edition", "route", "hinted", "status"),
    "found": ("found",),
}
_OPTIONAL_FIELDS = ("archive", "noTotals", "shown", "swept", "late")  # left out if false or empty


@dataclass(frozen=True)
class Week:
    monday: date
    entries: History = field(default_factory=dict)
    change: int = 0  # the number of the account's change that wrote it


@dataclass(frozen=True)
class Histories:
    client: "DynamoDBClient"
    table: str
    accounts: Accounts

    def load(
        self, accounts: Collection[Account], mondays: Collection[date]
    ) -> dict[str, list[Week]]:
        """Those weeks of each account, by its id. One never written is left out."""
        keys = [_key(each, monday) for each in accounts for monday in mondays]
        weeks: dict[str, list[Week]] = {account.id: [] for account in accounts}
        for item in dynamo.read_all(self.client, self.table, keys):
            damaged = Week(_monday(item), change=_DAMAGED)
            weeks[item["account"]["S"]].append(next(dynamo.readable([item], _from_item), damaged))
        return weeks

    @dynamo.passing_faults()
    def page(self, account: Account, after: date, count: int) -> tuple[list[Week], date | None]:
        """The weeks that follow one, oldest first, and where to go on from if there may be more."""
        reply = self.client.query(
            TableName=self.table,
            KeyConditionExpression="account = :account AND #week BETWEEN :after AND :end",
            ExpressionAttributeNames={"#week": "week"},
            ExpressionAttributeValues={
                ":account": {"S": account.id},
                # ~ sorts after any date, so this leaves out that week and every other copy.
                ":after": {"S": f"{_prefix(account.sync.copy)}{after}~"},
                ":end": {"S": f"{_prefix(account.sync.copy)}~"},
            },
            ConsistentRead=True,
            Limit=count,
        )
        weeks = list(dynamo.readable(reply["Items"], _from_item))
        return weeks, _monday(reply["LastEvaluatedKey"]) if "LastEvaluatedKey" in reply else None

    def save(self, account: Account, weeks: list[Week]) -> bool:
        """Write over these weeks. False if the history has changed since the account was read."""
        sync = account.sync.after([week.monday for week in weeks])
        numbered = enumerate(weeks, account.sync.changes + 1)
        puts = [self._putting(account, week, change) for change, week in numbered]
        return dynamo.transact(self.client, [self.accounts.syncing(account, sync), *puts])

    def erase(self, account: Account) -> None:
        """The old copy is out of reach after the first write. The rest removes its items."""
        self.accounts.begin_history_copy(account)
        self._remove_before(account, account.sync.copy + 1)

    def finish_erasing(self, account: Account) -> None:
        """Complete an erasure that was cut short, if there is one."""
        if account.sync.erasing:
            self._remove_before(account, account.sync.copy)

    def _remove_before(self, account: Account, copy: int) -> None:
        dynamo.delete_all(self.client, self.table, self._keys_before(account, copy))
        self.accounts.end_erasing(account, copy)

    def _keys_before(self, account: Account, copy: int) -> Iterator[Mapping[str, Any]]:
        pages = self.client.get_paginator("query").paginate(
            TableName=self.table,
            KeyConditionExpression="account = :account AND #week < :copy",
            ProjectionExpression="account, #week",
            ExpressionAttributeNames={"#week": "week"},
            ExpressionAttributeValues={
                ":account": {"S": account.id},
                ":copy": {"S": _prefix(copy)},
            },
            ConsistentRead=True,
        )
        for page in pages:
            yield from page["Items"]

    def _putting(self, account: Account, week: Week, change: int) -> "TransactWriteItemTypeDef":
        stored: dict[Section, dict[str, Entry]] = {}
        for (section, day), entry in sorted(week.entries.items()):
            stored.setdefault(section, {})[day.isoformat()] = _stored(section, entry)
        put: Any = {
            "TableName": self.table,
            "Item": _key(account, week.monday)
            | {
                "format": {"N": str(FORMAT)},
                "change": {"N": str(change)},
                "entries": {"S": json.dumps(stored, separators=(",", ":"))},
            },
        }
        # The account's read and the week's can fall either side of a transaction that is landing.
        if week.change != _DAMAGED:
            put["ConditionExpression"] = "attribute_not_exists(#change) OR #change = :read"
            put["ExpressionAttributeNames"] = {"#change": "change"}
            put["ExpressionAttributeValues"] = {":read": {"N": str(week.change)}}
        return {"Put": put}


def _prefix(copy: int) -> str:
    return f"{copy:09}#"


def _key(account: Account, monday: date) -> dict[str, Any]:
    return {"account": {"S": account.id}, "week": {"S": f"{_prefix(account.sync.copy)}{monday}"}}


def _monday(item: Mapping[str, Any]) -> date:
    return date.fromisoformat(item["week"]["S"].partition("#")[2])


def _stored(section: Section, entry: Entry) -> dict[str, Any]:
    optional = {name: entry[name] for name in _OPTIONAL_FIELDS if entry.get(name)}
    return {name: entry[name] for name in _FIELDS[section]} | optional


def _from_item(item: Mapping[str, Any]) -> Week:
    entries: History = {}
    for section, dated in json.loads(item["entries"]["S"]).items():
        for text, stored in dated.items():
            day, entry = date.fromisoformat(text), _stored(section, stored)
            if section == "chain":
                board = chain.board_on(day)
                entry = {"tiles": list(board.tiles), "target": board.target} | entry
            entries[section, day] = entry
    return Week(_monday(item), entries, int(item["change"]["N"]))
