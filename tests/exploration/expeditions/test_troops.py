"""Ratios, Rep, upgrades and replacements."""

import pytest

from campaign.engine.errors import Refused
from exploration.expeditions.rules import troops
from tests.exploration.expeditions.scripted import Team, recruit, rules


def team_of(core=0, special=0, **purse):
    team = Team(**{"rep": 900} | purse)
    for tier, count in (("core", core), ("special", special)):
        for _ in range(count):
            team.add(tier=tier)
    return team


def why_not(team, *arguments, **more):
    return troops.why_not_enlist(team.sheet, recruit(*arguments, **more))


def test_six_core_and_one_special_allow_one_rare():
    assert why_not(team_of(5, 1), "rare") == (
        "The team needs 1 more Core or Special of its own list: 1 Rare takes 7, and it has 6."
    )
    team = team_of(6, 1)
    team.add(tier="rare")
    assert "2 Rare take 14" in why_not(team, "rare")


@pytest.mark.parametrize(
    ("tier", "allied", "needed"),
    [
        *((tier, False, ratio) for tier, ratio in {"special": 3, "rare": 7, "hero": 10, "lord": 15}.items()),
        *((tier, True, ratio) for tier, ratio in {"core": 3, "special": 7, "rare": 12, "hero": 15, "lord": 20}.items()),
    ],
)
def test_each_printed_ratio(tier, allied, needed):
    team = team_of(needed - 1)
    assert "needs 1 more" in why_not(team, tier, allied=allied)
    team.add()
    assert why_not(team, tier, allied=allied) == ""


def test_own_and_allied_choices_share_their_core():
    assert why_not(team_of(9, 1), "special", allied=True) and not why_not(team_of(10, 1), "special", allied=True)


def test_allies_support_nobody():
    team = team_of(5)
    team.add(allied=True)
    team.add(tier="special")
    assert why_not(team, "special") and why_not(team, "rare")


def test_rep_is_a_ceiling_and_both_lacks_are_told():
    team = team_of(2, rep=12)
    assert why_not(team, cost=2) == "" and why_not(team, cost=3) == "Needs 1 more Rep."
    assert why_not(team, "special", 12).endswith("takes 3, and it has 2. Needs 10 more Rep.")


def test_a_team_left_short_by_a_death_is_warned_and_can_mend_it():
    team = team_of(3, 1)
    team.roster.living[0].count = 0
    assert len(troops.breaches(team.sheet)) == 1 and why_not(team, "special")
    team.add()
    assert troops.breaches(team.sheet) == []


def test_an_upgrade_costs_the_difference_and_keeps_what_he_has_earned():
    team = team_of(3, rep=27)
    hans = team.add("Hans", abilities=["Scout"], items=["bow"])
    hans.skills, hans.experience = [*hans.skills, "dodge"], 2
    team.give("Hans", "helmet")
    with pytest.raises(Refused, match="Needs 1 more Rep"):
        troops.upgrade(team.sheet, hans, recruit(cost=13))
    troops.upgrade(team.sheet, hans, troops.find_recruit(team.sheet, "empire.greatsword"))
    assert (hans.title, hans.skills, hans.experience) == ("Greatsword", ["Stubborn", "dodge"], 2)
    assert team.gear("Hans") == ["helmet", "double-handed-weapon", "heavy-armour"]
    assert (troops.free_rep(team.sheet), team.profile("Hans")["WS"]) == (0, 4)


def test_the_ratios_can_close_an_upgrade():
    team = team_of(3)
    assert "needs 1 more Core" in troops.why_not_upgrade(team.sheet, team.roster.living[0], recruit("special", 12))


def test_a_needed_core_model_can_be_replaced_but_not_sent_home():
    team = team_of(3, 1, rep=20)
    old = team.roster.living[0]
    old.experience = 4
    team.give(old.name, "sword")
    with pytest.raises(Refused, match="needs 1 more Core"):
        troops.dismiss(team.sheet, old)
    troops.replace_member(team.sheet, old, recruit())
    assert (old.alive, team.sheet.size, team.gear(), team.sheet.figure("spent_xp")) == (False, 4, ["sword"], 0)


def test_nobody_joins_a_team_that_is_out():
    assert "out on an expedition" in why_not(team_of(1).set_out())


def test_an_entered_troop_is_offered_again_with_its_gear_and_abilities():
    team = Team(sponsor="own-army-book")
    first = team.add(name="Troll Slayer", abilities=["Slayer"], items=["axe"])
    second = troops.enlist(team.sheet, troops.find_recruit(team.sheet, first.id))
    assert (second.name, second.skills, team.gear(second.name)) == ("Troll Slayer II", ["Slayer"], ["axe"])


@pytest.mark.parametrize("sponsor", [id for id, sponsor in rules().warbands.items() if sponsor.ready_made])
def test_each_ready_made_team_is_whole_and_legal(sponsor):
    team = Team(sponsor=sponsor)
    troops.fill(team.sheet)
    assert team.sheet.size == len(rules().warbands[sponsor].ready_made) and not troops.breaches(team.sheet)
    assert team.sheet.rating == 50 and all(item.issued for item in team.roster.items)
