import json

import pytest

from campaign.leagues.models import Battle
from exploration.models import Sequence, Tally
from rosters.rules.state import Effect
from tests.factories import UserFactory
from tests.support.club import browser_of
from tests.support.club_night import HALBERDS, Player, down, told

pytestmark = pytest.mark.usefixtures("db")


def lay(player, warrior, id, **fields):
    def edit(sheet):
        rule = sheet.rules.effects[id]
        definition = {key: value for key, value in rule.written().items() if key in ("modifies", "when")}
        effect = Effect(sheet.new_id(), rule.name.text, rule.text.text, rule.kind, warrior.id, id, **fields)
        effect.definition = definition
        sheet.roster.effects.append(effect)

    player.change(edit)


def test_what_one_side_enters_fills_in_the_others_form(night):
    ann, bob = night.ann, night.bob
    ann.meet(bob)
    ann.finish("won", down(bob["Nail"], by=ann["Mara"]) | down(ann["Spears"], 2, by=bob["Vex"]))
    assert (ann.side.result, bob.side.result) == ("won", "lost")
    assert ann.sequence.battle["warriors"][ann["Mara"].id]["kills"] == 1

    bob.finish()
    assert bob["Nail"].marks == {"fought": 1, "down": 1, "foe": str(ann.side.uuid), "attacker": "Mara"}
    assert bob["Vex"].marks["kills"] == 1
    assert night.verifies()


def test_two_reports_of_one_game_make_one_battle(night):
    night.ann.meet(night.bob)
    night.bob.meet(night.ann)
    night.ann.finish("drew")
    night.bob.meet(night.ann)
    assert Battle.objects.count() == 1


def test_taps_on_two_phones_are_both_kept(night):
    ann, bob = night.ann, night.bob
    ann.meet(bob)
    ann.post(ann.url("tally", ann.side.uuid), down(ann["Kurt"]), shown="{}")
    bob.post(bob.url("tally", bob.side.uuid), down(bob["Vex"]), shown="{}")
    assert Tally.objects.get().marks == down(ann["Kurt"]) | down(bob["Vex"])

    mine = down(ann["Kurt"])
    unaware = ann.post(
        ann.url("side", ann.side.uuid), mine | {f"result:{ann.side.uuid}": "won"}, shown=json.dumps(mine)
    )
    assert "The other side has entered something" in told(unaware)
    assert not Sequence.objects.exists()
    assert down(bob["Vex"]).items() <= json.loads(unaware.context["shown"]).items()


def test_a_missing_result_is_named_and_the_taps_are_kept(night):
    night.ann.meet(night.bob)
    page = night.ann.finish(marks=down(night.ann["Mara"]))
    assert told(page) == "Say how the battle ended."
    assert json.loads(page.context["shown"]) == down(night.ann["Mara"])


def test_a_casualty_counts_although_its_side_has_begun(night):
    ann, bob = night.ann, night.bob
    ann.meet(bob)
    ann.finish("won")
    bob.finish(marks=down(ann["Kurt"], by=bob["Vex"]))
    assert bob["Vex"].marks["kills"] == 1


def test_a_guest_gives_kills_scenario_awards_and_the_underdog_bonus(night):
    ann = night.ann
    ann.meet(guest="Passers-by", rating=ann.sheet.rating + 76, type="undead")
    assert "Underdog: +2" in ann.browser.get(ann.url("side", ann.side.uuid)).text
    mara = ann["Mara"].id
    ann.finish("won", {f"kills:{mara}": "2", f"xp:{mara}": "3", f"treasure:{ann.side.uuid}": "4"})
    assert ann["Mara"].experience == 8 + 1 + 2 + 2 + 3
    assert ann["Kurt"].experience == 20 + 1 + 1 + 2
    assert ann.sheet.roster.purse["treasure"] == 4
    assert "undead" in ann.sequence.battle["opponents"][0]["tags"]


def test_allies_are_not_enemies(night):
    ann, bob, cat = night.ann, night.bob, Player(night, "cat", "The Pikes", "reikland", HALBERDS)
    ann.meet(bob, cat)
    results = {f"result:{each.side.uuid}": result for each, result in ((bob, "lost"), (cat, "won"))}
    ann.finish("won", results | {f"alliance:{each.side.uuid}": "1" for each in (ann, cat)})
    assert ann.sequence.battle["against"] == "The Cult"
    assert any(e.sentence == "The Halberds and The Pikes beat The Cult" for e in night.entries())


def test_the_briefing_names_the_absent_who_cannot_be_casualties(night):
    ann = night.ann
    lay(ann, ann["Mara"], "misses-a-battle", until="next battle")
    page = ann.meet(night.bob)
    assert "Mara is absent" in page.text
    assert f"down:{ann['Mara'].id}" not in page.text
    ann.finish("won")
    assert ann["Mara"].experience == 8
    assert not ann.sheet.absences(ann["Mara"])


def test_a_skipped_briefing_is_made_up_when_logging_and_is_never_rolled_twice(night):
    ann = night.ann
    lay(ann, ann["Mara"], "old-battle-wound")
    assert "Mara: Old battle wound" in ann.meet(night.bob).text
    ann.post(ann.url("make-ready", ann.side.uuid))
    ann.tap([1])
    ann.post(ann.url("call-off", ann.side.battle.uuid))
    page = ann.meet(night.bob)
    assert "Rolls due" not in page.text
    assert "Mara is absent" in page.text

    bob = night.bob
    lay(bob, bob["Nail"], "old-battle-wound")
    bob.finish("lost", down(bob["Hoods"]))
    assert bob.sequence.kind == "pre-battle"
    bob.tap([4])
    bob.finish()
    assert bob["Hoods"].marks["down"] == 1
    assert night.verifies()


def test_a_reported_battle_cannot_be_called_off(night):
    night.ann.meet(night.bob)
    night.ann.finish("won")
    assert "cannot be called off" in told(night.bob.post(night.bob.url("call-off", night.bob.side.battle.uuid)))
    assert Battle.objects.exists()


@pytest.mark.parametrize("amount", ["-1", "31", "1e9", "²", "\0"])
def test_a_bad_award_is_refused_and_the_form_kept(night, amount):
    ann = night.ann
    ann.meet(night.bob)
    page = ann.finish("won", {f"treasure:{ann.side.uuid}": amount} | down(ann["Mara"]))
    assert "whole number from 0 to 30" in told(page)
    assert page.context["screen"].marks.items() >= down(ann["Mara"]).items()


def test_only_its_player_or_an_organiser_acts_for_a_side(night):
    ann, bob = night.ann, night.bob
    ann.meet(bob)
    outsider, organiser = browser_of(UserFactory(username="oz")), browser_of(night.organiser.user)
    for name, id in [(name, ann.side.uuid) for name in ("side", "tally", "make-ready")] + [
        (name, ann.warband.uuid) for name in ("new-battle", "deal")
    ]:
        assert bob.post(ann.url(name, id)).status_code == 403
        assert outsider.post(ann.url(name, id)).status_code == 404
    assert organiser.get(ann.url("side", ann.side.uuid)).status_code == 200
    assert bob.browser.get(ann.url("battle", ann.side.battle.uuid)).status_code == 200
    assert outsider.get(ann.url("battle", ann.side.battle.uuid)).status_code == 404
    bystander = Player(night, "cat", "The Pikes", "reikland", HALBERDS)
    assert bystander.post(ann.url("call-off", ann.side.battle.uuid)).status_code == 403
