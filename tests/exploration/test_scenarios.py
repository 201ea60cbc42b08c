"""What each scenario pays, and how one is chosen."""

import pytest

from campaign.engine.questions import Answer, Roll
from campaign.leagues.acting import acting
from campaign.leagues.models import Battle
from campaign.leagues.season.operations.rounds import start_round
from exploration.models import Tally
from rosters.rules.state import Effect
from tests.exploration.charts.bands import CITY, EMPIRE, LUSTRIA, rules_of
from tests.support.club_night import Night, down, rolls_in, told
from tests.support.scripted_warbands import mercenaries, mordheim

COUNTERS = {"carrier": (1, 0), "counters": (0, 1)}
FINDS = {"crimson-shade": (0, 0), "lucky-charm": (0, 0), "holy-relic": (0, 0)}
# The awards that differ, then each objective's experience and shards, then the winner's haul if every die shows 6.
AWARDS = {
    "defend-the-find": ({}, {"inside": (0, 1)}, ""),
    "skirmish": ({}, {}, ""),
    "wyrdstone-hunt": ({}, COUNTERS, ""),
    "breakthrough": ({}, {"through": (1, 0)}, ""),
    "street-fight": ({}, {"first": (1, 0)}, ""),
    "chance-encounter": ({}, {"own": (0, 0), "theirs": (0, 0)}, ""),
    "hidden-treasure": ({}, {"finder": (2, 0)}, "18 gold, 3 treasure, 1 light-armour, 1 sword, 3 gem"),
    "occupy": ({}, {}, ""),
    "surprise-attack": ({}, {}, ""),
    "treasure-hunt": ({}, COUNTERS, ""),
    "street-brawl": ({}, {}, ""),
    "the-pool": ({}, COUNTERS, ""),
    "the-lost-prince": ({}, {}, "30 gold, 3 sword, 1 heavy-armour, 1 light-armour, 1 shield, 1 helmet, 3 gem"),
    "the-wizards-mansion": (
        {},
        FINDS | {"mandrake-root": (0, 0), "cathayan-silk-cloak": (0, 0)},
        "30 gold, 3 gem, 1 tome-of-magic, 1 gromril-sword, 1 athame, 3 healing-herbs, 1 dispel-scroll",
    ),
    "ambush": ({}, COUNTERS, ""),
    "monster-hunt": (
        {},
        {"wounds": (1, 0), "slayer": (2, 0)},
        "90 gold, 4 treasure, 1 artefact, 1 gromril-axe, 1 heavy-armour, 2 light-armour, 1 shield, 1 helmet, 3 sword, "
        "3 gem",
    ),
    "bounty-hunting": ({}, {"shot": (1, 0), "bandits": (0, 0)}, "6 crossbow, 3 sword, 12 dagger"),
    "lost-in-the-bogs": ({}, {}, ""),
    "stagecoach-ambush": ({}, {"wrecker": (1, 0), "captor": (2, 0), "escort": (2, 0)}, ""),
    "the-thing-in-the-woods": ({}, {"things": (2, 0), "bitten": (0, 0)}, ""),
    "the-frenzied-mob": ({}, {"looted": (1, 0)}, ""),
    "the-secrets-of-beujuntae": (
        {"victory": 0, "kill": 0},
        {"carrier": (1, 0)},
        "12 gold, 2 experience, 1 magic-sickle, 6 gem, 1 ancient-bone-armour",
    ),
    "jungle-skirmish": ({"victory": 0}, {}, "2 experience"),
    "island-hopping": ({}, {"island": (1, 0)}, ""),
    "the-hunters-become-the-hunted": (
        {"victory": 2},
        dict.fromkeys(["alive", "sold", "dead", "beastmaster", "plants", "eaten"], (0, 0)),
        "",
    ),
    "lost-temple-of-the-slann": (
        {},
        FINDS | {"dark-venom": (0, 0), "heavy-armour": (0, 0)},
        "36 gold, 6 gem, 2 tome-of-magic, 2 gromril-sword, 2 cloak-of-mists, 6 healing-herbs, 2 dispel-scroll",
    ),
    "dems-my-gubbinz": ({}, {"sacred": (1, 0), "gubbinz": (0, 0)}, ""),
    "kidnapped": ({}, {"holder": (1, 0), "sacrificed": (0, 0), "rescued": (0, 0)}, ""),
    "scourge-and-purge": (
        {"victory": 2, "kill": 0},
        {"felled": (1, 0), "purged": (1, 0), "wizard": (3, 0), "captain": (3, 0)},
        "",
    ),
    "finders-keepers": ({}, COUNTERS, ""),
    "mule-train": ({}, {"driver": (1, 0), "delivered": (0, 0), "stolen": (0, 0)}, ""),
}


