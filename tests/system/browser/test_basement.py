"""Two phones play a scenario to a failed rout test, and one of them loses its signal on the way."""

from playwright.sync_api import expect

from exploration.models import Tally
from tests.support.club_night import rolls_in
from tests.system.browser.test_no_signal import ann  # noqa: F401
from tests.system.browser.thumb import Thumb, load_dice, signed_in


def throw(page, form, *faces):
    for die, face in zip(page.locator(f"{form} .faces").all(), faces, strict=True):
        die.locator(f"[value='{face}']").check()
    page.locator(form).get_by_role("button", name="Use these dice").tap()


def state(page, model, name):
    return page.get_by_role("radiogroup", name=f"State of {model}", exact=True).get_by_role("radio", name=name)


def test_a_game_in_a_basement(ann, phone, live_server, monkeypatch):  # noqa: F811
    load_dice(monkeypatch)
    night, hers = ann.night, Thumb(ann.page)
    night.ann.meet(night.bob)
    side = night.ann.url("side", night.ann.side.uuid)
    bob = signed_in(phone(), night.bob.member.user, live_server)
    bob.page.goto(night.bob.url("side", night.bob.side.uuid))
    ann.open(side)

    bob.page.get_by_text("Roll for the scenario").tap()
    throw(bob.page, "#scenario", 2, 3)
    expect(ann.page.get_by_role("heading", name="Wyrdstone Hunt")).to_be_visible()
    rival = night.bob.url("warband", night.bob.warband.uuid)
    ann.until(lambda stored: "D3+1 counters" in stored.get(side, "") and rival in stored.get("/offline/pages/", ""))

    ann.wifi.down()
    hers.down("The Halberds", "Spears (1 of 3)", by="Vex")
    state(ann.page, "Nail", "Down").check()
    ann.page.get_by_role("button", name="More: Turn").tap()
    expect(ann.page.locator("[data-saved]")).to_have_text("4 waiting")
    ann.page.reload()
    expect(ann.banner).to_be_visible()
    expect(state(ann.page, "Nail", "Down")).to_be_checked()
    hers.down("The Halberds", "Spears (2 of 3)", by="Vex")
    expect(ann.page.locator("#rout-said")).to_contain_text("Kurt: 8 or less. The chance is 72%.")
    ann.page.locator("#rout").get_by_role("button", name="Roll for me").tap()
    expect(ann.page.get_by_role("alert").filter(has_text="needs the server")).to_be_visible()
    throw(ann.page, "#rout", 4, 5)
    expect(ann.page.locator("#rout-said")).to_have_text("Your warband routs.")
    ann.page.get_by_role("button", name="More: Counters held at the end").tap()
    expect(ann.page.locator("[data-saved]")).to_have_text("8 waiting")
    ann.open(rival)
    ann.heading("The Cult")
    ann.open(side)

    state(bob.page, "Nail", "Stunned").check()
    bob.page.locator("#objectives").get_by_label("Vex").check()
    expect(bob.page.locator("[data-saved]")).to_have_text("Saved ✓")
    ann.wifi.up()
    difference = ann.page.get_by_role("alert").filter(has_text="“Nail: stunned”, so “Nail: down” was not saved")
    expect(difference).to_be_visible()
    expect(bob.page.get_by_label("Won", exact=True)).to_be_checked()
    expect(ann.banner).to_be_hidden()
    difference.get_by_role("button", name="OK").tap()
    assert rolls_in(night) == [([2, 3], "table"), ([4, 5], "table")] and Tally.objects.get().marks["turn"] == "2"

    for thumb in (hers, bob):
        thumb.press("Start the post-battle")
        expect(thumb.page.locator("#answer")).to_be_visible()
    assert (night.ann.side.result, night.ann["Spears"].marks["down"]) == ("lost", 2)
    assert night.ann.sheet.roster.purse["treasure"] == 1
    # He survived, led to victory, downed two and carried a counter.
    assert night.bob["Vex"].experience == 20 + 1 + 1 + 2 + 1
    for thumb in (hers, bob):
        thumb.play_on()
    assert night.verifies()
