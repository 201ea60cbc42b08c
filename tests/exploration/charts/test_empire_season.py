"""What Empire in Flames entries do to later steps and later battles, through the real sequences."""

import pytest

from campaign.ledger.models import Entry
from tests.exploration.charts.bands import EMPIRE, Band
from tests.exploration.charts.season import Season

pytestmark = pytest.mark.django_db

DO, SALE = "What do you do", "do you sell"
HAG, RING, ICON, HOLY_MAN = "4 4 4 4", "5 5 5 5 5", "4 4 4 4 4 4", "5 5 5 5 5 5"
DEAD, LEG_WOUND, ROBBED, RECOVERY, CAPTURED, PITS = [1, 1], [2, 2], [3, 6], [4, 4], [6, 1], [6, 5]


@pytest.mark.parametrize(
    ("entry", "cues", "price"),
    [("3 3 3", {DO: "Stay"}, 35), ("1 1 1 1 1", {DO: "Stay"}, 40), ("2 2 2 2 2", {}, 40), (HAG, {DO: "Fill"}, 40)],
)
def test_a_meal_waits_for_the_next_sale_and_is_spent_by_it(entry, cues, price):
    band = Season(EMPIRE)
    band.after_battle(entry, cues)
    assert band.after_battle(cues={SALE: "Sell 1"})["gold"] == price
    assert band.after_battle(cues={SALE: "Sell 1"})["gold"] == 30


@pytest.mark.parametrize(("entry", "cues", "prices"), [("6 6 6", {}, [22, 2]), ("1 1 1 1 1", {DO: "Stay"}, [20, 3])])
def test_a_merchant_waits_for_the_next_purchase_and_serves_until_the_next_battle(entry, cues, prices):
    band = Season(EMPIRE)
    band.after_battle(entry, cues)
    band.after_battle()
    assert [band.buy("crossbow"), band.buy("club-mace-hammer")] == prices
    band.after_battle()
    assert band.buy("crossbow") == 25


def test_gingerbread_halves_one_upkeep_rounding_up():
    band = Season(EMPIRE)
    band.enlist("pit-fighter", "Hireling")
    assert band.after_battle(HAG, {DO: "Fill"})["gold"] == -8
    assert band.after_battle()["gold"] == -15


def test_the_assassin_is_first_paid_after_his_first_battle():
    band = Season(EMPIRE)
    assert band.after_battle("3 3 3 3 3", {DO: "Free him"})["gold"] == 4
    assert band.after_battle()["gold"] == -20


def test_refugees_add_a_die_to_one_exploration():
    band = Season(EMPIRE)
    band.after_battle("4 4", {DO: "Hear"})
    for dice in (6, 5):
        band.after_battle(down=["Sixth"])
        assert len(band.questions("Exploration dice")[0].sides) == dice


@pytest.mark.parametrize(
    ("entry", "cues"),
    [("2 2", {DO: "Question", "knows": 5}), ("4 4 4", {DO: "Walk with"}), ("6 6 6 6", {DO: "Follow"})],
)
def test_a_boon_for_the_table_lasts_for_one_battle(entry, cues):
    band = Season(EMPIRE)
    band.after_battle(entry, cues)
    band.before_battle()
    assert len(band.effects) == 1
    band.after_battle()
    assert band.effects == []


def test_the_strigany_also_steal_what_this_exploration_found():
    band = Season(EMPIRE)
    band.after_battle("2 2 2", {DO: "Trade", "Your purse": 3})
    assert band.sheet.roster.purse == {"gold": 0, "treasure": 0}


def test_witnesses_are_remembered_in_later_battles():
    band = Season(EMPIRE, "evil")
    band.after_battle("3 3 3", {DO: "Loot", "Witnesses": 1})
    assert band.after_battle("3 3 3", {"Gold": 2})["gold"] == 2
    assert not band.questions(DO)


def test_experience_from_a_fight_earns_its_advance_in_the_same_sequence():
    band = Season(EMPIRE)
    band.after_battle("1 1 1", {DO: "Attack", "Experience to share": 2, "Share out": ["Second"] * 2})
    assert (band["Second"].experience, len(band.questions("Second: advance"))) == (11, 1)


