import pytest
from playwright.sync_api import expect

from exploration.models import Tally
from tests.support.club_night import Night, Player, down, fought, rolls_in
from tests.system.browser.thumb import load_dice, signed_in

VETERANS = [
    *[("Kurt", "mercenary-captain", 1), ("Mara", "champion", 1), ("Otto", "champion", 1)],
    *[("Finn", "youngblood", 1), ("Ilse", "youngblood", 1), ("Lad", "warrior", 1)],
    *[("Spears", "warrior", 3), ("Bows", "marksman", 3), ("Blades", "swordsman", 2)],
]


def test_a_full_post_battle_takes_at_most_25_taps(phone, live_server, monkeypatch):
    """6 Heroes and 3 groups, with 3 casualties, 3 kills, 2 advances and an encounter."""
    night = Night()
    cat = Player(night, "cat", "The Pikes", "reikland", VETERANS)
    cat.change(lambda sheet: setattr(sheet.roster.warriors[5], "role", "hero"))
    # Injuries; two advances that each need a choice; a triple of ones; the Orcs' camp, attacked without loss.
    load_dice(monkeypatch, 2, 2, 1, 5, *[3, 4], *[2, 2], *[1, 1, 1, 2, 4, 6], 2, 3, 4, *[6] * 11)
    thumb = signed_in(phone(), cat.member.user, live_server)
    thumb.page.goto(cat.url("warband", cat.warband.uuid))

    thumb.press("Log a battle")
    thumb.press("The Cult")
    thumb.tap(thumb.page.get_by_label("Won"))
    for casualty in ("Otto", "Spears (1 of 3)", "Bows (1 of 3)"):
        thumb.down("The Pikes", casualty)
    for victim, hero in (("Nail", "Finn"), ("Hoods (1 of 2)", "Ilse"), ("Hoods (2 of 2)", "Mara")):
        thumb.down("The Cult", victim, by=hero)
    thumb.press("Start the post-battle")
    thumb.press("Roll for me")
    thumb.send(thumb.page.get_by_role("button", name="Weapon Skill"))
    thumb.press("Step Aside")
    thumb.press("Attack")
    thumb.tap(thumb.page.get_by_role("group", name="Kurt").get_by_label("1"))
    thumb.tap(thumb.page.get_by_role("group", name="Finn").get_by_label("1"))
    thumb.press("Share it out")
    thumb.press("Sell 3")

    assert thumb.taps <= 25, thumb.taps
    print("TAPS", thumb.taps)
    expect(thumb.page.locator("h1")).to_have_text("All done")
    assert (cat["Finn"].increases, cat["Ilse"].skills, cat["Spears"].count) == ({"WS": 1}, ["step-aside"], 2)
    assert cat.sheet.roster.purse == {"gold": 100 + 7 + 55, "treasure": 0}


@pytest.mark.parametrize("arrives", [False, True])
def test_a_dropped_connection_offers_a_retry_that_rolls_once(phone, live_server, arrives):
    night = Night()
    ann = fought(night, ["Spears"])
    thumb = signed_in(phone(allow_errors=True), ann.member.user, live_server)
    page = thumb.page
    page.goto(ann.sequence.get_absolute_url())
    page.route("**/sequences/**", lambda route: (arrives and route.fetch(), route.abort()), times=1)
    thumb.tap(page.get_by_role("button", name="Roll just this one"))
    expect(page.get_by_role("alert")).to_contain_text("No answer from the server")
    expect(page.locator("[data-saved]")).to_have_text("Not saved")
    assert len(rolls_in(night)) == arrives
    thumb.press("Try again")
    expect(page.locator("h1")).to_have_text("Exploration")
    assert len(rolls_in(night)) == 1


def test_each_tap_at_the_table_is_saved_at_once(phone, live_server):
    night = Night()
    ann = night.ann
    ann.meet(night.bob)
    thumb = signed_in(phone(), ann.member.user, live_server)
    thumb.page.goto(ann.url("side", ann.side.uuid))
    for model in ("Kurt", "Mara", "Kurt"):
        with thumb.page.expect_response("**/tally/"):
            thumb.down("The Halberds", model)
    assert Tally.objects.get().marks == down(ann["Mara"])


def test_the_sequence_works_without_javascript(phone, live_server):
    night = Night()
    ann = fought(night)
    page = signed_in(phone(java_script_enabled=False), ann.member.user, live_server).page
    page.goto(ann.sequence.get_absolute_url())
    for row, face in enumerate([5, 5, 1]):
        page.locator(".faces").nth(row).locator(f"[value='{face}']").check()
    for name in ("Use these dice", "Walk on", "Sell 2"):
        page.get_by_role("button", name=name).click()
    expect(page.locator("h1")).to_have_text("All done")
    assert ann.sheet.roster.purse == {"gold": 155, "treasure": 0}


def test_the_loser_reaches_the_dispute_from_the_tally(phone, live_server):
    night = Night()
    fought(night)
    bob = night.bob
    thumb = signed_in(phone(), bob.member.user, live_server)
    thumb.page.goto(bob.url("side", bob.side.uuid))
    thumb.press("The result is wrong")
    expect(thumb.page.locator("h1")).to_have_text("Dispute the result")