def haul(id, face=6, won=True, **known):
    """What a Captain and a Champion gain if every die shows one face, and they take the first of any choice."""

    def oracle(question):
        values = [face] * len(question.sides) if isinstance(question, Roll) else [question.open[0].key] * question.picks
        return Answer(question.key, question.prompt, values)

    band = mercenaries(gold=0).fight(scenario=mordheim().battle_scenarios[id].name, won=won, **known)
    band.play_with(oracle, ["scenario-rewards"])
    items = ["artefact" if mordheim().items[each].unique else each for each in band.gear()]
    found = {**band.roster.purse, "experience": sum(each.experience for each in band.roster.warriors) - 28}
    found |= {each: items.count(each) for each in items}
    return ", ".join(f"{count} {what}" for what, count in found.items() if count)


def test_there_are_31():
    assert mordheim().battle_scenarios.keys() == AWARDS.keys() and len(AWARDS) == 31


@pytest.mark.parametrize("id", AWARDS)
def test_its_awards(id):
    scenario, (awards, objectives, winnings) = mordheim().battle_scenarios[id], AWARDS[id]
    assert scenario.awards == awards
    assert {key: (each.experience, each.treasure) for key, each in scenario.objectives.items()} == objectives
    assert (haul(id), haul(id, won=False)) == (winnings, "")
    assert scenario.terrain and scenario.set_up and scenario.first_turn and scenario.victory


@pytest.mark.parametrize(
    ("id", "face", "found"),
    [
        ("hidden-treasure", 2, "6 gold"),
        ("hidden-treasure", 3, "9 gold, 1 sword"),
        ("hidden-treasure", 4, "12 gold, 1 light-armour, 1 sword"),
        ("the-lost-prince", 4, "20 gold, 2 sword, 1 light-armour, 1 shield, 1 helmet"),
        ("the-wizards-mansion", 4, "20 gold, 1 tome-of-magic, 1 athame, 2 healing-herbs"),
        ("monster-hunt", 4, "20 gold, 3 treasure, 2 light-armour, 1 shield, 1 helmet, 2 sword"),
        ("the-secrets-of-beujuntae", 3, "6 gold, 2 experience, 1 magic-sickle"),
        ("lost-temple-of-the-slann", 4, "24 gold, 2 tome-of-magic, 4 healing-herbs"),
    ],
)
def test_each_row_of_a_hoard_needs_its_own_roll(id, face, found):
    assert haul(id, face) == found


@pytest.mark.parametrize(
    ("id", "objective", "times", "face", "found"),
    [
        ("chance-encounter", "own", 3, 1, "2 treasure"),
        ("chance-encounter", "theirs", 1, 1, "1 treasure"),
        ("chance-encounter", "theirs", 3, 1, "2 treasure"),
        ("the-wizards-mansion", "mandrake-root", 1, 3, "15 gold, 2 mandrake-root"),
        ("bounty-hunting", "bandits", 8, 1, "48 gold, 6 crossbow, 1 sword, 2 dagger"),
        ("the-hunters-become-the-hunted", "alive", 2, 1, "4 experience"),
        ("the-hunters-become-the-hunted", "sold", 2, 1, "160 gold"),
        ("the-hunters-become-the-hunted", "dead", 1, 1, "40 gold"),
        ("the-hunters-become-the-hunted", "beastmaster", 1, 5, "3 treasure"),
        ("dems-my-gubbinz", "gubbinz", 3, 2, "12 gold"),
        ("kidnapped", "sacrificed", 1, 5, "5 experience"),
        ("kidnapped", "rescued", 1, 2, "50 gold, 2 experience"),
        ("mule-train", "delivered", 2, 4, "16 gold"),
        ("mule-train", "stolen", 2, 1, "15 gold, 1 dagger, 1 shield, 1 helmet"),
    ],
)
def test_an_objective_that_takes_dice_or_a_sum(id, objective, times, face, found):
    known = {"objectives": [[objective, "", times]], "down": ["champion"], "downed": ["hero", "henchman", "hero"]}
    assert haul(id, face, **known) == found