def test_the_ring_brings_back_a_dead_leader_with_his_gear_place_and_experience():
    band = Season(EMPIRE)
    band.give("sword", "Leader")
    band.after_battle(RING, {"Leader: serious": DEAD, DO: "Sleep"}, down=["Leader"], won=True)
    leaders = [each.name for each in band.sheet.roster.living if each.leader]
    assert (leaders, band.gear("Leader"), band["Leader"].fate) == (["Leader"], ["sword"], "")
    assert (band["Leader"].experience, band["Second"].experience) == (22, 9)
    assert not band["Leader"].marks.get("able")


def test_a_ring_that_leaves_seven_heroes_asks_which_one_goes():
    band = Season(EMPIRE)
    band.give("sword", "Third")
    band.after_battle()
    cues = {"Second: serious": DEAD, "Group: advance": [6, 6], DO: "Sleep", "Who leaves": "Third"}
    band.after_battle(RING, cues, down=["Second"])
    [asked] = band.questions("Who leaves")
    assert len(asked.options) == 6
    assert "Leader" not in [option.label for option in asked.options]
    assert (len(band.sheet.heroes), band["Second"].alive, band["Third"].alive) == (6, True, False)
    assert band.gear() == ["sword"]


def test_the_ring_brings_back_a_wiped_out_group():
    band = Season(EMPIRE)
    band.give("spear", "Group")
    band.after_battle(RING, {": injury": [1, 2, 1, 2], DO: "Sleep"}, down=["Group"] * 4)
    group = band["Group"]
    assert (group.count, group.lost, group.experience, band.gear("Group")) == (4, 0, 1, ["spear"])


def test_the_ring_gives_a_thinned_group_its_experience_only_once():
    band = Season(EMPIRE)
    band.after_battle(RING, {": injury": 1, DO: "Sleep"}, down=["Group"])
    assert (band["Group"].count, band["Group"].experience) == (4, 1)


@pytest.mark.parametrize("injury", [LEG_WOUND, ROBBED, CAPTURED, PITS, [3, 5], [6, 6]])
def test_the_ring_undoes_any_injury(injury):
    band = Season(EMPIRE)
    band.give("sword", "Second")
    band.after_battle(RING, {"Second: serious": injury, DO: "Sleep"}, down=["Second"])
    assert (band.effects, band.gear("Second"), band["Second"].experience) == ([], ["sword"], 9)
    assert not band.questions("What becomes of") + band.questions("Who charges")


def test_the_ring_leaves_older_injuries_alone():
    band = Season(EMPIRE)
    band.after_battle(cues={"Second: serious": LEG_WOUND}, down=["Second"])
    band.after_battle(RING, {"Second: serious": LEG_WOUND, DO: "Sleep"}, down=["Second"])
    assert band.stat("Second", "M") == 3


def test_cancelled_rolls_stay_in_the_log():
    band = Season(EMPIRE)
    band.after_battle(RING, {"Second: serious": DEAD, DO: "Sleep"}, down=["Second"])
    [injury] = band.sequence.runs.filter(title="Second")
    entries = Entry.objects.filter(chain=band.member.campaign.chain)
    assert injury.cancelled
    assert entries.filter(number__in=injury.entries).exists()
    assert not entries.filter(number__in=injury.entries, cancellations=None).exists()


def test_walking_past_the_ring_leaves_the_dead_dead():
    band = Season(EMPIRE)
    band.after_battle(RING, {"Second: serious": DEAD, DO: "Walk on"}, down=["Second"])
    assert not band["Second"].alive


def test_the_faerie_curse_takes_the_lower_roll_until_it_is_lifted():
    band = Season(EMPIRE, "undead")
    band.after_battle(RING, {DO: "Destroy"})
    band.after_battle(cues={"Second: serious": RECOVERY + LEG_WOUND, ": injury": [2, 6]}, down=["Second", "Group"])
    assert (band.effects, band["Group"].count) == (["Faerie curse", "Leg wound"], 3)
    band.after_battle("4 4 4 4 4", {DO: "Seek"})
    band.after_battle(down=["Third"])
    assert len(band.questions("Third: serious")) == 1


