"""A finished ladder's map, its crowd, and a friend's route. tests/js/map.test.js has the logic."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.access import assert_accessible, assert_fits
from tests.browser.ladder_page import Ladder
from tests.browser.pages import SMALL_PHONE, TODAY, best_route, places
from tests.browser.stored import fill
from tests.support.crowd import round_records, send_batch

ROUTE = best_route()
LONGER = [*ROUTE[:2], *ROUTE]


def words_in(locator):
    return locator.locator("[data-word]").evaluate_all(
        "all => all.map((each) => each.dataset.word)"
    )


def shared_link(game):
    game.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    expect(game.page.get_by_test_id("map")).to_be_visible()
    game.button("Share").click()
    expect(game.button("Copied")).to_be_visible()
    return game.page.evaluate("navigator.clipboard.readText()").split()[-1]


def test_a_friend_sees_the_score_then_both_routes_among_the_crowd(daily, site, new_device):
    send_batch(site, round_records("early", ROUTE))
    daily.solve()
    expect(daily.result).to_contain_text("2 players took this very route.")
    link = shared_link(daily)

    friend = Ladder(new_device().new_page()).open(f"{link}).")
    page = friend.page
    expect(friend.notices).to_contain_text(f"Your friend reached FEET in {len(ROUTE) - 1} steps")
    page.reload()
    expect(friend.notices).to_contain_text("Finish to see their route")
    assert ROUTE[1] not in page.content()
    assert not [each.url for each in page.requests() if re.search("crowd|review", each.url)]

    friend.enter(LONGER[1])
    expect(friend.notices).to_have_count(0)
    friend.enter(*LONGER[2:])
    expect(friend.result).to_contain_text("3 players finished")
    expect(friend.result).to_contain_text(f"{ROUTE[0]} led further away")
    assert words_in(page.get_by_test_id("friend-route")) == ROUTE
    expect(page.get_by_test_id("map").locator("path.crowd")).to_have_count(len(ROUTE) - 1)
    expect(friend.notices).to_have_count(0)
    page.get_by_text("Step by step").click()
    assert_accessible(page)
    foot = page.get_by_test_id("map").get_by_role("button", name="FEET")
    foot.press("Enter")
    expect(friend.dialog).to_contain_text("FOOT")
    page.keyboard.press("Escape")
    expect(foot).to_be_focused()


def test_a_link_that_may_be_the_players_own_is_not_called_a_friends(daily, new_device):
    daily.solve()
    link = shared_link(daily)
    own = Ladder(daily.page.context.new_page()).open(link)
    expect(own.result).to_contain_text(
        "The link\N{RIGHT SINGLE QUOTATION MARK}s sender reached FEET"
    )
    expect(own.result).not_to_contain_text("Your friend")

    friend = Ladder(new_device().new_page()).open(link)
    expect(friend.notices).to_contain_text("Your friend")
    friend.solve()
    friend.open("/").open(link)
    expect(friend.result).to_contain_text(re.compile("Your friend .* by the same route as yours"))


@pytest.mark.full
def test_a_link_that_comes_late_or_damaged_does_the_natural_thing(daily, site, new_device):
    daily.solve()
    link = shared_link(daily)
    site.clock.set("2027-03-03T09:00:00Z")
    page = new_device().new_page()

    friend = Ladder(page).open(link[:-3])
    expect(friend.notices).to_contain_text("could not be read")
    expect(friend.button("Hint")).to_be_enabled()
    page.evaluate("link => { location.href = link }", link)
    page.wait_for_url(f"**/archive/ladder/?date={TODAY}")
    friend.reveal()
    expect(page.get_by_test_id("friend-route")).to_be_visible()
    expect(friend.result).to_contain_text("1 player finished")

    daily.page.clock.set_system_time("2027-03-03T09:00:00Z")
    fill(daily.page, {f"friend:{ROUTE[0]}": json.dumps({"v": 1, "route": LONGER, "hints": 0})})
    daily.page.goto(link, wait_until="commit")
    daily.page.wait_for_url(f"**/archive/ladder/?date={TODAY}")
    expect(daily.page.get_by_test_id("friend-route").locator("> *")).to_have_text(LONGER)


@pytest.mark.full
def test_the_map_fits_a_small_phone_for_one_step_or_200_and_needs_no_server(new_device):
    page = new_device(viewport=SMALL_PHONE).new_page()
    page.route("**/api/**", lambda route: route.abort())
    for route in [["FEES", "FEET"], [*["TOES", "TEES"] * 99, "BEES", "FEES", "FEET"]]:
        round = {"v": 1, "edition": 1, "route": route, "hinted": [], "status": "solved"}
        fill(page, {"ladder:practice": json.dumps(round)})
        page.goto("/ladder/practice/")
        expect(page.get_by_test_id("map")).to_be_visible()
        assert set(route) <= set(words_in(page.get_by_test_id("map")))
        assert_fits(page)

    Ladder(page).open("/archive/ladder/?date=2027-02-01").reveal()
    expect(page.get_by_test_id("map")).to_be_visible()
    expect(page.get_by_test_id("result")).to_contain_text("can’t be reached")


@pytest.mark.full
def test_a_step_back_is_drawn_beside_the_step_that_it_undoes(daily):
    daily.enter(*LONGER[1:])
    lines = daily.page.get_by_test_id("map").locator("path.own")
    expect(lines.nth(1)).to_contain_class("further")
    down, back = places(daily.page, ".map path.own")[:2]
    assert down["x"] - back["x"] > 4
