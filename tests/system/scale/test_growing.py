"""The generator of large campaigns, and that what is read from one is right."""

import json
from collections import Counter

import pytest

from campaign.audit import luck, options
from campaign.engine.errors import Refused
from campaign.leagues.models import Battle, Campaign, Entrant, Member
from campaign.leagues.operations.undo import plan_undo
from campaign.ledger.models import Chain, Entry
from campaign.ledger.verifying import verify_chain
from exploration.models import Sequence
from exploration.simulation import large
from exploration.simulation.players import fight
from rosters.models import Warrior
from tests.factories import CampaignFactory


def test_a_grown_league_has_the_size_asked_for_and_verifies_and_play_goes_on(long_season):
    rosters = Warrior.records(campaign=long_season.campaign)
    long_season.grow(warbands=6, rounds=3, entries=600)
    campaign = long_season.campaign
    assert Entrant.objects.filter(campaign=campaign, status="active").count() == 6
    assert (campaign.round, Battle.objects.filter(campaign=campaign).count()) == (3, 9)
    assert 600 <= campaign.chain.length < 700
    assert rosters.items() <= Warrior.records(campaign=campaign).items()
    assert verify_chain(campaign.chain) is None
    last = Sequence.objects.latest("pk")
    long_season.get("sequence", last.uuid)
    long_season.get("battle", last.side.battle.uuid)
    assert set(last.runs.latest("position").entries) <= set(
        plan_undo(campaign, last.runs.earliest("pk").entries).numbers
    )
    fight(list(long_season.season.types))
    assert verify_chain(campaign.chain) is None


def test_every_campaign_of_a_crowd_verifies_and_another_can_follow(long_season, monkeypatch):
    monkeypatch.setattr(large, "CROWD_BATCH", 2)
    large.crowd(long_season.campaign, 7)
    assert [verify_chain(chain) for chain in Chain.objects.all()] == [None] * 8
    others = Campaign.objects.exclude(pk=long_season.campaign.pk)
    assert [Entrant.objects.filter(campaign=each).count() for each in others] == [3] * 7
    assert Member.objects.filter(campaign__in=others).values("user").distinct().count() == 7 * 4
    unplayed = CampaignFactory(user=long_season.organiser.user, name="New", setting="mordheim")
    with pytest.raises(Refused, match="nothing to repeat"):
        large.grow(unplayed)


def every_page(long_season, **query):
    numbers = []
    while True:
        page = long_season.get("log", **query).context
        numbers += [shown.number for shown in page["entries"]]
        if not page["older"]:
            return numbers
        query["before"] = numbers[-1]


def test_paging_through_a_filter_finds_each_match_once_and_in_order(long_season):
    long_season.grow(entries=700)
    entries, id = list(Entry.objects.order_by("-number")), str(long_season.first.uuid)
    about = [entry for entry in entries if id in entry.content["about"]]
    assert len(about) > 50
    assert every_page(long_season, warband=id) == [entry.number for entry in about]
    assert every_page(long_season, warband=id, dice="app") == [entry.number for entry in about if entry.app_dice]
    fought = [entry.number for entry in entries if entry.kind in ("battle", "result", "confirm")]
    assert every_page(long_season, kind="all:battles") == fought
    assert every_page(long_season, kind="all:battles", before=fought[3]) == fought[4:]


def test_a_large_league_lists_warriors_and_old_battles_a_warband_at_a_time(long_season, monkeypatch):
    long_season.grow()
    warrior = Warrior.objects.filter(warband__entrant=long_season.first).first()
    listed = [f'<option value="{row.uuid}"' for row in (warrior, Battle.objects.earliest("pk"))]

    def offered(**query):
        page = long_season.get("log", **query).text
        return [option in page for option in listed], "To list more, choose a warband" in page

    assert offered() == ([True, True], False)
    monkeypatch.setattr(options, "MOST_WARRIORS", 10)
    monkeypatch.setattr(options, "MOST_BATTLES", 2)
    assert offered() == ([False, False], True)
    assert offered(warband=long_season.first.uuid) == ([True, True], False)
    assert offered(warrior=warrior.uuid)[0] == [True, False]


def test_luck_counts_the_same_in_stretches_as_die_by_die(long_season, monkeypatch):
    monkeypatch.setattr(luck, "STRETCH", 70)
    for rounds in (3, 4):
        long_season.grow(rounds=rounds, entries=150 * rounds)
        lines = [line for entry in Entry.objects.all() for line in json.loads(entry.payload)["lines"]]
        rolls = [line for line in lines if line["kind"] == "roll" and line.get("source") and not line.get("restricted")]
        faces = Counter(
            face for roll in rolls for sides, face in zip(roll["sides"], roll["faces"], strict=True) if sides == 6
        )
        counted = luck.count_faces(long_season.campaign).values()
        assert [sum(each) for each in zip(*counted, strict=True)] == [faces[face] for face in range(1, 7)]
