"""A new organiser sets a season up, and it is decided by play-offs."""

from django.urls import reverse
from playwright.sync_api import expect

from campaign.leagues.models import Campaign
from tests.factories import UserFactory
from tests.support.ladder import Ladder
from tests.system.browser.thumb import signed_in

SWITCHED_ON = ["Armour, shields", "Blackpowder", "A club, mace", "A sling has", "A short bow", "Whoever can buy a club"]
SWITCHED_ON += ["A warband carries at most", "A Hero dies only", "Spear"]


def test_eleven_house_rules_take_under_forty_actions_and_take_effect(db, live_server, phone):
    page = phone()
    olga = signed_in(page, UserFactory(), live_server)
    page.goto(reverse("new-campaign"))
    page.get_by_label("Campaign name").fill("Ostermark")
    olga.press("Start campaign")
    olga.press("Set up the season")
    olga.tap(page.get_by_text("Warbands that may be founded").first)
    olga.tap(page.get_by_role("group", name="Fan-made").first.get_by_role("button", name="None"))
    page.get_by_role("spinbutton", name="Starting gold").fill("600")
    for words in SWITCHED_ON:
        olga.tap(page.locator(".switch", has_text=words).get_by_role("checkbox"))
    olga.press("Put it into play")
    assert olga.taps + 2 < 40
    expect(page.locator("main li")).to_have_count(11)

    slug = Campaign.objects.get().slug
    for sought, found in {
        "short bow": "20″",
        "sling": "16″",
        "handgun": "24 gold",
        "simple club": "3 gold",
        "club, mace or hammer": "5 gold",
        "heavy armour": "25 gold",
        "lucky charm": "at most 1 of these",
        "spear": "Always first",
        "multiple injuries": "13–21",
    }.items():
        page.goto(f"{reverse('rules', args=[slug])}?q={sought}")
        olga.send(page.locator("main").get_by_role("link", name=sought).first)
        anchor = page.url.partition("#")[2]
        assert found in page.locator(f"#{anchor}" if anchor else "body").inner_text()
    page.goto(reverse("new-warband", args=[slug]))
    expect(page.locator("#grade-1c")).to_have_count(0)
    assert "700 gold" in page.locator("#grade-1a").inner_text()


def test_play_offs_are_run_from_a_phone(packs, live_server, phone):
    ladder = Ladder()
    ladder.play("D", "C")
    page = phone()
    olga = signed_in(page, ladder.organiser.user, live_server)
    page.goto(ladder.url("campaign"))
    olga.press("Play-offs")
    olga.tap(page.get_by_label("Semi-finals for the top four"))
    olga.press("Start the play-offs")
    ladder.play("C", "D")
    ladder.play("A", "B")
    page.reload()
    olga.press("Pair the final")
    ladder.play("C", "A")
    page.reload()
    olga.press("Close the season")
    olga.press("Close the season")
    expect(page.locator(".laurels h2")).to_have_text("C")