def test_the_blessing_gives_a_choice_of_injuries_after_the_next_battle_only():
    band = Season(EMPIRE)
    band.after_battle(HOLY_MAN, {DO: "Ask his blessing"})
    cues = {"Second: serious": DEAD + LEG_WOUND, ": injury": [1, 3], "Which result": ["Leg Wound", "Recovers"]}
    band.after_battle(cues=cues, down=["Second", "Group"])
    assert (band.effects, band["Group"].count) == (["Leg wound"], 4)
    band.after_battle(down=["Third"])
    assert len(band.questions("Third: serious")) == 1


def test_the_icon_calls_before_each_battle_until_its_wearer_goes():
    band = Season(EMPIRE)
    band.after_battle(ICON, {"Who wears": "Leader"})
    band.before_battle({"call of the Icon": 2})
    band.after_battle()
    assert band.curses == ["Curse of the Icon"]
    band.before_battle({"call of the Icon": 1, "Who takes over": 2})
    assert (band["Leader"].alive, band.curses, band.sheet.roster.leader.name) == (False, [], "Third")


def test_robbers_cannot_take_the_icon_but_a_cure_does():
    band = Season(EMPIRE)
    band.after_battle(ICON, {"Who wears": "Second"})
    band.after_battle(cues={"Second: serious": ROBBED}, down=["Second"])
    assert band.gear("Second") == ["chaos-icon"]
    band.after_battle(HOLY_MAN, {DO: "Ask him to lift"})
    band.before_battle()
    assert (band.gear("Second"), band.questions("Icon")) == ([], [])


def test_the_hags_curse_outlasts_battles():
    band = Season(EMPIRE)
    band.after_battle(HAG, {DO: "Fill", "The hag": 2})
    band.after_battle(cues={SALE: "Sell 1"})
    assert band.effects == band.curses == ["Hag's curse"]


LAYING = {
    "Hag's curse": (HAG, "Fill", 1),
    "Curse of the Icon": (ICON, "Second"),
    "Faerie curse": (RING, "Destroy", 1, "Leader"),
}


def cursed(kind, *curses):
    """Only the Undead and the Chaotic can earn the faeries' curse, so the warband is Chaotic while it does."""
    band = Band(EMPIRE, kind)
    tags, band.sheet.roster.tags = band.sheet.roster.tags, ["chaotic"]
    for curse in curses:
        band.meet(*LAYING[curse])
    band.sheet.roster.tags = tags
    assert band.curses == list(curses)
    return band


@pytest.mark.parametrize("curse", LAYING)
def test_the_elder_and_the_herdstone_lift_one_curse(curse):
    others = [each for each in LAYING if each != curse]
    band = cursed("good", *LAYING)
    band.meet("4 4 4", "Walk with them", "None")
    band.meet("4 4 4", "Walk with them", curse)
    assert band.curses == others
    band = cursed("chaotic", *LAYING)
    assert band.meet("2 2 2 2", "Offer 10 gold to lift", 3) == {"gold": -10}
    band.meet("2 2 2 2", "Offer 10 gold to lift", 4, curse)
    assert (band.curses, band.gold) == (others, 80)
    assert band.gear("Second") == ["chaos-icon"] * ("Curse of the Icon" in others)


@pytest.mark.parametrize("kind", ["good", "evil", "chaotic", "undead", "greenskin", "lizardmen"])
def test_the_dark_priest_or_else_the_holy_man_lifts_them_all(kind):
    cures = [("4 4 4 4 4", "Seek his blessing"), (HOLY_MAN, "Ask him to lift your curses")]
    cure, (other, label) = cures if kind in ("chaotic", "undead") else cures[::-1]
    band = cursed(kind, *LAYING)
    assert label not in band.offered(other)
    band.meet(*cure)
    assert (band.curses, band.gear("Second")) == ([], [])


def test_curse_and_blessing_together_roll_once():
    band = cursed("good", "Faerie curse")
    band.meet(HOLY_MAN, "Ask his blessing")
    band.battle |= {"warriors": {band["Group"].id: {"down": 1}}}
    band.play("take-stock")
    assert band.play("injuries", 3) == {}
