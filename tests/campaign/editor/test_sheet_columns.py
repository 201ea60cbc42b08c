"""A table's sheet in each game's own words."""

import pytest

from campaign.editor.access import Desk
from campaign.editor.sheets import tables
from campaign.editor.workbench import Workbench, site_draft
from tests.factories import AdminFactory
from tests.support.club import browser_of


@pytest.fixture
def sheet(db):
    browser = browser_of(AdminFactory(username="root"))

    def open_it(pack, text=None):
        url = Desk(Workbench(site_draft(pack))).url("editor-sheet")
        return browser.post(url, {"text": text, "name": "Cellar"}) if text else browser.get(url)

    return open_it


@pytest.mark.parametrize(
    ("pack", "said", "unsaid"),
    [
        ("lustria", ["Gold, Valuables, Experience", "Experience goes to"], ["Wyrdstone"]),
        ("wyrdcry", ["Gold, Wyrdstone, Renown", "Renown goes to", "The fighter whom"], ["Experience", "warrior whom"]),
        ("expedition", ["Gold", "The member whom"], ["Treasure", "Heroes"]),
        ("map-campaign", ["Name, Text"], ["Gold", "Treasure", "Experience", "semicolon"]),
    ],
)
def test_the_help_names_only_the_games_own_columns(sheet, pack, said, unsaid):
    page = sheet(pack).text
    assert [each for each in said if each not in page] == [each for each in unsaid if each in page] == []


@pytest.mark.parametrize("pack", ["mordheim", "lustria", "wyrdcry", "expedition", "map-campaign"])
def test_the_template_can_be_saved_as_it_comes(sheet, pack):
    rows = tables.template(Workbench(site_draft(pack)).rules, "")
    proposal = sheet(pack, "\n".join("\t".join(row) for row in rows)).context["proposal"]
    assert proposal.sound and not any("left out" in note for note in proposal.notes)
    assert [reading.verdict for reading in proposal.readings] == ["New"] * 3


def test_a_games_own_heading_is_read(sheet):
    [reading] = sheet("wyrdcry", "D6;Name;Renown\n1-6;Glory;1").context["proposal"].readings
    assert reading.details == ["Renown: 1"]


def test_a_column_that_the_game_lacks_is_refused_by_name(sheet):
    [reading] = sheet("map-campaign", "D6;Name;Gold\n1-6;Chest;5").context["proposal"].readings
    assert reading.faults == ["Gold: this game has no such thing. Leave the cell empty."]
