"""One game of Wyrdcry on two phones, from founding to the trading post."""

from playwright.sync_api import expect

from rosters.models import Warband
from rosters.store import load_sheet
from tests.exploration.wyrdcry.band import COMPANY, SISTERS
from tests.factories import MemberFactory
from tests.support.club_night import Night
from tests.system.browser.thumb import load_dice, signed_in


def test_a_game_of_wyrdcry(phone, live_server, monkeypatch):
    night = Night(setting="wyrdcry", ann=("mercenaries", COMPANY), bob=("sisters-of-sigmar", SISTERS))
    member = MemberFactory(campaign=night.campaign, user__username="cat")
    page = phone()
    cat = signed_in(page, member.user, live_server)
    load_dice(monkeypatch, *[1] * 40)
    page.goto(night.campaign.get_absolute_url())
    cat.press("Build your warband")
    cat.tap(page.get_by_role("radio", name="Mercenaries"))
    cat.tap(page.get_by_role("checkbox", name="Wealthy Patrons"))
    cat.press("Ready-made")
    cat.press("Muster")
    cat.press("Muster the warband")
    cat.press("Settle it now")
    for answer in ("Fight", "Shoot", "A talent", "Bootlicker", "Back to Mercenaries"):
        cat.press(answer)
    warband = Warband.objects.get(entrant__player=member)
    before = load_sheet(night.campaign, warband).roster
    captain, champion, *_ = (warrior.name for warrior in before.living)

    cat.press("Log a battle")
    cat.press("The Cult")
    cat.tap(page.get_by_role("radio", name="Wyrdstone Hunt"))
    cat.tap(page.get_by_role("radio", name="Won"))
    cat.down("The Cult", "Cilla", by=captain)
    cat.down("Mercenaries", champion)
    cat.press("Start the aftermath")
    cat.press("3")
    cat.throw(2, 2)
    cat.send(page.locator("button.option").first)
    cat.press("Roll for me")
    expect(page.locator("[name=tick]:checked")).to_have_count(5)
    page.get_by_label("Roll what follows for me").uncheck()
    cat.press("Continue")
    cat.throw(1, 5, 1, 5, 1)
    expect(page.get_by_text("Waiting for The Cult")).to_be_visible()

    other = phone()
    bob = signed_in(other, night.bob.member.user, live_server)
    other.goto("/")
    bob.press("Decide")
    bob.press(captain)
    expect(page.locator(".faces")).to_be_visible()  # her page has been watching for it
    page.wait_for_load_state()
    cat.throw(5)
    expect(page.locator("h1")).to_have_text("All done")
    cat.press("To the trading post")

    roster = load_sheet(night.campaign, Warband.objects.get(pk=warband.pk)).roster
    # Three shards, the win and a bootlicker; 100 gold, 10 a shard and the patrons' 30.
    assert roster.purse == {"gold": before.purse["gold"] + 160, "treasure": 0, "favour": 5}
    assert [item.name for item in roster.gear(None)] == ["Lucky Charm"]
    assert "Crippled Leg" in [effect.name for effect in roster.effects]
    assert night.verifies()
