import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.leagues.club import browser_of


def visit(club, user=None):
    return browser_of(user).get(club.url("public-campaign"))


def test_it_is_not_found_until_opened_or_once_closed(club, admin):
    assert [visit(club, user).status_code for user in (None, admin, club.organiser.user)] == [404] * 3
    club.send(club.organiser, "set-public", public="yes")
    assert visit(club).status_code == 200
    assert browser_of(None).post(club.url("public-campaign")).status_code == 405
    assert club.url("campaign") in browser_of(None).get(club.url("campaign")).url  # to sign in, and back
    club.send(club.organiser, "set-public", public="no")
    assert visit(club).status_code == 404


def test_it_shows_the_season_and_no_person_or_private_link(club, elsewhere):
    sisters, rats = club.enter(club.player, "Grey <Sisters>", 122), club.enter(club.rival, "Skitterclaw", 171)
    club.send(club.organiser, "hand-over", entrant=rats.uuid, seat=club.keep().uuid)
    club.fight({sisters: "won", rats: "lost"})
    club.fight({sisters: "", rats: ""}, reported=False)
    elsewhere.enter(elsewhere.player, "Outlanders")
    club.send(club.organiser, "set-public", public="yes")
    for user in (None, club.player.user):
        page = visit(club, user)
        assert [(each.entrant, each.points) for each in page.context["standings"]] == [(sisters, 3), (rats, 0)]
        assert "Grey &lt;Sisters&gt; beat Skitterclaw" in page.text
        assert [(round.number, played) for round, _, played in page.context["rounds"]] == [(1, 1)]
        assert not re.search("olga|pieter|rosa|stefan|Otto|Outlanders|/campaigns/|/join/", page.text)


def test_its_queries_do_not_grow_with_the_league(club):
    club.send(club.organiser, "set-public", public="yes")
    counts = []
    for turn in range(3):
        club.fight({club.enter(club.player, f"A{turn}"): "won", club.enter(club.rival, f"B{turn}"): "lost"})
        with CaptureQueriesContext(connection) as queries:
            visit(club)
        counts.append(len(queries))
    assert counts[1] == counts[2]