@pytest.mark.parametrize(
    ("setting", "two", "more"),
    [
        (CITY, "Skirmish", "Street Brawl"),
        (EMPIRE, *["Stagecoach Ambush"] * 2),
        (LUSTRIA, "Dem's My Gubbinz!", "Treasure Hunt"),
    ],
)
def test_each_setting_has_its_own_tables(setting, two, more):
    rules = rules_of(setting)
    for id, seven in (("two-player-scenarios", two), ("multiplayer-scenarios", more)):
        rows = rules.tables[id].rows
        assert [row.name for row in rows if row.roll == "7"] == [seven]
        assert [row.roll for row in rows if not rules.scenario_named(row.name)] == ["2", "12"]


def roll_for_it(player, *faces):
    dice = {f"face-{place}": face for place, face in enumerate(faces)} | {"dice": "table" if faces else "app"}
    return player.post(player.url("throw", player.side.uuid), dice, throw="scenario")


def test_the_scenario_is_rolled_once_into_the_log_and_briefed(night):
    night.ann.meet(night.bob)
    assert "D3+1 counters" in roll_for_it(night.ann, 2, 3).text
    assert "rolled already" in told(roll_for_it(night.bob))
    assert (Tally.objects.get().marks["scenario"], rolls_in(night)) == ("Wyrdstone Hunt", [([2, 3], "table")])


def test_on_a_12_the_lowest_rating_picks(night):
    night.ann.meet(night.bob)
    assert "for the scenario: The Cult pick" in roll_for_it(night.ann, 6, 6).text


@pytest.mark.parametrize(("dice", "faces", "cause"), [("app", (1, 2), "the app makes"), ("table", (), "yours to roll")])
def test_the_campaigns_rule_on_dice_holds(db, dice, faces, cause):
    night = Night(dice=dice)
    night.ann.meet(night.bob)
    assert cause in told(roll_for_it(night.ann, *faces)) and not rolls_in(night)


@pytest.mark.parametrize(("amount", "picker"), [("1", "The Halberds"), ("-1", "The Cult")])
def test_an_effect_gives_the_choice(night, amount, picker):
    effect = Effect("0" * 32, "A map", "", "boon", definition={"modifies": {"picks_scenario": amount}})
    night.ann.change(lambda sheet: sheet.roster.effects.append(effect))
    page = night.ann.meet(night.bob)
    assert f"{picker} (A map) pick the scenario." in page.text and "Roll for the scenario" not in page.text
    assert "pick the scenario" in told(roll_for_it(night.bob))


def test_the_rounds_scenario_brings_its_awards_and_objectives(night):
    ann = night.ann
    with acting(night.organiser) as operation:
        start_round(operation, "empire-in-flames", scenario="scourge and purge")
    assert "possessed wizard" in ann.browser.get(ann.url("briefing", ann.warband.uuid)).text
    ann.meet(night.bob)
    ann.finish("won", down(night.bob["Vex"], by=ann["Mara"]) | {f"aim:wizard:{ann['Mara'].id}": "1"})
    assert (ann["Kurt"].experience, ann["Mara"].experience) == (20 + 1 + 2, 8 + 1 + 3)


def test_an_objective_that_is_tapped_late_is_caught_up(night):
    ann = night.ann
    ann.meet(night.bob)
    tally = ann.url("tally", ann.side.uuid)
    ann.post(tally, tap="scenario", to="Wyrdstone Hunt")
    ann.finish("lost", {f"aim:counters:{ann.side.uuid}": "2"})
    assert (ann.sheet.roster.purse["treasure"], Battle.objects.get().scenario) == (2, "Wyrdstone Hunt")
    ann.tap([1, 2])
    ann.pick("Keep it all")
    assert ann.post(tally, tap=f"aim:carrier:{ann['Mara'].id}", to="1").json()["saved"]
    assert ann.sequence.kind == "catch-up"


def test_a_typed_scenario_pays_gold_and_items(night):
    ann = night.ann
    ann.meet(night.bob)
    side = ann.side.uuid
    assert "no item “Swrod”. Did you mean “Sword”?" in told(ann.finish("won", {f"items:{side}": "Swrod"}))
    ann.finish(
        "won", {"own-scenario": "The Well", f"gold:{side}": "35", f"items:{side}": "2x gems, club, mace or hammer"}
    )
    roster = ann.sheet.roster
    assert (roster.purse["gold"], Battle.objects.get().scenario) == (135, "The Well")
    assert [item.type for item in roster.gear(None)] == ["gem", "gem", "club-mace-hammer"]
