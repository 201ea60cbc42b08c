"""One evening at the club, from an empty server to sold treasure."""

import re

from django.urls import reverse
from playwright.sync_api import expect

from campaign.accounts.first_admin import issue_token
from campaign.ledger.models import Chain
from campaign.ledger.verifying import verify_chain
from rosters.models import Warband
from rosters.store import load_sheet
from tests.system.browser.thumb import Thumb, join_and_muster, load_dice, sign_up


def sheet_of(name):
    warband = Warband.objects.get(entrant__name=name)
    return load_sheet(warband.campaign, warband)


def test_an_evening_with_table_dice_for_one_player_and_app_dice_for_the_other(phone, desktop, monkeypatch):
    load_dice(monkeypatch)
    organiser = Thumb(desktop())
    organiser.page.goto(reverse("first-admin", args=[issue_token()]))
    sign_up(organiser, "olga")
    organiser.press(re.compile("Start a campaign"))
    organiser.page.get_by_label("Name").fill("Ostermark League")
    organiser.page.get_by_label("Empire in Flames").check()
    organiser.press("Start campaign")
    expect(organiser.page.locator(".qr-code svg")).to_be_visible()
    link = organiser.page.locator(".invite input").input_value()

    ann = join_and_muster(phone(), link, "ann", "The Halberds", "Reikland Mercenaries")
    bob = join_and_muster(phone(), link, "bob", "The Mob", "Orc Mob")
    before = sheet_of("The Halberds")
    captain, champion, *others = [hero.name for hero in before.heroes]
    boss, shaman, *_ = [hero.name for hero in sheet_of("The Mob").heroes]
    assert (len(others), 10 <= before.size <= 12) == (3, True)

    ann.press("Log a battle")
    ann.press("The Mob")
    ann.tap(ann.page.get_by_label("Won"))
    ann.down("The Halberds", champion, by=boss)
    ann.down("The Mob", shaman, by=captain)
    ann.press("Start the post-battle")
    ann.throw(2, 2)
    expect(ann.page.get_by_text("Movement 4 → 3")).to_be_visible()

    # Her phone dies, and she borrows another.
    ann.page.context.close()
    ann = Thumb(phone())
    ann.page.goto(reverse("login"))
    sign_up(ann, "ann")
    ann.press("Continue the post-battle")
    expect(ann.page.get_by_text("4 Heroes still standing + 1 for the win")).to_be_visible()
    ann.throw(3, 3, 3, 4, 6)
    expect(ann.page.get_by_role("button", name="Loot the farm")).to_be_disabled()
    ann.press("Stay for supper")
    ann.press("Sell 3")
    expect(ann.page.locator("h1")).to_have_text("All done")

    # A total of 19 finds 4. Well fed, she sells as a warband of 7 to 9: 65 gold for 3.
    after = sheet_of("The Halberds")
    assert after.roster.purse == {"gold": before.roster.purse["gold"] + 65, "treasure": 1}
    assert [hero.experience for hero in after.heroes[:2]] == [20 + 3, 8 + 1]
    assert [effect.name for effect in after.roster.effects] == ["Leg wound"]
    ann.press("Roster")
    expect(ann.page.get_by_role("link", name=champion)).to_contain_text("Leg wound")

    bob.page.reload()
    bob.press("Start the post-battle")
    expect(bob.page.get_by_role("checkbox", name=shaman, exact=True)).to_be_checked()
    bob.press("Start the post-battle")
    # He skipped the briefing, so his shaman's first spell is asked for now.
    bob.press("Roll for me")
    bob.press("On to the battle")
    bob.press("Start the post-battle")
    bob.play_on()
    assert next(hero for hero in sheet_of("The Mob").heroes if hero.name == boss).experience >= 20 + 2

    for reader in (organiser, ann):
        reader.page.goto(reverse("log", args=["ostermark-league"]))
        wound = reader.page.locator(".log-entry", has_text=f"{champion}: Leg Wound")
        expect(wound.get_by_role("img", name="2")).to_have_count(2)
        expect(wound).to_contain_text("table")
        expect(reader.page.locator(".log-entry", has_text="The Mob explore").last).to_contain_text("app")
    assert verify_chain(Chain.objects.get()) is None
