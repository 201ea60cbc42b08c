"""A form changes only what its sender changed, and never what has moved since."""

from html import unescape

import pytest
from django.test import RequestFactory

from campaign.engine.errors import Refused
from campaign.web.forms import require_seen
from tests.support.club import browser_of
from tests.support.open_form import OpenForm


@pytest.fixture
def organiser(league):
    return browser_of(league.organiser.user)


def set_gold(band, amount):
    band.befall(lambda sheet: sheet.roster.purse.update(gold=amount))


def test_a_correction_of_a_purse_that_has_moved_shows_both_amounts_and_keeps_what_was_typed(band, organiser):
    set_gold(band, 13)
    page = OpenForm(organiser, band.url("correct-warband"), "warband-purse_gold")
    band.buy_for(None, "spear")
    answer = page.send({"warband-purse_gold": "33", "warband-reason": "A lost bet"})
    assert band.gold == 3
    assert "This was “13” when you opened the page, and is now “3”." in answer.text
    assert (page["warband-purse_gold"], page["warband-reason"]) == ("33", "A lost bet")
    page.send({"warband-purse_gold": "23"})
    assert (band.gold, band.gear()) == (23, ["spear"])


def test_a_conflict_applies_none_of_the_form_and_shows_the_newer_values_of_the_rest(band, organiser):
    hero = band.sheet.heroes[0]
    page = OpenForm(organiser, band.url("correct-warrior", hero.id), "warrior-name")
    band.set(hero, experience=25, advances=9)
    page.send({"warrior-name": "Ulf", "warrior-experience": "22", "warrior-reason": "A slip"})
    assert (band.sheet.heroes[0].name, band.sheet.heroes[0].experience) == (hero.name, 25)
    assert (page["warrior-name"], page["warrior-experience"], page["warrior-advances"]) == ("Ulf", "22", "9")


def test_a_conflict_is_still_found_after_the_form_came_back_for_another_fault(band, organiser):
    set_gold(band, 13)
    page = OpenForm(organiser, band.url("correct-warband"), "warband-purse_gold")
    set_gold(band, 3)
    page.send({"warband-purse_gold": "33", "warband-reason": ""})
    assert "is now “3”" in page.send({"warband-reason": "A lost bet"}).text
    assert band.gold == 3


def test_lists_of_ticks_conflict_by_their_names(band, organiser):
    hero = band.sheet.heroes[0]
    page = OpenForm(organiser, band.url("correct-warrior", hero.id), "warrior-name")
    band.set(hero, skills=["leap"])
    answer = page.send({"warrior-skills": ["dodge"], "warrior-reason": "A slip"})
    assert "This was empty when you opened the page, and is now “Leap (Speed)”." in answer.text
    assert band.sheet.heroes[0].skills == ["leap"]


def test_a_rename_leaves_the_notes_that_were_saved_meanwhile(band, organiser):
    band.describe_warband(name="The Gilded Halberds", notes="First line.\nSecond line.")
    page = OpenForm(organiser, band.url("manage-warband"), "notes")
    band.describe_warband(name="The Gilded Halberds", notes="Owes Rosa a drink.")
    # A browser sends a line's end as two characters, which is no change.
    page.send({"name": "The Rusty Halberds", "notes": "First line.\r\nSecond line."})
    assert (band.sheet.roster.name, band.sheet.roster.notes) == ("The Rusty Halberds", "Owes Rosa a drink.")


def test_notes_on_a_warrior_leave_the_name_that_he_was_given_meanwhile(band, organiser):
    hero = band.sheet.heroes[0]
    page = OpenForm(organiser, band.url("warrior", hero.id), "notes")
    band.describe_warrior(hero.id, name="Ulf", notes="")
    page.send({"notes": "Left-handed."})
    assert (band.sheet.heroes[0].name, band.sheet.heroes[0].notes) == ("Ulf", "Left-handed.")


def test_two_people_who_make_the_same_change_have_no_conflict(band, organiser):
    page = OpenForm(organiser, band.url("manage-warband"), "notes")
    band.describe_warband(name="The Rusty Halberds", notes="")
    page.send({"name": "The Rusty Halberds", "notes": "Renamed twice."})
    assert band.sheet.roster.notes == "Renamed twice."


def test_a_page_that_cannot_say_what_it_showed_saves_nothing_and_keeps_what_was_typed(band, organiser):
    page = OpenForm(organiser, band.url("manage-warband"), "notes")
    answer = page.send({"seen": "from another site", "notes": "Typed."})
    assert "out of date" in unescape(answer.text)
    assert (band.sheet.roster.notes, page["notes"]) == ("", "Typed.")
    page.send()
    assert band.sheet.roster.notes == "Typed."


def test_what_is_confirmed_is_compared_line_by_line_and_the_refusal_has_the_lines_that_differ():
    request = RequestFactory().post("/", {"confirms": "Ann v Bob\r\nCat v  Dan"})
    require_seen(request, ["Ann v Bob", "Cat v Dan"], "The pairing")
    with pytest.raises(Refused, match=r"The pairing changed .* Before: “Cat v Dan”\. Now: “Cat v Eve”\."):
        require_seen(request, ["Ann v Bob", "Cat v Eve"], "The pairing")
