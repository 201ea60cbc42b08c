"""The shared screen, from laying out the table to undoing it."""

import re

import pytest

from campaign.engine.errors import Refused
from campaign.leagues.models import Battle
from campaign.leagues.operations.campaigns import change_settings
from campaign.leagues.operations.undo import entries_of_battle, plan_undo, undo
from exploration.expeditions.models import Expedition
from exploration.expeditions.operations import impulses, playing
from exploration.sequences import rewinding
from rosters.store import load_roster
from tests.support.expeditions import DRIVEN_OFF, GOLD


def take_back(deeps, numbers):
    deeps.organiser.do(undo, numbers, "that", "A slip", plan_undo(deeps.campaign, numbers).numbers)


def test_ten_markers_a_team_and_the_rival_joins_the_same_table(deeps):
    anna, bert = deeps.anna, deeps.bert
    assert 'name="markers" value="10"' in anna.read("new-expedition", anna.warband.uuid)
    for one, other in ((anna, bert), (bert, anna)):
        page = one.send("new-expedition", one.warband.uuid, opponents=other.warband.uuid, scenario="skaven", markers=10)
    assert page.count("hidden-marker") == 20 and "Skaven" in page
    bert.send("call-off-expedition", Battle.objects.get().uuid)
    assert not Battle.objects.exists() and not Expedition.objects.exists()


def test_the_markers_can_change_but_not_below_one_that_is_explored(deeps):
    id = deeps.set_out()
    deeps.explore(deeps.anna, 5, *GOLD)
    assert "Marker 5 has been explored" in deeps.bert.send("lay-out", id, scenario="basic", markers=4)
    deeps.bert.send("lay-out", id, scenario="skaven", markers=8)
    assert deeps.states == ["hidden"] * 4 + ["resolved"] + ["hidden"] * 3
    assert "cannot be called off" in deeps.bert.send("call-off-expedition", id)
    assert "cannot be called off" in deeps.bert.send("call-off", id)


def test_a_marker_goes_to_whoever_taps_first_and_can_be_put_back_until_a_die_falls(deeps):
    id, anna, bert = deeps.set_out(), deeps.anna, deeps.bert
    seen = re.search(r"seen=(\w+)", bert.read("expedition", id))[1]

    def poll():
        return bert.client.get(bert.url("expedition", id), {"seen": seen}, headers={"HX-Request": "true"}).status_code

    assert poll() == 204
    deeps.explore(anna, 1)
    assert poll() == 200 and "Team Anna got to marker 1 first" in deeps.explore(bert, 1)
    anna.send("withdraw-sequence", deeps.table.markers[0].sequence.uuid)
    deeps.explore(bert, 1, (1,))
    assert "answered already" in bert.send("withdraw-sequence", deeps.table.markers[0].sequence.uuid)
    assert deeps.table.markers[0].side.name == "Team Bert"


def test_a_player_cannot_act_for_the_other_team_at_the_same_table(deeps):
    id, anna, bert = deeps.set_out(), deeps.anna, deeps.bert
    entries = deeps.campaign.chain.length
    for url, form in [
        (anna.url("marker", id, 1), {"member": bert.first.id}),
        (anna.url("member-at-table", id, bert.first.id), {"action": "down"}),
        (anna.url("aftermath", id, bert.warband.uuid), {}),
    ]:
        assert anna.client.post(url, form | {"key": "k"}).status_code == 403
    assert deeps.campaign.chain.length == entries and "Goes out" not in anna.read("member-at-table", id, bert.first.id)


def test_foes_left_standing_can_be_beaten_by_the_other_team(deeps):
    deeps.set_out()
    deeps.explore(deeps.anna, 2, *DRIVEN_OFF)
    first = deeps.table.markers[1]
    assert (first.state, first.foes) == ("guarded", 2)
    deeps.explore(deeps.bert, 2, "All are out of action", "Nobody")
    assert [(party.kills, deeps.table.resolved_by(party.side)) for party in deeps.table.parties] == [(1, 0), (2, 1)]
    assert "Only an organiser can undo" in deeps.anna.send(
        "step-back", first.sequence.uuid, seen=rewinding.entries_of(first.sequence)[-1]
    )
    take_back(deeps, rewinding.entries_of(first.sequence))
    assert deeps.states == ["hidden"] * 6 and deeps.bert.sheet.roster.purse["xp"] == 0


