"""The cards, the queue of taps and the rout test, as the server has them."""

from dataclasses import replace

import pytest

from campaign.leagues.acting import acting
from campaign.leagues.operations.undo import plan_undo, take_back
from campaign.leagues.season.operations.closing import close_season
from campaign.leagues.season.scoring import Scoring, change_scoring
from campaign.leagues.season.standings import standings
from exploration.battles.routing import chance_to_pass, rout_test
from exploration.battles.tallies import Field
from exploration.models import Tally
from rosters.rules import ranks
from tests.support.club_night import Night, down, rolls_in


def tap(player, name, to="1", was="", **more):
    return player.post(player.url("tally", player.side.uuid), tap=name, to=to, was=was, **more).json()


def out(player, name, model=1):
    return tap(player, f"down:{player[name].id}:{model}")


def rout(player, *faces, turn=1, needs=8, **more):
    dice = {f"face-{place}": face for place, face in enumerate(faces)} | {"dice": "table" if faces else "app"}
    return player.post(player.url("tally", player.side.uuid), dice, throw="rout", turn=turn, needs=needs, **more).json()


def due(player):
    test = rout_test(Field(player.campaign, player.side.battle), player.side)
    return test.due and test.by.fighter.name


def screen(player):
    return " ".join(player.browser.get(player.url("side", player.side.uuid)).text.split())


@pytest.fixture
def ann(night):
    night.ann.meet(night.bob)
    return night.ann


@pytest.fixture
def shaken(ann):
    """Two of her five are out."""
    out(ann, "Spears", 1)
    out(ann, "Spears", 2)
    return ann


def test_a_card_has_the_save_the_weapons_and_what_each_rule_means(night, ann):
    gear = ("heavy-armour", "shield", "handgun")
    night.bob.change(lambda sheet: [ranks.add_item(sheet, id, sheet.roster.leader) for id in gear])
    page = screen(ann)
    assert "<small>Save</small> <b>4+</b>" in page and "<b>Handgun</b> Range 24″ · S4" in page
    assert "<b>Move or fire.</b> It cannot shoot" in page and "Vision of Torment (10+)" in page


def test_what_falls_due_each_turn_is_named(db):
    night = Night(ann=("orc-mob", [("Grok", "orc-boss", 1), ("Boyz", "orc-boy", 2), ("Lump", "troll", 1)]))
    night.ann.meet(night.bob)
    due = night.ann.browser.get(night.ann.url("side", night.ann.side.uuid)).context["screen"].each_turn
    assert [(name, [each["name"] for each in who]) for name, _, who in due] == [
        *[("Animosity", ["Boyz"]), ("Stupidity", ["Lump"])]
    ]


def test_a_tap_that_arrives_twice_applies_once(night, ann):
    name = f"state:{ann['Mara'].id}:1"
    tap(ann, name, "stunned", key="first")
    tap(night.bob, name, "", was="stunned")
    assert name not in tap(ann, name, "stunned", key="first")["marks"]


def test_two_phones_that_disagree_are_told_both_values(night, ann):
    name = f"state:{ann['Mara'].id}:1"
    tap(night.bob, name, "stunned")
    answers = [tap(ann, name, "knocked-down", key="same") for _ in range(2)]
    assert all("“Mara: stunned”, so “Mara: down” was not saved" in each["problem"] for each in answers)
    assert answers[0]["marks"][name] == "stunned"


def test_a_tap_for_a_field_that_has_closed_is_not_dropped_in_silence(night, ann):
    night.bob.finish("won")
    assert "“The Halberds won” was not saved" in tap(ann, f"result:{ann.side.uuid}", "won")["problem"]
    assert tap(ann, f"result:{ann.side.uuid}", "lost")["saved"] and out(ann, "Mara")["saved"]


def test_a_test_is_due_at_a_quarter_on_the_best_leadership_that_is_left(ann):
    out(ann, "Spears")
    tap(ann, f"state:{ann['Mara'].id}:1", "fled")
    assert not due(ann)
    out(ann, "Spears", 2)
    tap(ann, f"state:{ann['Kurt'].id}:1", "knocked-down")
    assert due(ann) == "Kurt" and "Kurt: 8 or less. The chance is 72%." in screen(ann)
    tap(ann, f"state:{ann['Kurt'].id}:1", "stunned", was="knocked-down")
    assert due(ann) == "Spears"


def test_goblins_count_half_and_a_hired_sword_never_leads(db):
    mob = [("Grok", "orc-boss", 1), ("Gits", "goblin-warrior", 4), ("Ogg", "ogre-bodyguard", 1)]
    night = Night(ann=("orc-mob", mob))
    ann = night.ann
    ann.meet(night.bob)
    out(ann, "Grok")
    out(ann, "Gits", 1)
    assert not due(ann)
    out(ann, "Gits", 2)
    assert due(ann) == "Gits"


