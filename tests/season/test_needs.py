from datetime import UTC, datetime

import pytest
from django.urls import reverse

from campaign.leagues.operations.battles import sides_of
from tests.leagues.club import browser_of
from tests.season.league import said


def needs(league, member):
    return [(need.subject, need.text, need.action) for need in league.get(member, "campaign").context["needs"]]


def waiting(member):
    return [reminder.action for _, reminder in browser_of(member.user).get(reverse("home")).context["waiting"]]


@pytest.fixture(autouse=True)
def _no_game_of_its_own(monkeypatch):
    monkeypatch.setattr("campaign.leagues.reminders._finders", [])


def test_a_game_is_followed_from_pairing_to_settling(league):
    league.seat("AB", "C", "D")
    assert needs(league, league.player) == [("A v B", "Not played yet", "")]
    assert waiting(league.rival) == ["See the game"]
    side = sides_of(league.play("A", "B"))[1]
    assert needs(league, league.rival) == [("A beat B", "Not confirmed by B", "Check")]
    assert (waiting(league.player), waiting(league.rival)) == ([], ["Check the result"])
    league.send(league.rival, "dispute", side.uuid, reason="We won")
    assert needs(league, league.organiser) == [("B", "They dispute “A beat B”", "Review")]
    assert (waiting(league.organiser), waiting(league.rival)) == (["Review"], [])
    league.send(league.rival, "confirm", side.uuid)
    assert needs(league, league.organiser) == []


def test_the_overview_counts_this_rounds_standing_overrides(league):
    league.log(league.player, "Old", flagged=True)
    league.next_round()
    league.log(league.player, "New", flagged=True)
    undone = league.log(league.player, "Undone", flagged=True)
    league.log(league.organiser, "Undo", cancels=[undone.number])
    assert "1 override this round" in said(league.get(league.rival, "campaign"))


def test_home_shows_times_in_the_campaigns_zone(league):
    battle, campaign = league.play("A", "B"), league.now
    battle.reported, campaign.time_zone = datetime(2027, 1, 4, 20, 30, tzinfo=UTC), "Asia/Tokyo"
    league.save(league.organiser, battle, campaign)
    assert "5 Jan, 05:30" in browser_of(league.rival.user).get(reverse("home")).text


def test_home_sets_archives_apart_and_leaves_out_seats_that_were_left(league):
    league.seat("AB")
    campaign = league.now
    campaign.archived = league.rival.left = True
    league.save(league.organiser, league.rival, campaign)
    page = browser_of(league.player.user).get(reverse("home"))
    assert (page.context["waiting"], page.context["memberships"], page.context["archived"]) == ([], [], [campaign])
    assert campaign.name not in browser_of(league.rival.user).get(reverse("home")).text


@pytest.mark.parametrize("page", ["home", "campaign"])
def test_a_poll_is_cheap_until_the_chain_grows(league, page, django_assert_max_num_queries):
    browser, url = browser_of(league.player.user), reverse("home") if page == "home" else league.url(page)
    seen = {"seen": browser.get(url).context["mark"]}
    with django_assert_max_num_queries(4):
        assert browser.get(url, seen, headers={"HX-Request": "true"}).status_code == 204
    league.seat("AB", "CD")
    fresh = browser.get(url, seen, headers={"HX-Request": "true"}).text
    assert "Not played yet" in fresh
    assert "<html" not in fresh
