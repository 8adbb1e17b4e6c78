"""Making, joining and running a group.

Each change reads, checks, and writes on condition that nothing has moved. If something has, it
goes round again, and the checks say what.
"""

import re
from dataclasses import replace
from secrets import compare_digest
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field

from fourfold.engine import nicknames
from fourfold.engine.groups import MAX_GROUPS, MAX_MEMBERS, Group, Member, new_secret
from fourfold.store.accounts import Account
from fourfold.store.dynamo import tries
from fourfold.store.groups import Groups
from fourfold.web import problems, visitor

NO_GROUP = "There is no such group. It may have been closed, or you may no longer be in it."
NO_LINK = "This invitation no longer works. Its link was replaced, or the group was closed."
CUT_LINK = "This invitation is incomplete. Copy the whole link, or ask for it again."
REMOVED = "You were removed from this group, so this link no longer lets you in."

_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_INVITE = re.compile(r"([0-9a-f]{32})([0-9a-f]{32})")  # the group's id, and its secret


class NameRequest(BaseModel):
    model_config = ConfigDict(strict=True)

    name: str


class NewGroupRequest(NameRequest):
    id: UUID = Field(description="Made by the client, and kept when the request is sent again.")


class InviteRequest(BaseModel):
    model_config = ConfigDict(strict=True)

    invite: str


class GroupName(BaseModel):
    id: str
    name: str


class GroupsReply(BaseModel):
    groups: list[GroupName]


class GroupReply(GroupName):
    invite: str = Field(description="The token of the link, /groups/#join=TOKEN.")
    size: int
    maker: bool = Field(description="Whether the player is the maker.")


class PreviewReply(BaseModel):
    name: str
    size: int
    full: bool
    id: str | None = Field(description="Null unless the player is a member already.")


def describe(group: Group, account: Account) -> GroupReply:
    return GroupReply(
        id=group.id,
        name=group.name,
        invite=UUID(group.id).hex + group.secret,
        size=len(group.members),
        maker=group.maker.account_id == account.id,
    )


def open_as_member(groups: Groups, account: Account, id: str) -> tuple[Group, Member]:
    """To anyone else, the group does not exist."""
    group = groups.load(id.lower()) if _ID.fullmatch(id.lower()) else None
    member = group.member_for(account.id) if group else None
    if group is None or member is None:
        raise problems.NotFound(NO_GROUP)
    return group, member


def create(groups: Groups, account: Account, request: NewGroupRequest) -> tuple[Group, bool]:
    """The group, and whether this request made it."""
    id, secret = str(request.id), new_secret()
    for _ in tries():
        if group := groups.load(id):
            if not group.member_for(account.id):
                raise problems.NotFound(NO_GROUP)
            return group, group.secret == secret
        _check_can_join(groups, account, id)
        group = Group(id, _name(request.name), secret).joined_by(account.id, account.identity)
        if groups.save(group, joining=account):
            return group, True
        account = visitor.reload(groups.accounts, account)
    raise problems.TryAgain


def preview(groups: Groups, account: Account | None, invite: str) -> PreviewReply:
    group = _open_by_link(groups, account, invite)
    size = len(group.members)
    id = group.id if account and _has_joined(group, account) else None
    return PreviewReply(name=group.name, size=size, full=size >= MAX_MEMBERS, id=id)


def join(groups: Groups, account: Account, invite: str) -> Group:
    for _ in tries():
        group = _open_by_link(groups, account, invite)
        if _has_joined(group, account):
            return group
        _check_can_join(groups, account, group.id)
        if not group.member_for(account.id):
            if len(group.members) >= MAX_MEMBERS:
                raise problems.GroupFull
            group = group.joined_by(account.id, account.identity)
        if groups.save(group, joining=account):
            return group
        account = visitor.reload(groups.accounts, account)
    raise problems.TryAgain


def rename(groups: Groups, account: Account, id: str, text: str) -> Group:
    for _ in tries():
        group = _open_as_maker(groups, account, id)
        if account.barred:
            raise problems.AccountBarred
        group = replace(group, name=_name(text))
        if groups.save(group):
            return group
    raise problems.TryAgain


def replace_link(groups: Groups, account: Account, id: str) -> Group:
    for _ in tries():
        group = _open_as_maker(groups, account, id).with_new_link()
        if groups.save(group):
            return group
    raise problems.TryAgain


def close(groups: Groups, account: Account, id: str) -> None:
    for _ in tries():
        if groups.close(_open_as_maker(groups, account, id)):
            return
    raise problems.TryAgain


def remove(groups: Groups, account: Account, id: str, member_id: str) -> None:
    """Leave, or as the maker remove someone else."""
    for _ in tries():
        group, own = open_as_member(groups, account, id)
        if member_id == own.id:
            saved = groups.save(group.left_by(own), leaving=[account])
        elif own != group.maker:
            raise problems.MakerOnly
        elif member := next((each for each in group.members if each.id == member_id), None):
            leaving = groups.accounts_of([member]).values()
            saved = groups.save(group.removing(member), leaving=leaving)
        else:
            raise problems.NotFound("That member is no longer in the group.")
        if saved:
            return
    raise problems.TryAgain


def _open_as_maker(groups: Groups, account: Account, id: str) -> Group:
    group, member = open_as_member(groups, account, id)
    if member != group.maker:
        raise problems.MakerOnly
    return group


def _open_by_link(groups: Groups, account: Account | None, invite: str) -> Group:
    parts = _INVITE.fullmatch(invite.strip().lower())
    if parts is None:
        raise problems.NotFound(CUT_LINK)
    group = groups.load(str(UUID(parts[1])))
    if group is None or not compare_digest(group.secret, parts[2]):
        raise problems.NotFound(NO_LINK)
    if account and group.has_removed(account.identity):
        raise problems.NotFound(REMOVED)
    return group


def _has_joined(group: Group, account: Account) -> bool:
    """A backup of a busy site can have one half of this. Joining again adds the other."""
    return group.id in account.groups and group.member_for(account.id) is not None


def _check_can_join(groups: Groups, account: Account, id: str) -> None:
    if account.barred:
        raise problems.AccountBarred
    if account.nickname is None:
        raise problems.NicknameRequired
    if len(account.groups - {id}) >= MAX_GROUPS:
        groups.drop_stale(account)
        if len(visitor.reload(groups.accounts, account).groups - {id}) >= MAX_GROUPS:
            raise problems.TooManyGroups


def _name(text: str) -> str:
    try:
        return nicknames.clean_group_name(text)
    except nicknames.Unacceptable as reason:
        raise problems.BadGroupName(str(reason)) from None
