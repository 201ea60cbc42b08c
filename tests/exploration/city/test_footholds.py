from django.urls import reverse

from campaign.leagues.operations.undo import entries_of_battle
from tests.support.city import take_back
from tests.support.club_night import told


def benefits(player):
    return [effect.name for effect in player.sheet.roster.effects_on(None)]


def place(player, district, seen=""):
    return player.post(player.url("district", player.side.uuid), district=district, confirms=seen)


def pk(player):
    return player.warband.entrant_id


def test_a_first_battle_is_at_a_gate_and_must_be_placed(city):
    ann = city.ann
    ann.meet(city.bob)
    assert "Say where you fought first" in ann.finish("won").text
    assert "Neither side can reach The Pit" in told(place(ann, "the-pit"))
    place(ann, "west-gate")
    ann.finish("won")
    assert (benefits(ann), benefits(city.bob)) == (["West Gate"], [])
    gates = {"west-gate", "river-gate", "east-gate", "south-gate"}
    beyond = {"raven-barracks", "memorial-gardens", "artisan-quarter", "dwarven-district"}
    assert [city.holdings.reach(pk(each)) for each in (ann, city.bob, city.cat)] == [gates | beyond] * 2 + [gates]


def test_a_stale_page_does_not_move_the_battle(city):
    city.ann.meet(city.bob)
    place(city.bob, "east-gate")
    assert "East Gate" in told(place(city.ann, "west-gate"))
    assert city.ann.side.battle.place == "east-gate"


def test_the_loser_loses_a_foothold_and_a_draw_changes_none(city):
    ann, bob = city.ann, city.bob
    city.won(ann, bob, "quayside")
    city.won(bob, ann, "quayside", draw=True)
    assert (benefits(ann), benefits(bob)) == (["Quayside"], [])
    city.won(bob, ann, "quayside")
    assert (benefits(ann), benefits(bob)) == ([], ["Quayside"])


def test_only_a_controller_benefits_where_it_is_hard_fought_and_an_undo_gives_control_back(city):
    ann, bob, cat = city.ann, city.bob, city.cat
    city.won(ann, bob, "city-hall")
    battle = city.won(cat, bob, "city-hall")
    assert (benefits(ann), benefits(cat)) == ([], [])
    take_back(city.organiser, entries_of_battle(battle))
    assert (benefits(ann), benefits(cat)) == (["City Hall"], [])
    assert city.holdings.controller("city-hall") == pk(ann)


def test_a_controller_defends_a_surprise_attack_and_two_footholds_defend_the_find(city):
    ann, bob, cat = city.ann, city.bob, city.cat
    city.won(ann, bob, "west-gate")
    assert city.won(cat, bob, "west-gate").scenario == ""
    assert city.won(ann, cat, "west-gate").scenario == "Defend the Find"
    assert city.won(ann, bob, "west-gate").scenario == "Surprise Attack"


def test_a_toll_is_due_without_a_foothold_at_the_gate(city):
    city.won(city.ann, city.bob, "west-gate")
    tolls = [
        [city.holdings.toll(pk(each), id) for each in (city.ann, city.bob)] for id in ("raven-barracks", "west-gate")
    ]
    assert tolls == [[0, 5], [0, 0]]


def test_the_middle_bridge_pays_its_controller(city):
    ann, bob, cat = city.ann, city.bob, city.cat
    for district in ("south-gate", "the-rock", "middle-bridge"):
        city.won(ann, bob, district)
    city.won(bob, cat, "rich-quarter")
    assert benefits(ann).count("Tolls at the Middle Bridge") == 1


def test_switching_the_map_off_takes_the_benefits_away(city):
    city.won(city.ann, city.bob, "quayside")
    page = reverse("city", args=[city.campaign.slug])
    assert "Controlled by The Halberds." in " ".join(city.bob.browser.get(page).text.split())
    city.switch()
    assert benefits(city.ann) == [] and city.bob.browser.get(page).status_code == 404


def test_undoing_the_set_up_takes_the_map_away_again(city):
    take_back(city.organiser, [city.entries()[-1].number])
    assert city.ann.browser.get(reverse("city", args=[city.campaign.slug])).status_code == 404
