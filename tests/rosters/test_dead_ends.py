"""Rules that could be put together in the editor's forms, and would not have worked."""

import pytest
from django.conf import settings

from campaign.engine.packs.loading import build_pack, parse_files, read_folder
from campaign.engine.packs.walking import walk
from campaign.packs.checking import check_layers
from rosters.schema.dead_ends import unplayable_fighters
from rosters.schema.labels import ending_moments

MORDHEIM = parse_files(read_folder(settings.ASSETS / "fixtures" / "mordheim"))
CURSE = {"name": "Gloom", "text": "Glum.", "kind": "curse"}
SIZES = {"name": "Ours", "purse": {"gold": "500"}, "min_size": "3", "max_size": "15", "max_heroes": "6"}


def found(*steps, roll="1 1"):
    return {"tables": {"exploration": {"rows": {roll: {"do": list(steps)}}}}}


@pytest.mark.parametrize(
    ("edits", "fault"),
    [
        (found({"effect": CURSE | {"until": "after battle"}}), "“straight after each battle” does not end effects"),
        (found({"effect": CURSE | {"until": "next battle"}}), ""),
        (found({"effect": CURSE, "to": "warrior"}), "No warrior is in question here"),
        (found({"if": "warband.gold > 9000", "then": [{"experience": "1"}]}), "No warrior is in question here"),
        (found({"pick": "heroes", "do": [{"effect": CURSE, "to": "warrior"}]}), ""),
        (found({"if": "rolled >= 4", "then": [{"gold": "1"}]}), "Nothing has been rolled here"),
        (found({"roll": "D6", "for": "Luck"}, {"if": "rolled >= 4", "then": [{"gold": "1"}]}), ""),
        (found({"effect": CURSE | {"when": {"before battle": [{"experience": "1"}]}}}), "No warrior is in question"),
        (found({"effect": CURSE | {"when": {"before battle": [{"experience": "1"}]}}, "to": "leader"}), ""),
        (found({"gold": "5"}, roll="33"), "write matching dice apart: 3 3"),
        (found({"roll": "2D6", "for": "Luck", "results": [{"roll": "1-3"}, {"roll": "4-6"}]}), "these are for 1 to 6"),
    ],
)
def test_it_is_refused_only_if_it_cannot_work(edits, fault):
    faults = [each.message for each in check_layers([MORDHEIM, {"amends": "mordheim"} | edits])]
    assert len(faults) == bool(fault) and fault in "".join(faults)


def test_a_warband_with_no_hero_and_a_hireling_with_no_profile_cannot_be_published():
    edits = {"warbands": {"ours": SIZES | {"fighters": {}}}, "hired_swords": {"bo": {"name": "Bo", "role": "hired"}}}
    pack = build_pack([MORDHEIM, {"amends": "mordheim"} | edits])
    warnings = [each.message for each in unplayable_fighters(pack, walk(pack))]
    assert warnings == ["It needs a type of Hero to lead it.", "Bo needs a profile."]


def test_only_the_six_moments_that_end_an_effect_are_offered():
    ending = {"next battle", "next exploration", "next sale", "next purchase", "next upkeep", "post-battle ends"}
    assert ending_moments(MORDHEIM).keys() == ending
