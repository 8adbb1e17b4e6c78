"""Home, from a newcomer's first look to sharing both results, and the controls on Stats."""

from datetime import time

import pytest
from icalendar import Calendar
from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.browser.pages import SMALL_PHONE, TODAY, best_route, centre
from tests.browser.stored import fill, won_chain, won_ladder

ONE_ANSWER = {"tiles": [9] * 4 + [1] * 12, "target": 36}  # so a win is a clean sweep


def test_home_shows_the_puzzles_the_week_and_the_streaks_and_shares_both_results(new_device):
    permissions = ["clipboard-read", "clipboard-write"]
    device = new_device(
        viewport=SMALL_PHONE, timezone_id="America/New_York", permissions=permissions
    )
    page = device.new_page()
    chain, ladder = (page.get_by_role("region", name=name) for name in ["Sum Chain", "Word Ladder"])
    share = page.get_by_role("button", name="Share today’s results")
    page.goto("/")
    expect(ladder.get_by_text("one letter at a time")).to_be_visible()
    expect(ladder).to_contain_text(f"{best_route()[0]} to FEET")
    expect(ladder.get_by_role("link", name="Play Word Ladder")).to_be_in_viewport(ratio=1)

    fill(page, {f"chain:2027-02-{day}": won_chain() for day in (25, 26, 27)})
    fill(page, {f"chain:{TODAY}": won_chain(**ONE_ANSWER)})
    page.goto("/")
    expect(chain).to_contain_text("1 day streak")
    assert chain.aria_snapshot().count("1-day streak") == 1
    expect(chain.get_by_role("listitem")).to_contain_text(["Monday: Solved in 0:09, clean sweep"])
    expect(chain).to_contain_text("3-day streak ended on Sunday 28 February at 7:00 PM your time")
    expect(share).to_be_hidden()
    assert_accessible(page)

    fill(page, {f"ladder:{TODAY}": won_ladder(TODAY)})
    page.goto("/")
    expect(ladder).to_contain_text("Perfect!")
    expect(chain).not_to_contain_text("streak ended")
    share.click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    text = page.evaluate("navigator.clipboard.readText()")
    assert "Sum Chain" in text
    assert "Word Ladder" in text
    assert text.endswith(f"\n{page.url}")
    assert not any(word in text for word in best_route()[1:-1])

    page.clock.fast_forward("12:00:05")
    expect(chain.get_by_role("link", name="Play Sum Chain")).to_be_visible()
    expect(share).to_be_hidden()


@pytest.mark.full
def test_stats_show_sweeps_and_the_trend_and_make_a_reminder(page):
    fill(page, {"chain:2027-02-27": won_chain(**ONE_ANSWER), "chain:2027-02-28": won_chain()})
    page.goto("/stats/")
    expect(page.locator("div:has(> dt:text-is('Clean sweeps')) > dd")).to_have_text("1")
    trend = page.get_by_role("list", name="Wins each week")
    expect(trend).to_contain_text("Week of 22 February 2027: 2 wins, clean sweeps: 1")

    page.get_by_label("Every day at").fill("21:15")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Add to calendar").click()
    [event] = Calendar.from_ical(saved.value.path().read_bytes()).walk("VEVENT")
    assert event.start.time() == time(21, 15)

    page.get_by_role("button", name="Ask this browser to keep it").click()
    expect(page.locator("#backup-status")).to_contain_text("This browser")
    assert_accessible(page)


@pytest.mark.full
def test_a_double_tap_does_not_press_what_took_the_buttons_place(page):
    page.goto("/stats/")
    opener = page.get_by_role("button", name="Copy as text")
    opener.evaluate("""(button) => {
      window.presses = [];
      const swap = (name) => Object.assign(button.cloneNode(), {
        textContent: name,
        onclick: ({ target }) => { presses.push(name); target.replaceWith(swap(name + "+")); },
      });
      button.replaceWith(swap("Next"));
    }""")
    control = page.get_by_role("button", name="Next")
    control.scroll_into_view_if_needed()
    page.mouse.dblclick(**centre(control))
    assert page.evaluate("presses") == ["Next"]
    control.click()
    assert page.evaluate("presses") == ["Next", "Next+"]
