"""What the post-battle makes of where a battle was fought."""

from exploration.city.operations import _effect
from tests.exploration.city.test_districts import city, holding


def fought_in(district, *answers, band=None, **known):
    where = {"district": city().districts[district].name, "district_id": district}
    known = {"toll": 0, "defending": False, "contested": False, "won": True} | known
    return (band or holding("")).fight(**where, **known).play("scenario-rewards", *answers)


def test_the_winner_of_a_marked_district_takes_d3_shards():
    assert fought_in("the-rock", 5).treasure == 3
    assert fought_in("the-rock", won=False).treasure == fought_in("quayside").treasure == 0


def test_the_toll_is_paid():
    assert fought_in("quayside", toll=5).gold == 95


def test_a_defender_who_wins_leads_better_there():
    band = fought_in("quayside", defending=True)
    assert band.profile("mercenary-captain")["Ld"] == 8
    band.roster.marks["district"] = "Quayside"
    assert band.profile("mercenary-captain")["Ld"] == 9


def test_the_winner_of_a_contested_district_gives_one_experience():
    assert fought_in("quayside", "champion", contested=True)["champion"].experience == 8 + 1


def test_the_bridges_tolls_are_2d6_gold_once():
    band = holding("")
    band.roster.effects.append(_effect(band.sheet, city().districts["middle-bridge"].crossed, ""))
    assert (band.fight(3, 4).gold, band.fight().gold) == (107, 107)
