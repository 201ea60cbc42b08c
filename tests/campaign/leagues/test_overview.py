import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign.leagues import reminders
from campaign.leagues.models import Invite
from campaign.leagues.season.standings import standings
from tests.factories import UserFactory
from tests.support.club import browser_of
from tests.support.games import SkirmishGame


@pytest.fixture
def waiting(monkeypatch):
    found = []
    monkeypatch.setattr(SkirmishGame, "reminders", lambda *_: found)
    return found


def test_standings_go_by_points_then_rating_and_count_reported_battles_only(club):
    a, b, c, d, e = (club.enter(club.player, *each) for each in zip("ABCDE", [90, 100, 120, 100, 80], strict=True))
    club.enter(club.player, "Draft", status="draft")
    club.fight({a: "won", e: "lost"})
    club.fight({a: "drew", b: "drew", c: "drew", d: "drew"})
    club.fight({e: "won", a: "lost"}, reported=False)
    assert [(row.rank, row.entrant.name, row.record, row.points) for row in standings(club.campaign)] == [
        (1, "A", "1–1–0", 4),
        (2, "C", "0–1–0", 1),
        (3, "B", "0–1–0", 1),
        (3, "D", "0–1–0", 1),
        (5, "E", "0–0–1", 0),
    ]


def test_the_invite_is_up_front_for_an_organiser_with_few_players(club):
    token = Invite.objects.get().token
    assert token in club.get(club.organiser, "campaign").text
    assert token not in club.get(club.player, "campaign").text
    club.join("nina")
    assert token not in club.get(club.organiser, "campaign").text


def test_all_see_what_is_unfinished_but_only_those_who_can_act_get_the_link(club, waiting):
    waiting.append(reminders.Reminder(club.enter(club.player, "Halberds"), "Injuries are due", "Go on", "/go-on/"))
    pages = [club.get(member, "campaign").text for member in (club.player, club.organiser, club.rival)]
    assert all("Injuries are due" in page and "No warband yet: rosa" in page for page in pages)
    assert ["/go-on/" in page for page in pages] == [True, True, False]


def test_home_shows_only_what_is_mine(club, waiting):
    waiting.append(reminders.Reminder(club.enter(club.player, "Halberds"), "Injuries are due", "Go on", "/go-on/"))
    users = [club.player.user, club.rival.user, UserFactory(username="outsider")]
    pages = [browser_of(user).get(reverse("home")).text for user in users]
    assert ["Ostermark League" in page for page in pages] == [True, True, False]
    assert ["Halberds" in page for page in pages] == ["/go-on/" in page for page in pages] == [True, False, False]


def test_my_entrant_is_the_newest_that_has_not_retired(club):
    club.enter(club.player, "Oldest")
    newer = club.enter(club.player, "Newer", status="draft")
    club.enter(club.player, "Newest", status="retired")
    assert club.get(club.player, "my-entrant").url == club.url("warband", newer.uuid)
    assert club.get(club.rival, "my-entrant").url == club.url("new-warband")


@pytest.mark.parametrize("page", ["campaign", "log"])
def test_queries_do_not_grow_with_the_league(club, page):
    def count_after_battles(names):
        for name in names:
            club.fight({club.enter(club.join(name), name): "won", club.enter(club.rival, f"{name} foes"): "lost"})
        with CaptureQueriesContext(connection) as queries:
            assert names[-1] in club.get(club.player, page).text
        return len(queries)

    assert count_after_battles(["first"]) >= count_after_battles([f"later{number}" for number in range(8)])


def test_an_entrant_with_much_to_do_takes_one_line(club, waiting):
    halberds = club.enter(club.player, "Halberds")
    waiting += [reminders.Reminder(halberds, text, "Go on", "/go-on/") for text in ("First", "Second", "Third")]
    assert [need.text for need in club.get(club.rival, "campaign").context["needs"]] == ["First (+2 more)"]
