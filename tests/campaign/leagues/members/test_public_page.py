import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.club import browser_of


def visit(society, user=None):
    return browser_of(user).get(society.url("public-campaign"))


def test_it_is_not_found_until_opened_or_once_closed(society, admin):
    assert [visit(society, user).status_code for user in (None, admin, society.organiser.user)] == [404] * 3
    society.send(society.organiser, "set-public", public="yes")
    assert visit(society).status_code == 200
    assert browser_of(None).post(society.url("public-campaign")).status_code == 405
    assert society.url("campaign") in browser_of(None).get(society.url("campaign")).url  # to sign in, and back
    society.send(society.organiser, "set-public", public="no")
    assert visit(society).status_code == 404


def test_it_shows_the_season_and_no_person_or_private_link(society, elsewhere):
    sisters, rats = (
        society.enter(society.player, "Grey <Sisters>", 122),
        society.enter(society.rival, "Skitterclaw", 171),
    )
    society.send(society.organiser, "hand-over", entrant=rats.uuid, seat=society.keep().uuid)
    society.fight({sisters: "won", rats: "lost"})
    society.fight({sisters: "", rats: ""}, reported=False)
    elsewhere.enter(elsewhere.player, "Outlanders")
    society.send(society.organiser, "set-public", public="yes")
    for user in (None, society.player.user):
        page = visit(society, user)
        assert [(each.entrant, each.points) for each in page.context["standings"]] == [(sisters, 3), (rats, 0)]
        assert "Grey &lt;Sisters&gt; beat Skitterclaw" in page.text
        assert [(round.number, played) for round, _, played in page.context["rounds"]] == [(1, 1)]
        assert not re.search("olga|pieter|rosa|stefan|Otto|Outlanders|/campaigns/|/join/", page.text)


def test_its_queries_do_not_grow_with_the_league(society):
    society.send(society.organiser, "set-public", public="yes")
    counts = []
    for turn in range(3):
        society.fight(
            {society.enter(society.player, f"A{turn}"): "won", society.enter(society.rival, f"B{turn}"): "lost"}
        )
        with CaptureQueriesContext(connection) as queries:
            visit(society)
        counts.append(len(queries))
    assert counts[1] == counts[2]
