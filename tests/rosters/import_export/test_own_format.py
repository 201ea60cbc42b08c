"""Our JSON comes back equal, and is checked as a pack is."""

import json
from uuid import uuid4

import pytest

from campaign.engine.errors import Refused
from campaign.engine.packs.steps import rules_within
from rosters.import_export import own_format
from rosters.rules import ranks
from rosters.rules.sheet import Sheet
from rosters.rules.state import Effect, Item, Roster
from rosters.schema.sections import WarbandRules
from rosters.schema.traits import EffectRule, Trait
from tests.campaign.engine.shipped import SHIPPED, rules
from tests.rosters.import_export.files import BUILDER, MOLE_MEN, arrive, spoilt, without_ids


def veteran(pack, type_id):
    """One of each fighter, the last of them dead, with marks and a home-made item."""
    kind = pack.warbands[type_id]
    sheet = Sheet(pack, Roster(str(uuid4()), "Żółć & Co", type_id, "active", list(kind.tags), dict(kind.purse)))
    for id, fighter in kind.fighters.items():
        ranks.issue_kit(sheet, warrior := ranks.enlist(sheet, id, fighter))
        warrior.tier = getattr(fighter, "tier", "")
        warrior.marks, warrior.notes = {"able": 1}, "=1+1\nSecond line"
    if kind.fighters:
        ranks.lose(warrior, "Eaten.")
        sheet.roster.marks = {"rival": warrior.id}
    custom = {"category": next(iter(pack.categories)), "text": "Hums."}
    sheet.roster.items.append(Item(str(uuid4()), "", "Odd stone", custom=custom, flagged=True))
    return sheet


def test_every_type_and_every_effect_of_every_game_comes_back_equal():
    with_rosters = [id for id in SHIPPED if isinstance(rules(id), WarbandRules)]
    assert {"mordheim", "wyrdcry", "expedition"} <= set(with_rosters)
    for id in with_rosters:
        check_round_trips(id, rules(id))


def check_round_trips(id, pack):
    types = list(pack.warbands)
    for type_id in types[:1] if pack.extends else types:
        sheet = veteran(pack, type_id)
        if type_id == types[0]:
            for rule in (rule for rule in rules_within(pack) if isinstance(rule, EffectRule)):
                definition = {key: value for key, value in rule.written().items() if key in Trait.model_fields}
                sheet.roster.effects.append(Effect(str(uuid4()), "Some", "Text.", rule.kind, definition=definition))
        else:
            sheet.roster.items.pop()
        back = arrive(own_format.dump(sheet, id), id)
        assert without_ids(back.sheet.roster) == without_ids(sheet.roster) and not back.own_effects
        assert back.sheet.roster.id != sheet.roster.id


def test_a_home_made_warband_comes_back_equal():
    sheet = arrive(MOLE_MEN).sheet
    assert without_ids(arrive(own_format.dump(sheet, "mordheim")).sheet.roster) == without_ids(sheet.roster)


@pytest.fixture(scope="module")
def export():
    return json.loads(own_format.dump(arrive(BUILDER).sheet, "mordheim"))


FIRST = ("warband", "warriors", 0)


@pytest.mark.parametrize(
    ("path", "value", "told"),
    [
        (("version",), 2, "version 2, and this site reads up to 1"),
        (("format",), "wyrdledger-log", "is not a warband"),
        (("warband", "cheat"), 1, "warband › cheat: this key means nothing here"),
        (("warband", "purse", "gold"), -1, "less than nothing"),
        (("warband", "status"), "asleep", "must be one of draft, active, retired"),
        ((*FIRST, "experience"), "9", "warriors › 1 › experience: this must be a whole number"),
        ((*FIRST, "count"), 2, "only henchmen come in groups"),
        ((*FIRST, "title"), "x" * 121, "at most 120 characters"),
        ((*FIRST, "marks"), {"able": "yes"}, "able: this must be a whole number"),
        ((*FIRST, "custom"), {"skill_lists": ["juggling"]}, "“juggling” is not among the skill_lists"),
        ((*FIRST, "custom"), {"upkeep": "warior.S"}, "“warior” means nothing"),
        ((*FIRST, "custom"), {"modifies": {"S": "warrior.S"}}, "depends on itself"),
        ((*FIRST, "custom"), {"upkeep": "1 // 0"}, "cannot be worked out"),
        (("warband", "items", 0, "holder"), "nobody", "holder: nothing in the file has this id"),
    ],
)
def test_a_faulty_export_is_refused_with_the_place(export, path, value, told):
    with pytest.raises(Refused, match=told):
        arrive(spoilt(export, path, value))


def test_an_effect_of_another_site_keeps_its_rule_if_that_holds_here_and_its_text_if_not(export):
    path, rich = ("warband", "effects", 0, "definition"), {"when": {"after battle": [{"gold": "100"}]}}
    found = arrive(spoilt(export, path, rich))
    assert found.sheet.roster.effects[0].definition == rich
    assert "Home-made injuries and effects: Hand injury." in found.irregular
    found = arrive(spoilt(export, path, {"when": {"after battle": [{"run": "house-rule"}]}}))
    assert found.sheet.roster.effects[0].definition == {} and "“house-rule” is not among" in found.warnings[0]


def test_a_type_that_the_rules_lack_becomes_a_home_made_one(export):
    found = arrive(spoilt(export, ("warband", "type"), "sky-pirates") | {"type_name": "Sky Pirates"})
    assert found.sheet.type.name == "Sky Pirates" and found.sheet.room and found.models("hero") == 2


def test_an_unfinished_post_battle_does_not_lock_the_new_roster(export):
    found = arrive(spoilt(export, ("warband", "marks"), {"settling": 1}))
    assert found.sheet.roster.marks == {} and "post-battle" in found.warnings[0]