def test_a_fight_holds_up_only_the_aftermath(deeps):
    id, anna = deeps.set_out(), deeps.anna
    deeps.explore(anna, 1, (2,), (1,))
    deeps.explore(anna, 2, *GOLD)
    deeps.explore(anna, 3, (1,), (1,), (6,), (1,), (1,))
    assert deeps.states[:3] == ["open", "resolved", "spent"]
    assert "End the expedition first" in deeps.bert.send("aftermath", id, deeps.bert.warband.uuid)
    assert "Team Anna beat Team Bert" in anna.send("end-expedition", id, winners=deeps.table.leaders[0].uuid)
    assert "no more markers" in deeps.explore(deeps.bert, 4)
    assert "Finish this first" in anna.send("aftermath", id, anna.warband.uuid)
    anna.answer_with("It is out of action", "Nobody")
    anna.send("aftermath", id, anna.warband.uuid)
    assert "Now: 52 Rep, 3 gold, 0 XP" in anna.answer_with("Nobody")


def test_casualties_and_opponents_are_recorded_and_put_right(deeps):
    id, anna = deeps.set_out(), deeps.anna
    for action in ("kill", "kill", "no-kill", "down"):
        anna.send("member-at-table", id, anna.first.id, action=action)
    assert anna.sheet.roster.purse["xp"] == 1 and "no longer on the table" in deeps.explore(anna, 1)
    assert "no longer applies" in anna.send("member-at-table", id, anna.first.id, action="leave")
    anna.send("member-at-table", id, anna.first.id, action="back")
    assert anna.first.marks == {"fought": 1, "able": 1}


def test_in_a_campaign_of_app_dice_a_tap_rolls_at_once(deeps):
    deeps.organiser.do(change_settings, dice="app")
    deeps.set_out()
    deeps.explore(deeps.anna, 1)
    assert deeps.campaign.chain.entries.filter(kind="marker", app_dice=True).exists()


def test_a_team_is_on_one_expedition_at_a_time(deeps):
    anna, carl = deeps.anna, deeps.join("carl", "chaos")
    deeps.set_out()
    second = carl.do(playing.meet, carl.warband, [anna.warband.entrant], "", "basic", 3)
    with pytest.raises(Refused, match="must first come home"):
        anna.do(playing.set_out, second, anna.warband)


def test_undoing_the_expedition_puts_both_teams_back(deeps):
    before = [player.sheet.roster for player in (deeps.anna, deeps.bert)]
    deeps.set_out()
    deeps.explore(deeps.anna, 1, *GOLD)
    deeps.explore(deeps.bert, 2, (2,), (6,), "It is out of action", deeps.bert.first.name, "Nobody else")
    deeps.explore(deeps.anna, 3)
    deeps.come_home(deeps.bert)
    take_back(deeps, entries_of_battle(deeps.battle))
    assert [player.sheet.roster for player in (deeps.anna, deeps.bert)] == before
    assert not Expedition.objects.exists() and not deeps.anna.warband.sequences.exists()


def with_a_guest(deeps):
    anna = deeps.anna
    deeps.battle = anna.do(playing.meet, anna.warband, [deeps.bert.warband.entrant], "The Elves", "basic", 2)
    anna.do(playing.set_out, deeps.battle, anna.warband)
    return deeps.battle.uuid, deeps.table.guests[0].uuid


def test_a_guests_markers_are_recorded_and_count_towards_the_winner(deeps):
    (id, guest), anna = with_a_guest(deeps), deeps.anna
    assert "The Elves explore it" in anna.read("marker", id, 1)
    assert "1 resolved · a guest" in anna.send("marker", id, 1, guest=guest, outcome="resolved")
    deeps.bert.send("marker", id, 6, guest=guest, outcome="spent")
    assert deeps.states == ["resolved", *["hidden"] * 4, "spent"]
    assert [side.name for side in deeps.table.leaders] == ["The Elves"]
    assert "The Elves got to marker 1 first" in deeps.explore(anna, 1)
    assert "Marker 6 has been explored" in anna.send("lay-out", id, scenario="basic", markers=5)
    assert "Pick a guest" in anna.send("marker", id, 2, guest=deeps.table.sides[0].uuid, outcome="resolved")
    anna.send("marker", id, 6, **{"put-back": "1"})
    assert deeps.states[5] == "hidden"
    take_back(deeps, entries_of_battle(deeps.battle))
    assert not Expedition.objects.exists()


