from playwright.sync_api import expect

from rosters.models import Warband
from tests.rosters.import_export.files import TOOLHEIM
from tests.support.league import Band, League
from tests.system.browser.thumb import signed_in


def test_a_player_uploads_corrects_and_imports_on_a_phone(phone, live_server):
    league, page = League(), phone()
    thumb = signed_in(page, league.player.user, live_server)
    page.goto(f"/campaigns/{league.campaign.slug}/warbands/import/")
    faulty = TOOLHEIM.replace("gc: 34", "gc: lots").encode()
    page.get_by_label("Choose a file").set_input_files({"name": "watch.yml", "mimeType": "text/yaml", "buffer": faulty})
    thumb.press("Read it")
    expect(page.get_by_role("alert").first).to_contain_text("Line 2, gc")
    page.get_by_label("Or paste it").fill(TOOLHEIM)
    thumb.press("Read it")

    expect(page.get_by_role("status")).to_contain_text("1 guessed")
    page.get_by_label("Gold in hand").fill("70")
    page.get_by_label("Brass Key").select_option(label="Only a line in the notes")
    pim = page.get_by_role("article", name="Pim")
    thumb.tap(pim.locator("summary"))
    pim.get_by_label("Equipment").fill("Spear\nDagger")
    thumb.press("Check again")
    expect(pim.locator(".facts")).to_contain_text("Spear")
    expect(page.get_by_text("The league will see this import flagged")).to_have_count(0)
    thumb.send(page.get_by_role("button", name="Import", exact=True))

    expect(page.get_by_role("heading", level=1)).to_contain_text("The Tallow Street Watch")
    band = Band(league.player, Warband.objects.get())
    assert (band.gold, band.gear(band.one("youngblood"))) == (70, ["dagger", "spear"])
    assert "Brass Key" in band.sheet.roster.notes
    page.goto(band.url("export-warband"))
    thumb.tap(page.get_by_role("button", name="Copy the text"))
    expect(page.get_by_role("button", name="Copied")).to_be_visible()


def test_a_player_chooses_a_type_that_the_file_does_not_settle(phone, live_server):
    league, page = League(), phone()
    thumb = signed_in(page, league.player.user, live_server)
    page.goto(f"/campaigns/{league.campaign.slug}/warbands/import/")
    page.get_by_label("Or paste it").fill(TOOLHEIM.replace("Reikland Mercenaries", "Mercenaries"))
    thumb.press("Read it")
    expect(page.get_by_role("heading", name="Which type of warband is it?")).to_be_visible()
    expect(page.get_by_role("button", name="Import", exact=True)).to_have_count(0)
    page.get_by_role("combobox", name="Type").select_option(label="Marienburg Mercenaries")
    thumb.press("Continue")
    expect(page.get_by_role("status")).to_contain_text("matched")
    thumb.send(page.get_by_role("button", name="Import", exact=True))
    expect(page.get_by_role("heading", level=1)).to_contain_text("The Tallow Street Watch")
    assert Warband.objects.get().type == "marienburg"
