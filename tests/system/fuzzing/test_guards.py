"""The guards that stand behind every form."""

from io import BytesIO

import pytest

from campaign.engine.errors import Refused
from rosters.import_export.reading import read, text_of
from tests.campaign.archives.files import Unpacked, archive_of, take_in


@pytest.mark.parametrize(("field", "typed"), [("name", "Ulli\x1b"), ("name", "Ulli\uffff"), ("notes", "Ulli\x0bfell")])
def test_a_control_character_is_refused_so_that_an_export_can_be_imported(band, field, typed):
    before = band.last_entry
    page = band.post("warrior", band.sheet.heroes[0].id, **{"name": "Ulli"} | {field: typed})
    assert read(text_of(BytesIO(band.get("warband-file", "json").content))[0])
    assert "control character after “Ulli”" in page.text and typed in page.text and band.last_entry == before


def test_an_archive_cannot_leave_a_choice_empty(league):
    file = Unpacked(archive_of(league.organiser))
    file.tables["leagues.member"][0]["role"] = ""
    with pytest.raises(Refused, match="bad role"):
        take_in(file.packed())


def test_a_correction_that_names_no_form_is_told_so(league, band):
    page = band.post("correct-warband", user=league.organiser.user, form="unknown")
    assert "That form was incomplete" in page.text


def test_a_form_needs_its_one_time_key_and_takes_any(band):
    hero, before = band.sheet.heroes[0].id, band.last_entry
    assert "That form was incomplete" in band.post("warrior", hero, name="Ulli", key="").text
    assert band.last_entry == before
    band.post("warrior", hero, name="Ulli", key="\0" + "ß" * 5000)
    assert band.sheet.heroes[0].name == "Ulli"
