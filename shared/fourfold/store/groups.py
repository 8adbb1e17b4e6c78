"""Groups: one item for each, with its members. Each member's account lists the group too."""

import secrets
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from fourfold.engine.groups import Group, Member
from fourfold.store import dynamo
from fourfold.store.accounts import Account, Accounts

if TYPE_CHECKING:
    from types_boto3_dynamodb import DynamoDBClient
    from types_boto3_dynamodb.type_defs import TransactWriteItemTypeDef

FORMAT = 1


@dataclass(frozen=True)
class Groups:
    """A write returns False if the group has changed since it was read, and then does nothing."""

    client: "DynamoDBClient"
    table: str
    accounts: Accounts

    @dynamo.passing_faults()
    def load(self, id: str) -> Group | None:
        reply = self.client.get_item(TableName=self.table, Key=_key(id), ConsistentRead=True)
        return _from_item(reply["Item"]) if "Item" in reply else None

    def of(self, account: Account) -> list[Group]:
        """The account's groups, by name."""
        items = dynamo.read_all(self.client, self.table, list(map(_key, sorted(account.groups))))
        groups = [
            each for each in dynamo.readable(items, _from_item) if each.member_for(account.id)
        ]
        return sorted(groups, key=lambda group: (group.name.casefold(), group.id))

    def every(self) -> Iterator[Group]:
        return dynamo.readable(dynamo.scan(self.client, self.table), _from_item)

    def accounts_of(self, members: Collection[Member]) -> dict[str, Account]:
        """The members' accounts, by id."""
        accounts = self.accounts.load_all({member.identity for member in members})
        ids = {member.account_id for member in members}
        return {account.id: account for account in accounts if account.id in ids}

    def save(
        self, group: Group, *, joining: Account | None = None, leaving: Collection[Account] = ()
    ) -> bool:
        """One transaction with the accounts that come or go. A group with no members is removed."""
        writes = [
            self._writing(group),
            *(self.accounts.leaving(each, group.id) for each in leaving),
        ]
        if joining:
            writes.append(self.accounts.joining(joining, group.id))
        return dynamo.transact(self.client, writes)

    def close(self, group: Group) -> bool:
        leaving = self.accounts_of(group.members).values()
        return self.save(replace(group, members=()), leaving=leaving)

    def leave_all(self, account: Account) -> None:
        """Safe to repeat."""
        for id in sorted(account.groups):
            self._leave(account, id)

    def drop_stale(self, account: Account) -> None:
        """Unlist the groups that lack the account, as a backup of a busy site can have."""
        for id in sorted(account.groups - {group.id for group in self.of(account)}):
            group = self.load(id) or Group(id, name="", secret="")
            if not group.member_for(account.id):
                self.save(group, leaving=[account])

    def _leave(self, account: Account, id: str) -> None:
        """Also unlists a stale group."""
        for _ in dynamo.tries():
            group = self.load(id) or Group(id, name="", secret="")
            member = group.member_for(account.id)
            if self.save(group.left_by(member) if member else group, leaving=[account]):
                return
            latest = self.accounts.load(account.identity)
            if latest is None or latest.id != account.id or id not in latest.groups:
                return
        raise dynamo.Unavailable("the group keeps changing")

    def _writing(self, group: Group) -> "TransactWriteItemTypeDef":
        write: Any = {"TableName": self.table, "ConditionExpression": "attribute_not_exists(id)"}
        if group.version:
            write["ConditionExpression"] = "version = :read"
            write["ExpressionAttributeValues"] = {":read": {"S": group.version}}
        if group.members:
            return {"Put": write | {"Item": _to_item(group)}}
        return {"Delete": write | {"Key": _key(group.id)}}


def _key(id: str) -> dict[str, Any]:
    return {"id": {"S": id}}


def _to_item(group: Group) -> dict[str, Any]:
    members = [f"{each.id}:{each.account_id}:{each.identity}" for each in group.members]
    return _key(group.id) | {
        "format": {"N": str(FORMAT)},
        "name": {"S": group.name},
        "secret": {"S": group.secret},
        "members": {"S": " ".join(members)},
        "removed": {"S": " ".join(group.removed)},
        # Random, since a closed group's id can be used again and a count would repeat.
        "version": {"S": secrets.token_hex(8)},
    }


def _from_item(item: Mapping[str, Any]) -> Group:
    return Group(
        id=item["id"]["S"],
        name=item["name"]["S"],
        secret=item["secret"]["S"],
        members=tuple(Member(*each.split(":")) for each in item["members"]["S"].split()),
        removed=tuple(item["removed"]["S"].split()),
        version=item["version"]["S"],
    )
