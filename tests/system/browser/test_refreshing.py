import pytest
from playwright.sync_api import expect

from tests.support.club import browser_of

pytestmark = pytest.mark.django_db(transaction=True)


def open_as(page, member, url, live_server):
    session = browser_of(member.user).cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.goto(url)
    return page


def poll(page):
    """Ask at once, and wait until the page has dealt with the answer or the failure."""
    page.evaluate("""() => new Promise((done) => {
        document.addEventListener("htmx:afterRequest", () => setTimeout(done, 100), { once: true, capture: true });
        document.dispatchEvent(new Event("visibilitychange"));
    })""")


def test_the_overview_refreshes_itself_and_survives_a_bad_connection(ladder, phone, live_server):
    page = open_as(phone(allow_errors=True), ladder.player, ladder.url("campaign"), live_server)
    poll(page)
    expect(page.locator("#live")).to_contain_text("Round 1 needs")
    ladder.next_round(method="swiss")
    poll(page)
    expect(page.locator("#live")).to_contain_text("A v B")
    expect(page.locator("#headline")).to_contain_text("Round 2")
    page.context.set_offline(True)
    poll(page)
    expect(page.locator("#retry")).to_be_hidden()
    page.context.set_offline(False)
    page.context.clear_cookies()
    poll(page)
    expect(page.locator("#live")).to_contain_text("A v B")


def test_an_organisers_phone_has_five_tabs_and_the_score_in_view(ladder, phone, live_server):
    ladder.enter(ladder.rival, "The Most Worshipful Company of Halberdiers of Ostermark")
    page = phone(viewport={"width": 360, "height": 740})
    open_as(page, ladder.organiser, ladder.url("campaign"), live_server)
    assert page.locator(".tabs a:visible").count() == 5
    expect(page.get_by_role("link", name="Settings")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
