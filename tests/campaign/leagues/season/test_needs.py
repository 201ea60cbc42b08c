from datetime import UTC, datetime

import pytest
from django.urls import reverse

from campaign.leagues.operations.battles import sides_of
from tests.support.club import browser_of
from tests.support.ladder import said


def needs(ladder, member):
    return [(need.subject, need.text, need.action) for need in ladder.get(member, "campaign").context["needs"]]


def waiting(member):
    return [reminder.action for _, reminder in browser_of(member.user).get(reverse("home")).context["waiting"]]


def test_a_game_is_followed_from_pairing_to_settling(ladder):
    ladder.seat("AB", "C", "D")
    assert needs(ladder, ladder.player) == [("A v B", "Not played yet", "")]
    assert waiting(ladder.rival) == ["See the game"]
    side = sides_of(ladder.play("A", "B"))[1]
    assert needs(ladder, ladder.rival) == [("A beat B", "Not confirmed by B", "Check")]
    assert (waiting(ladder.player), waiting(ladder.rival)) == ([], ["Check the result"])
    ladder.send(ladder.rival, "dispute", side.uuid, reason="We won")
    assert needs(ladder, ladder.organiser) == [("B", "They dispute “A beat B”", "Review")]
    assert (waiting(ladder.organiser), waiting(ladder.rival)) == (["Review"], [])
    ladder.send(ladder.rival, "confirm", side.uuid)
    assert needs(ladder, ladder.organiser) == []


def test_the_overview_counts_this_rounds_standing_overrides(ladder):
    ladder.log(ladder.player, "Old", flagged=True)
    ladder.next_round()
    ladder.log(ladder.player, "New", flagged=True)
    undone = ladder.log(ladder.player, "Undone", flagged=True)
    ladder.log(ladder.organiser, "Undo", cancels=[undone.number])
    assert "1 override this round" in said(ladder.get(ladder.rival, "campaign"))


def test_home_shows_times_in_the_campaigns_zone(ladder):
    battle, campaign = ladder.play("A", "B"), ladder.now
    battle.reported, campaign.time_zone = datetime(2027, 1, 4, 20, 30, tzinfo=UTC), "Asia/Tokyo"
    ladder.save(ladder.organiser, battle, campaign)
    assert "5 Jan, 05:30" in browser_of(ladder.rival.user).get(reverse("home")).text


def test_home_sets_archives_apart_and_leaves_out_seats_that_were_left(ladder):
    ladder.seat("AB")
    campaign = ladder.now
    campaign.archived = ladder.rival.left = True
    ladder.save(ladder.organiser, ladder.rival, campaign)
    page = browser_of(ladder.player.user).get(reverse("home"))
    assert (page.context["waiting"], page.context["memberships"], page.context["archived"]) == ([], [], [campaign])
    assert campaign.name not in browser_of(ladder.rival.user).get(reverse("home")).text


@pytest.mark.parametrize("page", ["home", "campaign"])
def test_a_poll_is_cheap_until_the_chain_grows(ladder, page, django_assert_max_num_queries):
    browser, url = browser_of(ladder.player.user), reverse("home") if page == "home" else ladder.url(page)
    seen = {"seen": browser.get(url).context["mark"]}
    with django_assert_max_num_queries(4):
        assert browser.get(url, seen, headers={"HX-Request": "true"}).status_code == 204
    ladder.seat("AB", "CD")
    fresh = browser.get(url, seen, headers={"HX-Request": "true"}).text
    assert "Not played yet" in fresh
    assert "<html" not in fresh
