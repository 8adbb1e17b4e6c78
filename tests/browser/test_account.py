"""The account's page, and browsers that two people share."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.browser.chain_page import Chain
from tests.browser.ladder_page import Ladder
from tests.browser.pages import SMALL_PHONE, TODAY
from tests.browser.signin import Account, answer_provider, end_session, sign_in, switch_unseen
from tests.browser.stored import stored
from tests.support.dynamo import items

DAY = str(TODAY)


def label_of(page):
    """What pages call the signed-in account while it has no nickname."""
    return f"Signed in as account {page.request.get('/api/account').json()['id'][:4]}"


@pytest.mark.full
def test_two_people_in_one_browser(page):
    daily = Ladder(page).open_daily()
    daily.solve()
    daily.wait_until_saved()
    account = Account(page).open().sign_in("Ada").keep_history()
    account.sign_out()
    expect(account.status).to_have_text("You are signed out.")

    account.sign_in("Bo")
    expect(page.get_by_text("That is why today’s Word Ladder was already started")).to_be_visible()
    expect(page.get_by_text("would include the 1 result already here")).to_be_visible()
    daily.open_daily()
    expect(page.get_by_text("this round may be theirs")).to_be_visible()
    daily.button("Join the leaderboard").click()
    expect(daily.dialog).to_contain_text("Is this your solve?")
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(daily.dialog).to_be_hidden()
    daily.button("Join the leaderboard").click()
    daily.dialog.get_by_role("link", name="No, start as a new player").click()

    account.button("Start as a new player").click()
    expect(account.dialog).to_contain_text("the chance to publish today’s ladder")
    expect(account.dialog).to_contain_text("though another account may have a copy")
    account.button("Clear it and start").click()
    expect(account.status).to_contain_text("today’s puzzles are yours to play")
    assert account.keep_history().kept() == {}
    daily.open_daily()
    assert daily.on_server()["revision"] == 0
    expect(daily.result).to_be_hidden()


def test_a_stale_tab_changes_nothing_of_another_account(page):
    account = Account(page).open().sign_in("Ada").name("Ada")
    expect(page.locator("#account-link")).to_have_text("A")
    account.button("Delete account").click()
    expect(account.dialog).to_contain_text("Signed in as Ada")
    switch_unseen(page, "Bo")
    account.button("Yes, delete").click()
    expect(account.status).to_contain_text("Another account has signed in")
    expect(account.who).to_have_text(label_of(page))
    assert len(items("AccountsTable")) == 2

    account.button("Delete account").click()
    end_session(page)
    account.button("Yes, delete").click()
    expect(account.status).to_have_text("You were signed out, so nothing was changed.")
    account.sign_in("Bo").button("Delete account").click()
    account.button("Yes, delete").click()
    expect(account.status).to_contain_text("Your account is deleted.")
    assert len(items("AccountsTable")) == 1


@pytest.mark.full
def test_signing_out_can_clear_the_browser_and_warns_first(page):
    Chain(page).open().win()
    daily = Ladder(page).open_daily()
    daily.solve()
    daily.wait_until_saved()
    other = Ladder(page.context.new_page()).open_daily()
    account = Account(page).open().sign_in("Ada").name("Ada")
    account.sign_out(clear=True)
    expect(account.dialog.get_by_role("listitem")).to_have_text(
        ["2 results kept here, where syncing is off", "the chance to publish today’s ladder"]
    )
    account.button("Cancel").click()
    account.keep_history().sign_out(clear=True)
    expect(account.dialog.get_by_role("listitem")).to_have_count(1)
    account.button("Clear it and sign out").click()
    expect(account.status).to_have_text("You are signed out, and this browser is cleared.")
    expect(other.result).to_be_hidden()
    expect(page.locator("#account-link")).to_have_accessible_name("Account")
    assert set(stored(page)) <= {"clock:server"}
    assert daily.on_server()["revision"] == 0
    assert account.sign_in("Ada").kept() == {"chain": [DAY], "ladder": [DAY]}
    expect(page.get_by_text("Whose history is this?")).to_be_hidden()


@pytest.mark.full
def test_every_state_is_accessible_on_a_small_phone(new_device):
    page = new_device(viewport=SMALL_PHONE).new_page()
    Chain(page).open().win()
    account = Account(page).open()
    expect(page.get_by_role("link", name="Sign in with Google")).to_be_visible()
    assert_accessible(page)
    account.sign_in("Ada")
    page.get_by_label("Nickname").fill("spam.com")
    account.button("Save").click()
    expect(page.locator("#fault")).to_contain_text("address")
    assert_accessible(page)
    account.name("W" * 20).button("No thanks").click()
    expect(page.get_by_text("keeps its history to itself")).to_be_visible()
    assert_accessible(page)
    account.sign_out(clear=True)
    expect(account.dialog).to_contain_text("It would lose")
    assert_accessible(page)
    account.button("Cancel").click()
    for opener in ("Delete account", "Sign out"):
        account.button(opener).click()
        assert_accessible(page)
        account.button("Cancel").click()
    account.sign_out()
    account.sign_in("Bo")
    assert_accessible(page)
    account.button("That was me").click()
    expect(page.get_by_text("Whose history is this?")).to_be_hidden()

    page.route("**/api/**", lambda route: route.abort())
    account.open()
    expect(page.get_by_text("Your account needs the server")).to_be_visible()
    expect(account.who).to_be_visible()
    assert_accessible(page)


@pytest.mark.full
def test_a_sign_in_that_is_repeated_with_back_ends_where_it_began(page, site):
    page.goto("/leaderboard/?date=2027-02-27")
    sign_in(page, "Ada")
    expect(page.locator("#account-status")).to_contain_text("Signed in as account")
    label = label_of(page)
    page.go_back()
    answer_provider(page, "Ada")
    expect(page).to_have_url(f"{site.url}/leaderboard/?date=2027-02-27")
    expect(page.locator("#account-status")).to_contain_text(label)
    expect(page.locator("#notices > div")).to_have_text(
        [re.compile(f"^{label}. Keep your history")]
    )


@pytest.mark.full
def test_inside_an_app_the_page_says_how_to_go_on(new_device, site):
    page = new_device(user_agent="Mozilla/5.0 (iPhone) Mobile/15E148 Instagram 300.0").new_page()
    Account(page).open()
    expect(page.get_by_label("Link to this page")).to_have_value(f"{site.url}/account/")
    expect(page.get_by_role("link", name="Sign in with Google")).to_have_count(0)
    assert_accessible(page)


@pytest.mark.full
def test_a_round_that_the_next_account_plays_itself_is_not_doubted(page):
    Chain(page).open().win()
    account = Account(page).open().sign_in("Ada")
    account.sign_out()
    account.sign_in("Bo")
    expect(page.get_by_text("That is why today’s Sum Chain was already started")).to_be_visible()
    daily = Ladder(page).open_daily()
    daily.solve()
    daily.button("Join the leaderboard").click()
    expect(page.get_by_label("Nickname")).to_be_visible()

    # Ada's chain is still here, so a yes sends nothing yet.
    daily.button("Cancel").click()
    account.button("Yes").click()
    expect(page.get_by_text("Whose history is this?")).to_be_visible()
    assert account.kept() == {}


@pytest.mark.full
def test_an_open_game_hears_that_its_round_may_be_the_last_accounts(page):
    account = Account(page).open().sign_in("Ash")
    ladder = Ladder(page.context.new_page()).open_daily()
    ladder.solve()
    account.sign_out()
    account.sign_in("Birch")
    warning = ladder.notices.filter(has_text="this round may be theirs")
    expect(warning).to_be_visible()
    account.button("That was me").click()
    expect(warning).to_have_count(0)
