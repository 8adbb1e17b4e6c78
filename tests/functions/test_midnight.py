import pytest

from tests.support.dynamo import saved_rounds
from tests.support.player import action

LAST_MOMENT = "2027-03-01T23:59:59.999999Z"
MIDNIGHT = "2027-03-02T00:00:00Z"


def test_a_round_open_at_235959_is_closed_at_midnight_and_nothing_reaches_the_new_day(player):
    player.now = LAST_MOMENT
    assert player.walk("TEES", "FEES").body["now"] == "2027-03-01T23:59:59Z"
    before = saved_rounds()

    player.now = MIDNIGHT
    assert player.walk("FEET").problem == (409, "day_closed")
    assert saved_rounds() == before
    new = player.today().body
    assert (new["date"], new["number"]) == ("2027-03-02", 426)
    assert (new["steps"], new["revision"]) == (0, 0)


def test_a_repeat_is_recognised_after_midnight(player):
    player.now = LAST_MOMENT
    player.walk("TEES", "FEES")
    request = action("move", "FEET", revision=2)
    solved = player.send(request).body

    player.now = MIDNIGHT
    assert player.send(request).body == solved | {"now": MIDNIGHT}


@pytest.mark.parametrize("day", ["2027-02-28", "2027-03-02", "0001-01-01", "9999-12-31"])
def test_only_today_can_be_played(player, day):
    assert player.send(action("hint"), day).problem == (409, "day_closed")
    assert saved_rounds() == []


def test_there_is_no_puzzle_before_2026(player):
    player.now = "2025-12-31T23:59:59Z"
    assert player.today().problem == (404, "not_found")
    assert player.send(action("hint"), "2025-12-31").problem == (404, "not_found")
