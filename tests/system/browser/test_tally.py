"""The battle's page says “Saved” only on the server's word, and shows what the other phone enters."""

import pytest
from playwright.sync_api import expect

from exploration.models import Tally
from tests.support.club_night import Night, down
from tests.system.browser.thumb import signed_in


@pytest.fixture
def night(transactional_db):
    night = Night()
    night.ann.meet(night.bob)
    return night


@pytest.fixture
def at_the_table(phone, live_server):
    def open_side(player, **options):
        thumb = signed_in(phone(**options), player.member.user, live_server)
        thumb.page.goto(player.url("side", player.side.uuid))
        return thumb

    return open_side


def status(thumb):
    return thumb.page.locator("[data-saved]")


def test_an_open_page_shows_the_other_sides_taps_and_then_their_result(night, at_the_table):
    ann, bob = at_the_table(night.ann), at_the_table(night.bob)
    ann.down("The Cult", "Nail", by="Kurt")
    expect(status(ann)).to_have_text("Saved ✓")
    expect(bob.page.get_by_role("group", name="Who downed Nail?").get_by_role("radio", name="Kurt")).to_be_checked()
    ann.page.get_by_label("Won").check()
    ann.press("Start the post-battle")
    expect(bob.page.locator("h1")).to_have_text("The Halberds beat The Cult")


def test_taps_made_while_signed_out_are_not_called_saved_and_are_saved_after_signing_in(
    night, at_the_table, live_server
):
    ann = at_the_table(night.ann, allow_errors=True)
    ann.page.context.clear_cookies(name="sessionid")
    ann.down("The Halberds", "Mara")
    expect(ann.page.get_by_role("alert").filter(has_text="You are signed out")).to_be_visible()
    expect(status(ann)).to_have_text("1 waiting")
    assert not Tally.objects.exclude(marks={}).exists()
    signed_in(ann.page, night.ann.member.user, live_server)
    expect(status(ann)).to_have_text("Saved ✓")
    assert Tally.objects.get().marks == down(night.ann["Mara"])


def test_a_tap_after_the_battle_is_called_off_says_so(night, at_the_table):
    ann = at_the_table(night.ann, allow_errors=True)
    night.bob.post(night.bob.url("call-off", night.bob.side.battle.uuid))
    ann.down("The Halberds", "Mara")
    expect(ann.page.get_by_role("alert").filter(has_text="called off")).to_be_visible()
    expect(status(ann)).to_have_text("1 waiting")


def test_taps_made_with_no_signal_wait_for_it(night, at_the_table):
    ann = at_the_table(night.ann, allow_errors=True)
    ann.page.context.set_offline(True)
    ann.down("The Halberds", "Mara")
    ann.down("The Halberds", "Kurt")
    expect(status(ann)).to_have_text("2 waiting")
    ann.page.get_by_label("Won", exact=True).check()
    ann.page.get_by_role("button", name="Start the post-battle").tap()
    expect(ann.page.get_by_role("alert").filter(has_text="needs the server")).to_be_visible()
    ann.page.context.set_offline(False)
    expect(status(ann)).to_have_text("Saved ✓")
    assert Tally.objects.get().marks.items() > (down(night.ann["Mara"]) | down(night.ann["Kurt"])).items()


def test_taps_that_were_never_sent_are_brought_up_on_other_pages(night, at_the_table):
    ann = at_the_table(night.ann, allow_errors=True)
    ann.page.route("**/tally/", lambda route: route.abort())
    ann.down("The Halberds", "Mara")
    expect(status(ann)).to_have_text("1 waiting")
    ann.page.goto(night.ann.warband.get_absolute_url())
    ann.page.unroute("**/tally/")
    ann.page.get_by_role("link", name="still on this phone").tap()
    expect(status(ann)).to_have_text("Saved ✓")
    assert Tally.objects.get().marks == down(night.ann["Mara"])
