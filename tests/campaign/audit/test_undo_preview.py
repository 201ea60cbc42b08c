from campaign.leagues.acting import acting
from rosters.operations.correcting import correct_warband, give_item, take_item
from tests.support.club import browser_of
from tests.support.club_night import Night, down


def outlook(night, name, id):
    return dict(browser_of(night.organiser.user).get(night.ann.url(name, id)).context["outlook"])


def test_it_says_what_becomes_of_the_battle_and_of_each_warrior(db):
    night = Night()
    ann = night.ann
    ann.meet(night.bob)
    ann.finish("lost", down(ann["Mara"]))
    ann.tap([2, 2])
    said = outlook(night, "undo-battle", ann.side.battle.uuid)
    assert said["The league"] == ["Round 1, The Cult beat The Halberds: struck from the record"]
    # A captain starts on 20, and gains 1 for surviving.
    assert {"Kurt: 21 → 20 XP", "Leg wound (Mara): lifted"} <= set(said["The Halberds"])
    assert "The Cult" not in said
    assert said["The winner"] == ["First place: The Cult → nobody yet"]
    assert {"The Cult: 3 → 0 points", "The Cult: won–drawn–lost 1–0–0 → 0–0–0"} <= set(said["The standings"])


def test_it_gives_the_net_effect_of_all_that_goes(db):
    night = Night()
    warband, first = night.ann.warband, len(night.entries()) + 1
    with acting(night.organiser) as operation:
        for gold in (70, 40):
            correct_warband(operation, warband, {"purse_gold": gold}, "A recount")
        give_item(operation, warband, "sword", "", "A prize")
        take_item(operation, warband, night.ann.sheet.roster.gear(None)[0].id, "Not earned")
    assert outlook(night, "undo-entry", first) == {"The Halberds": ["Gold 40 → 100"]}
    assert outlook(night, "undo-entry", first + 2) == {}
    assert outlook(night, "undo-entry", first + 3) == {"The Halberds": ["Sword: given back"]}
