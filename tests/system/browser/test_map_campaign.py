"""Two players on phones, one of them the organiser, play three turns."""

import re

from playwright.sync_api import expect

from campaign.leagues.acting import acting
from campaign.leagues.season.standings import standings
from campaign.ledger.verifying import verify_chain
from events.presenters import surveying
from events.terrain.drawing.shapes import centre
from events.terrain.hexes import Hex
from tests.factories import MemberFactory, OrganiserFactory
from tests.support.club import browser_of
from tests.support.theatre import BLUE_CITY, QUIET, RED_CITY, plains
from tests.system.browser.thumb import Thumb


class General(Thumb):
    def __init__(self, page, member, site):
        super().__init__(page)
        self.map = f"/campaigns/{member.campaign.slug}/map/"
        session = browser_of(member.user).cookies["sessionid"].value
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site}])

    def send(self, target):
        super().send(target)
        # Or the page would reload itself when the turn moves on, perhaps just as the test opens another.
        self.page.evaluate("document.getElementById('turn-watch')?.remove()")

    def found(self, realm, army):
        page = self.page
        page.goto(self.map)
        self.press(re.compile("Found (your|a) realm"))
        page.get_by_label("The realm's name").fill(realm)
        self.press("Found the realm")
        self.press("Raise an army")
        page.get_by_label("The army's name").fill(army)
        page.locator("summary", has_text="Empire").tap()
        page.get_by_role("spinbutton", name="Halberdiers").fill("30")
        expect(page.locator("#reckoning")).to_have_text("180 of 3,000 points")
        self.press("Raise the army")
        self.press("My armies are ready")

    def touch(self, at):
        box = self.page.locator(".map-overlay").bounding_box()
        left, top, width, _ = map(float, self.page.locator(".map-overlay").get_attribute("viewBox").split())
        (x, y), scale = centre(at), box["width"] / width
        self.page.touchscreen.tap(box["x"] + (x - left) * scale, box["y"] + (y - top) * scale)

    def march(self, start, end, costs):
        page = self.page
        page.goto(self.map)
        page.get_by_role("button", name="Show the whole map").tap()
        self.touch(start)
        expect(page.locator(".dock")).to_contain_text("Tap where")
        self.touch(end)
        expect(page.locator(".dock")).to_contain_text(costs)
        self.send(page.get_by_role("button", name="March", exact=True))
        self.press("My orders are ready")

    def run(self, *steps):
        self.page.goto(f"{self.map}desk/")
        for step in steps:
            if step != "Resolve the orders":
                self.page.get_by_text("Choose the next event").tap()
                self.page.locator("select[name=event]").select_option(str(QUIET))
            self.press(step)


def test_two_players_play_three_turns(phone, live_server):
    organiser = OrganiserFactory(user__username="ann", name="Border War", setting="map-campaign")
    campaign = organiser.campaign
    with acting(organiser) as operation:
        surveying.replace_land(operation, plains(), "made a map")
    ann = General(phone(), organiser, live_server.url)
    bob = General(phone(), MemberFactory(campaign=campaign, user__username="bob"), live_server.url)
    ann.found("Red", "Red Host")
    bob.found("Blue", "Blue Host")
    ann.run("Begin turn 1")

    ann.march(RED_CITY, Hex(5, 5), "costs 2 of 4")
    bob.march(BLUE_CITY, Hex(9, 5), "costs 2 of 4")
    assert "Blue Host" not in ann.page.content() and "Red Host" not in bob.page.content()
    ann.run("Resolve the orders", "End the turn")

    ann.march(Hex(5, 5), Hex(7, 5), "costs 2 of 4")
    bob.march(Hex(9, 5), Hex(7, 5), "costs 2 of 4")
    ann.run("Resolve the orders")
    expect(ann.page.get_by_text("waiting for a result from the table")).to_be_visible()
    bob.page.goto("/")
    bob.press("Enter the result")
    bob.page.get_by_role("spinbutton", name="Halberdiers").first.fill("12")
    bob.page.get_by_role("radio", name="Blue").tap()
    bob.press("Enter the result")
    expect(bob.page.get_by_text("Victory for Blue")).to_be_visible()
    ann.run("End the turn")

    bob.march(Hex(7, 5), Hex(7, 2), "costs 3 of 4")
    ann.run("Resolve the orders", "End the turn")
    bob.page.goto(bob.map)
    expect(bob.page.locator("#map-panel")).to_contain_text("7,2")
    bob.page.get_by_label("Turn", exact=True).select_option("1")
    bob.send(bob.page.get_by_role("button", name="Show", exact=True))
    expect(bob.page.locator("#map-panel")).to_contain_text("9,5")
    campaign.refresh_from_db()
    assert {each.entrant.name: each.record for each in standings(campaign)} == {"Red": "0–0–1", "Blue": "1–0–0"}
    assert verify_chain(campaign.chain) is None