def test_a_team_and_a_guest_can_each_finish_the_others_fight(deeps):
    (id, guest), anna = with_a_guest(deeps), deeps.anna
    assert "Say which foes" in anna.send("marker", id, 1, guest=guest, outcome="guarded", foes="2")
    anna.send("marker", id, 1, guest=guest, outcome="guarded", foe="Goblins", foes="2")
    deeps.explore(anna, 1, "All are out of action", "Nobody")
    assert "No guest was the last" in anna.send("marker", id, 1, **{"put-back": "1"})
    deeps.explore(anna, 2, *DRIVEN_OFF)
    anna.send("marker", id, 2, guest=guest, outcome="resolved")
    assert [(marker.state, marker.side.name) for marker in deeps.table.markers[:2]] == [
        ("resolved", "Team Anna"),
        ("resolved", "The Elves"),
    ]
    assert (anna.sheet.roster.purse["xp"], anna.sheet.roster.marks["resolved"]) == (3, 1)


def test_the_second_phone_to_end_the_expedition_is_told_the_result(deeps):
    id = deeps.set_out()
    deeps.anna.send("end-expedition", id, winners=deeps.table.sides[0].uuid)
    assert "The expedition has been ended already: Team Anna beat" in deeps.bert.send("end-expedition", id)


def test_exploring_reads_only_the_explorers_roster(deeps, monkeypatch):
    deeps.set_out()
    member, read, load = deeps.bert.first.id, [], load_roster
    monkeypatch.setattr(
        "exploration.expeditions.presenters.table.load_roster",
        lambda team: read.append(team.entrant.name) or load(team),
    )
    deeps.bert.do(playing.explore, deeps.battle, 1, member)
    assert read == ["Team Bert"]


def test_the_latest_news_tells_a_fight_once_and_leaves_out_rolls_to_act(deeps):
    id, anna = deeps.set_out(), deeps.anna
    deeps.explore(anna, 1, *DRIVEN_OFF)
    anna.do(impulses.add_members, deeps.battle)
    table = deeps.table
    anna.do(impulses.take_go, deeps.battle, impulses.still_to_go(table, table.expedition)[0].key, 4)
    page = anna.read("expedition", id)
    assert page.count("against 3 × Monsters") == 1 and "Turn 1" not in page


def test_a_member_named_after_his_troop_is_not_labelled_twice(deeps):
    id = deeps.set_out()
    assert "<small>Zombie" not in deeps.bert.read("marker", id, 1)
    assert "<small>Greatsword" in deeps.anna.read("marker", id, 1)


def test_a_trap_says_what_it_was_checked_against(deeps):
    deeps.set_out()
    assert "Leadership check against 7" in deeps.explore(deeps.anna, 1, (1,), (5,), (1, 1))


def test_joint_winners_each_won_against_the_loser_alone(deeps):
    anna, bert, carl = deeps.anna, deeps.bert, deeps.join("carl", "chaos")
    deeps.battle = anna.do(playing.meet, anna.warband, [bert.warband.entrant, carl.warband.entrant], "", "basic", 1)
    for player in (anna, bert, carl):
        player.do(playing.set_out, deeps.battle, player.warband)
    first, second, third = deeps.table.sides
    page = anna.send("end-expedition", deeps.battle.uuid, winners=[first.uuid, second.uuid])
    assert "Team Anna and Team Bert beat Team Carl" in page
    for player, headline in [
        (anna, "Team Anna won against Team Carl"),
        (bert, "Team Bert won against Team Carl"),
        (carl, "Team Carl lost against Team Anna and Team Bert"),
    ]:
        assert f"<h2>{headline}</h2>" in player.send("aftermath", deeps.battle.uuid, player.warband.uuid)
    sides = deeps.table.sides
    assert [side.enemies_among(sides) for side in sides] == [[third], [third], [first, second]]
