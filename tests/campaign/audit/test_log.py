import re
from datetime import UTC, datetime
from unittest import mock

import pytest

from campaign.engine.story import Line, note
from campaign.leagues.log import entries_for
from tests.support.club import Club, numbers


def test_an_entry_reads_as_a_sentence_with_its_dice(club):
    lines = [
        Line("heading", "Ferry", "A flat boat waits."),
        Line("choice", "Swim", "What do you do?"),
        Line("roll", "Crossing", expression="2D6", sides=[6, 6], faces=[4, 5], total=9, source="table"),
        note("+9 gold", "good"),
    ]
    club.log(club.player, "Halberds explore", lines=lines)
    page = club.get(club.rival, "log").text
    told = r"Halberds explore.*pieter.*Ferry.*Swim.*Crossing.*die d4.*die d5.*<b>9</b>.*table.*\"good\">\+9 gold"
    assert re.search(told, page, re.S)


def test_times_are_in_the_campaigns_zone(club):
    club.campaign.time_zone = "Asia/Tokyo"
    with mock.patch("django.utils.timezone.now", return_value=datetime(2030, 3, 1, 20, 15, tzinfo=UTC)):
        club.save(club.organiser, club.campaign)
    assert re.search(r"2 March 2030.*>05:15<", club.get(club.player, "log").text, re.S)


def test_pages_run_newest_first_and_keep_their_place_and_their_filter(club):
    halberds = club.enter(club.player, "Halberds")
    for _ in range(51):
        club.log(club.player, "A roll", about=[halberds.uuid])
    first = club.get(club.rival, "log", about=halberds.uuid)
    assert numbers(first) == list(range(55, 5, -1))
    assert f"?about={halberds.uuid}&amp;before=6" in first.text
    club.log(club.player, "Meanwhile", about=[halberds.uuid])
    second = club.get(club.rival, "log", about=halberds.uuid, before=6)
    assert numbers(second) == [5, 4]
    assert "Older entries" not in second.text


@pytest.mark.parametrize("query", [{"about": "x"}, {"before": "x"}, {"before": "9" * 30}])
def test_a_broken_link_says_so_and_shows_the_log(club, query):
    response = club.get(club.player, "log", **query)
    assert (response.status_code, numbers(response)) == (400, [3, 2, 1])
    assert "was ignored" in response.text


def test_another_campaigns_subject_shows_nothing(club):
    other = Club("Elsewhere", prefix="2")
    response = club.get(club.player, "log", about=other.enter(other.player, "Strangers").uuid)
    assert numbers(response) == []
    assert "Strangers" not in response.text


def test_cancelled_entries_are_struck_through_and_overrides_marked(club):
    club.log(club.player, "Snikt is dead")
    club.log(club.organiser, "Wrong fighter", cancels=[4], flagged=True)
    page = club.get(club.rival, "log").text
    assert "<s>Snikt is dead</s>" in page
    assert re.search(rf'href="{club.url("entry", 5)}">\s*Undone by entry 5', page)
    assert page.count(">Override<") == 1


def test_a_secret_is_for_its_entrants_player_alone(club):
    halberds = club.enter(club.player, "Halberds")
    club.log(club.player, "March by night", audience=halberds.uuid, about=[halberds.uuid])
    for member in (club.player, club.rival, club.organiser):
        pages = [club.get(member, "log"), club.get(member, "campaign"), club.get(member, "entry", 5)]
        pages.append(club.get(member, "log", about=halberds.uuid))
        assert {"March by night" in page.text for page in pages} == {member == club.player}


def test_a_deleted_account_leaves_the_log_readable(club):
    club.rival.user.delete()
    assert [entry.who for entry in entries_for(club.player)] == ["a former member", "pieter", "olga"]


def test_the_entry_page_shows_before_and_after_and_the_hashes(club):
    halberds = club.enter(club.player, "Halberds")
    halberds.rating = 120
    entry = club.save(club.player, halberds)
    page = club.get(club.rival, "entry", 5).text
    assert re.search(r"rating</td>\s*<td>100</td>\s*<td>120</td>", page)
    assert entry.hash in page
    assert entry.previous in page


@pytest.mark.parametrize("number", [0, 4, 10**30])
def test_an_entry_that_does_not_exist(club, number):
    assert club.get(club.player, "entry", number).status_code == 404


def test_names_stay_text(club):
    club.enter(club.player, "<u>Halberds</u>")
    for page in (["log"], ["campaign"], ["entry", 4]):
        text = club.get(club.rival, *page).text
        assert "<u>" not in text
        assert "&lt;u&gt;Halberds" in text
