import pytest

from campaign.engine.questions import Choice
from campaign.leagues.acting import acting
from exploration.models import Sequence
from exploration.sequences import running
from exploration.sequences.playing import agenda_of
from rosters.rules import ranks
from tests.support.club_night import captured
from tests.support.scripted_warbands import GUEST, Band, Script, battle, mercenaries


def captured_by(captor=None, band=None, name="champion"):
    band = band or mercenaries()
    band.give(name, "sword")
    band.fight(down=[name], opponents=[band.against(captor) if captor else GUEST])
    return band.play("injuries", 6, 1).play("settle")


def test_a_captive_misses_battles_until_he_is_released_with_his_gear():
    band = captured_by(mercenaries())
    assert band.absent("champion")
    band.run_errand("Exchange or release")
    assert (band.absent("champion"), band.gear("champion")) == (False, ["dagger", "sword"])
    assert band.asked[0].audience == "opponent"


def test_a_ransom_changes_hands_and_a_refused_one_returns_the_choice():
    captor = mercenaries()
    band = captured_by(captor).run_errand("Ask a ransom", "90", "Refuse", "Ask a ransom", "40", "Pay 40 gold")
    assert (band.gold, captor.gold, band.gear("champion")) == (60, 140, ["dagger", "sword"])
    assert not band.absent("champion")


def test_a_ransom_beyond_the_purse_is_still_put_to_the_victim():
    band = captured_by(mercenaries()).run_errand("Ask a ransom", "101", "Refuse", "Exchange or release")
    assert (band.gold, band.asked[2].audience, band.offered(2)) == (100, "player", ["Refuse"])


def test_the_captor_still_sells_a_captive_who_has_left_the_roster():
    captor = mercenaries()
    band = captured_by(captor)
    ranks.lose(band["champion"], "Dismissed.")
    band.run_errand("Ask a ransom", "10", "Refuse", "Sell to slavers", 4)
    assert band.offered(2) == ["Refuse"]
    assert (captor.gold, captor.gear(), band["champion"].lost) == (120, ["dagger", "sword"], 1)


def test_a_captive_whom_a_correction_has_freed_cannot_be_sold():
    band = captured_by(mercenaries())
    band.roster.effects.clear()
    assert band.run_errand()["champion"].alive


def test_the_captor_rolls_for_the_slavers_and_the_victim_for_who_takes_over():
    band = captured_by(mercenaries(), mercenaries("champion"), "mercenary-captain").run_errand("Sell to slavers", 4, 2)
    assert [(each.prompt, each.audience) for each in band.asked[1:]] == [
        ("What the slavers pay", "opponent"),
        ("Who takes over", "player"),
    ]


def test_selling_him_gives_the_captor_d6x5_and_his_gear():
    captor = mercenaries()
    band = captured_by(captor).run_errand("Sell to slavers", 4)
    assert band.offered(0) == ["Ask a ransom", "Exchange or release", "Sell to slavers"]
    assert (band["champion"].alive, band.gold, captor.gold, captor.gear()) == (False, 100, 120, ["dagger", "sword"])


@pytest.mark.parametrize(("dead", "after"), [(1, 2), (14, 14)])
def test_the_undead_raise_a_zombie_if_they_have_room(dead, after):
    captor = Band("undead", "vampire", ("zombie", dead))
    band = captured_by(captor).run_errand("Raise as a Zombie")
    assert (band["champion"].alive, captor["zombie"].count, captor.gear()) == (False, after, ["dagger", "sword"])


@pytest.mark.parametrize(
    ("kind", "leader"),
    [("possessed", "magister"), ("carnival-of-chaos", "carnival-master"), ("amazons", "serpent-priestess")],
)
def test_a_sacrifice_earns_the_captors_leader_a_point(kind, leader):
    captor = Band(kind, leader)
    band = captured_by(captor).run_errand("Sacrifice")
    assert (band["champion"].alive, captor[leader].experience, captor.gear()) == (False, 21, ["dagger", "sword"])


def test_amazons_skin_a_sacrificed_lizardman():
    captor, lizards = Band("amazons", "serpent-priestess"), Band("lizardmen", "skink-priest", "skink-great-crest")
    captured_by(captor, lizards, "skink-great-crest").run_errand("Sacrifice")
    assert captor.gear() == ["dagger", "sword", "enchanted-skins"]


def test_against_a_guest_only_the_captives_side_changes():
    assert captured_by().run_errand("Ask a ransom", "30", "Pay 30 gold").gold == 70
    band = captured_by().run_errand("Sell to slavers")
    assert (band["champion"].alive, band.gold, band.gear()) == (False, 100, [])


def test_a_sold_leader_is_succeeded():
    band = captured_by(name="mercenary-captain").run_errand("Sell to slavers")
    assert band.roster.leader.name == "champion"


def test_the_post_battle_ends_while_the_captor_decides_on_a_stored_roster(night):
    ann, bob = night.ann, night.bob
    ann.change(lambda sheet: ranks.add_item(sheet, "sword", sheet.roster.warriors[1]))
    cult = GUEST | {"id": "cult", "warband": str(bob.warband.uuid), "name": "The Cult", "tags": bob.sheet.roster.tags}
    known = battle({ann["Mara"].id: {"down": 1}}, opponents=[cult])
    with acting(ann.member) as operation:
        agenda, script = agenda_of(ann.sheet.rules, "post-battle"), Script(6, 1, 3, "Keep it all")
        own = running.start(operation, ann.warband, Sequence.Kind.POST_BATTLE, agenda, battle=known, oracle=script)
    errand = Sequence.objects.get(kind=Sequence.Kind.ERRAND)
    assert own.finished
    assert errand.waiting_on == bob.warband.entrant
    with acting(bob.member) as operation:
        running.proceed(operation, errand, script := Script("Sacrifice"))
    assert isinstance(script.asked[0], Choice)
    assert (ann["Mara"].alive, bob["Vex"].experience) == (False, 21)
    assert [item.type for item in bob.sheet.roster.gear(None)] == ["sword"]
    assert night.verifies()


def test_an_errand_about_someone_who_is_no_longer_on_file_comes_to_nothing(night):
    errand, mara = captured(night), night.ann["Mara"].id
    night.ann.change(lambda sheet: ranks.forget(sheet, sheet.roster.warrior(mara)))
    assert "has left the warband" in night.bob.page(errand).text
    night.bob.send({"position": errand.position, "question": ""}, errand)
    errand.refresh_from_db()
    assert errand.finished and night.verifies()
