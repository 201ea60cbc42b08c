"""A captured leader, and a captured heir. The Captain costs 120 gold to hire and the Champion 100."""

from tests.exploration.wyrdcry.band import alive, band, company, favour, hurt

CAPTURED, DEAD, LEG = (6, 2), (1, 1), (2, 2)
REST = "ransoms succession last-one-standing"


def held(made, name="captain"):
    """Too poor to pay until the income comes."""
    hurt(made, name, *CAPTURED).play("succession")
    assert "Captive" in made.effects(name)
    return made


def test_a_leader_ransomed_at_once_costs_half_his_hire_and_still_leads():
    made = hurt(company(), "captain", *CAPTURED).play(REST)
    assert (made.gold, made.roster.leader.name) == (40, "captain")


def test_a_leader_can_be_had_back_for_a_point_of_favour():
    made = hurt(company(gold=0, favour=1), "captain", *CAPTURED, "Concede 1 favour").play(REST)
    assert (favour(made), made.roster.leader.name, made.effects("captain")) == (0, "captain", [])


def test_nobody_takes_over_from_a_leader_who_waits_for_his_ransom():
    made = held(company(gold=0))
    assert made.roster.leader.name == "captain"
    made.play(f"income {REST}")
    assert (made.gold, made.roster.leader.name, made.effects("captain")) == (100 - 60, "captain", [])


def test_a_hero_takes_over_from_a_leader_who_is_never_ransomed():
    made = held(company(gold=0))
    made.give("captain", "sword")
    made.play(REST)
    assert (alive(made), made.roster.leader.name, made.gear()) == (["champion", "warrior"], "champion", [])


def test_a_warband_whose_only_hero_is_held_ends_only_if_he_is_never_ransomed():
    def poor():
        return held(band("mercenaries", "captain", "warrior", gold=0))

    assert poor().play(f"income {REST}").roster.status == "active"
    assert poor().play(REST).roster.status == "retired"


def test_a_captive_succeeds_a_dead_leader_only_once_he_is_home():
    made = hurt(held(company(gold=0), "champion"), "captain", *DEAD).play("succession")
    assert made.roster.leader is None
    assert made.play(f"income {REST}").roster.leader.name == "champion"


def test_a_free_hero_takes_over_and_stays_leader_when_the_captive_comes_home():
    made = hurt(held(company("champion", gold=0), "champion"), "captain", *DEAD).play("succession")
    leader = made.play(f"income {REST}").roster.leader
    assert leader.type == "champion" and leader is not made["champion"]


def test_a_captive_cannot_drink_the_charlatans_cure():
    made = held(hurt(company(gold=10), "captain", *LEG))
    made.play("first-to-hand encounter", multiple="2 2 2")
    assert made.gold == 10


def test_the_ransom_goes_to_the_rival_whom_the_dice_made_captor():
    made, rivals = company(gold=0), [company(), company()]
    made.fight(down=["captain"], opponents=[made.against(rival) for rival in rivals])
    made.play("injuries", *CAPTURED, 2).play("income ransoms")
    assert [rival.gold for rival in rivals] == [100, 160]
