"""Notes keep their paragraphs, and what can be imported can be edited."""

import csv
from io import BytesIO, StringIO

import pytest

from campaign.engine.errors import Refused
from campaign.spreadsheets.workbooks import workbook_of
from rosters.import_export.reading import text_of
from tests.rosters.import_export.files import arrive, gear, named
from tests.rosters.import_export.pages import bring
from tests.support.club import browser_of
from tests.support.open_form import OpenForm

STORY = "We came by night.\n\nWe left, by day:\n  - poorer"
LONGEST = ("Long ago.\n\n" * 2000)[:19_999] + "!"


def rows(notes):
    about = [["Warband", "The Pale Court"], ["Warband type", "Undead"], ["Notes", notes]]
    return [*about, ["Name", "Type", "Equipment", "Notes"], ["Mircea", "Vampire", "Sword\nDagger", notes]]


def as_csv(notes):
    csv.writer(out := StringIO()).writerows(rows(notes))
    return out.getvalue()


@pytest.mark.parametrize("notes", [STORY, LONGEST], ids=["short", "longest"])
@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_paragraphs_are_kept(notes, ending):
    content = as_csv(notes).encode() if ending == "csv" else workbook_of(rows(notes), [9])
    found = arrive(text_of(BytesIO(content))[0])
    assert (found.sheet.roster.notes, named(found, "Mircea").notes) == (notes, notes)
    assert gear(found, "Mircea") == ["dagger", "sword"]


def test_yaml_takes_the_longest_notes_on_one_line():
    notes = "a b: " * 3999 + "end"
    assert arrive(f"warband: A (Undead)\nheros:\n  - hero: B (Vampire)\nnotes: {notes}\n").sheet.roster.notes == notes


def test_longer_notes_are_refused():
    with pytest.raises(Refused, match="20,000 characters"):
        arrive(as_csv(LONGEST + "!"))


def test_the_longest_notes_never_block_a_rename(league):
    band = bring(league.player, as_csv(LONGEST))
    for url in (band.url("manage-warband"), band.url("warrior", band.one("vampire").id)):
        form = OpenForm(browser_of(league.player.user), url, "notes")
        form.send({"name": "Renamed", "notes": LONGEST.replace("\n", "\r\n")})
    roster = band.sheet.roster
    assert [(each.name, each.notes) for each in (roster, roster.leader)] == [("Renamed", LONGEST)] * 2
