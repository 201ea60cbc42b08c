"""Two players play a whole expedition, each on a phone."""

import pytest
from playwright.sync_api import expect

from campaign.ledger.verifying import verify_chain
from rosters.models import Warband
from rosters.store import load_sheet
from tests.support.expeditions import Deeps
from tests.system.browser.thumb import load_dice, signed_in


def caught_up(thumb):
    """The page has heard what the other phone did, so it will not be redrawn under the thumb."""
    for _ in range(5):
        if thumb.page.wait_for_event("request", lambda request: "?seen=" in request.url).response().status == 204:
            return
    pytest.fail("The page always hears of something new")


def test_a_whole_expedition_on_two_phones(phone, live_server, monkeypatch):
    league = Deeps()
    carla, bert = (signed_in(phone(), each.member.user, live_server) for each in (league.join("carla"), league.bert))
    page = carla.page

    page.goto(league.bert.url("my-entrant"))
    page.get_by_label("Name").fill("The Lootas")
    carla.tap(page.get_by_label("Orcs and Goblins"))
    carla.press("Pick the troops")
    expect(page.get_by_role("button", name="Black Orc")).to_contain_text("needs 3 more Core")
    for troop in ("Orc Boy", "Orc Boy", "Orc Boy", "Black Orc"):
        carla.press(troop)
    carla.press("Done")
    carla.press("Muster the team")
    team = Warband.objects.get(entrant__name="The Lootas")
    finder, fighter, unlucky, _ = (member.name for member in load_sheet(league.campaign, team).roster.living)

    carla.press("Start an expedition")
    carla.tap(page.get_by_label("Team Bert"))
    carla.tap(page.get_by_label("Skaven"))
    carla.press("Lay out the table")
    carla.send(page.get_by_role("button", name="Set out"))
    expect(page.locator(".hidden-marker")).to_have_count(20)
    bert.page.goto(league.bert.url("my-entrant"))
    bert.press("To the table")
    bert.send(bert.page.get_by_role("button", name="Set out"))
    caught_up(carla)

    # A valuable object; two Stormvermin with their leader; and a trap that gets through armour.
    load_dice(monkeypatch, 5, 3, 2, 3, 3, 4, 1, 1, 6, 1, 6)
    for number, member in enumerate((finder, fighter, unlucky), 1):
        carla.press(f"Marker {number}, hidden")
        carla.press(member)
        if member == fighter:
            expect(bert.page.get_by_role("link", name="2 × Stormvermin and a Fangleader").first).to_be_visible()
            carla.press("All are out of action")
            carla.press("Nobody")
        carla.press("Back to the table")
    expect(page.locator(".party .gone")).to_contain_text(f"{unlucky} out of action")

    carla.press("Impulse chart")
    carla.press("Add the 10 members")
    carla.send(page.locator("#go [value='4']"))
    expect(page.get_by_role("status")).to_contain_text("Turn 1, impulse 3")
    carla.press("The table")

    carla.press("End the expedition")
    expect(page.get_by_label("The Lootas")).to_be_checked()
    carla.press("End it")
    carla.press("Start the aftermath")
    carla.press("It was carried off")
    carla.throw(4, 5)
    carla.throw(2, 2)
    carla.press(fighter)
    carla.tap(page.get_by_text("Expedition", exact=True))
    carla.press("Disarm Traps")
    carla.press("Nobody: lose the 2 XP")
    expect(page.locator(".summary")).to_contain_text("Now: 52 Rep, 9 gold, 0 XP, 4 members, rating 62.")
    carla.press("Back to the team")
    expect(page.get_by_role("link", name=unlucky)).to_contain_text("Leg wound")

    # The other phone has followed all this without a reload.
    caught_up(bert)
    bert.press("Start the aftermath")
    expect(bert.page.locator(".summary")).to_contain_text("Team Bert lost against The Lootas")
    assert not verify_chain(league.campaign.chain)
