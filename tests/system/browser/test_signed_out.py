"""A form that is sent after its sender has signed out in another tab."""

import pytest
from playwright.sync_api import expect

from tests.support.club_night import Night
from tests.system.browser.thumb import signed_in

PASSWORD = "warpstone token"


@pytest.fixture
def ann(transactional_db):
    ann = Night().ann
    ann.member.user.set_password(PASSWORD)
    ann.member.user.save()
    return ann


def sign_in(page):
    page.get_by_label("Username").fill("ann")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()


@pytest.mark.parametrize("scripts", [True, False])
def test_signing_in_leads_back_to_the_page_that_the_button_was_on(phone, live_server, ann, scripts):
    page = signed_in(phone(java_script_enabled=scripts), ann.member.user, live_server).page
    page.goto(ann.url("manage-warband", ann.warband.uuid))
    page.context.clear_cookies(name="sessionid")
    page.get_by_text("Retire The Halberds").click()
    page.get_by_role("button", name="Retire for good").click()
    expect(page.get_by_role("status")).to_contain_text("You were signed out, so that was not saved")
    sign_in(page)
    expect(page.locator("h1")).to_have_text("Manage the warband")
    assert ann.sheet.roster.status == "active"


def test_what_was_typed_is_kept_and_can_be_sent_after_signing_in(phone, live_server, ann):
    page = signed_in(phone(), ann.member.user, live_server).page
    page.goto(ann.url("manage-warband", ann.warband.uuid))
    page.get_by_label("Notes").fill("Owes Bob a drink.")
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("You were signed out")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Sign in").click()
    sign_in(opened.value)
    expect(opened.value.get_by_role("link", name="Ostermark").first).to_be_visible()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("h1")).to_have_text("The Halberds")
    assert ann.sheet.roster.notes == "Owes Bob a drink."