def test_no_test_is_due_in_a_scenario_that_has_none(shaken):
    tap(shaken, "scenario", "Occupy")
    assert not due(shaken) and "none is due" in rout(shaken, 1, 1)["problem"]


def test_the_chances_of_passing():
    assert [chance_to_pass(leadership, 2) * 36 for leadership in range(5, 11)] == [10, 15, 21, 26, 30, 33]


def test_one_test_a_turn_goes_into_the_log_and_a_failure_loses_the_battle(night, shaken):
    assert rout(shaken, 4, 4)["saved"] and "already" in rout(shaken)["problem"]
    answer = rout(shaken, 4, 5, turn=2)
    assert answer["marks"][f"result:{shaken.side.uuid}"] == "lost"
    assert Tally.objects.get().marks[f"result:{night.bob.side.uuid}"] == "won"
    assert rolls_in(night) == [([4, 4], "table"), ([4, 5], "table")]
    assert night.entries()[-1].sentence == "The Halberds fail a rout test in turn 2, with 9 against 8"


def test_a_skill_gives_one_second_try(night, shaken):
    shaken.change(lambda sheet: sheet.roster.leader.skills.append("ostlander-blood-oath"))
    rout(shaken, 6, 6)
    assert f"result:{shaken.side.uuid}" not in rout(shaken, 1, 1)["marks"]
    assert "already" in rout(shaken, 1, 1)["problem"]


def test_a_test_on_a_leadership_that_the_record_no_longer_gives_is_refused(night, shaken):
    tap(night.bob, f"down:{shaken['Kurt'].id}:1")
    assert (
        "of 4 and 4 was not entered. It was against 8, and by the record it is against 7"
        in rout(shaken, 4, 4)["problem"]
    )


def test_a_test_that_an_organiser_undoes_can_be_taken_again(night, shaken):
    rout(shaken, 1, 1)
    with acting(night.organiser) as operation:
        take_back(operation, plan_undo(night.campaign, [night.entries()[-1].number]), "Undone")
    assert rout(shaken)["saved"]


def test_the_odds_follow_the_record(night, ann):
    ann.change(lambda sheet: ranks.add_item(sheet, "sword", sheet.roster.warriors[2]))
    asked = {"mine": f"{ann['Spears'].id}:1", "theirs": f"{night.bob['Hoods'].id}:2"}
    assert "<b>11.1%</b> <small>1/9</small>" in ann.browser.get(ann.url("odds", ann.side.uuid), asked).text
    tap(ann, f"state:{asked['theirs']}", "stunned")
    assert "<b>100.0%</b>" in ann.browser.get(ann.url("odds", ann.side.uuid), asked).text


def test_wyrdcry_has_the_screen_with_its_own_figures_and_no_odds(db):
    vampires = ("undead", [("Vlad", "vampire", 1), ("Gnaw", "ghoul", 1)])
    night = Night(setting="wyrdcry", ann=vampires, bob=vampires)
    ann = night.ann
    ann.meet(night.bob)
    page = screen(ann)
    assert (
        "Wounds taken, of 12" in page and "Bravery" in page and "odds" not in page.lower().replace("the odds and", "")
    )
    assert tap(ann, f"wounds:{ann['Gnaw'].id}:1", "7")["saved"]
    assert ann.browser.get(ann.url("odds", ann.side.uuid)).status_code == 404


def test_a_felled_leader_scores_and_cannot_be_added_once_the_season_is_closed(night):
    ann, bob = night.ann, night.bob
    with acting(night.organiser) as operation:
        change_scoring(operation, Scoring(leader=2))
    ann.meet(bob)
    ann.finish("won", down(ann["Kurt"]) | down(bob["Nail"]))
    with acting(night.organiser) as operation:
        close_season(operation)
    assert "The season is closed" in tap(bob, f"down:{bob['Vex'].id}:1", "1")["problem"]
    night.campaign.refresh_from_db()
    assert [(each.entrant.name, each.points) for each in standings(night.campaign)] == [
        ("The Halberds", 3),
        ("The Cult", 2),
    ]


def test_an_attacker_whose_id_begins_with_a_zero_gets_his_kill(night):
    ann, bob, id = night.ann, night.bob, "0bad0bad-0000-4000-8000-000000000000"
    ann.change(lambda sheet: sheet.roster.warriors.append(replace(ann["Mara"], id=id, name="Zero")))
    ann.meet(bob)
    ann.finish("won", down(bob["Nail"], by=ann["Zero"]))
    assert ann.sequence.battle["warriors"][id]["kills"] == 1
