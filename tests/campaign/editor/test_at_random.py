"""Encounters put together from nothing but what the forms offer: each is refused, or plays to its end."""

from random import Random

import pytest
from django.conf import settings
from django.http import QueryDict

from campaign.editor.forms.building import Builder
from campaign.editor.forms.conditions import Condition
from campaign.editor.forms.fields import Amount, Flag, Select, Sent, Text, Ticks
from campaign.editor.forms.groups import Listed
from campaign.editor.forms.shapes import Shape, Slot
from campaign.engine.packs.layers import merge_layers
from campaign.engine.packs.loading import build_pack, parse_files, read_folder
from campaign.engine.packs.tables import Row
from campaign.engine.scene import Task
from campaign.packs.checking import check_layers
from rosters.rules import market
from rosters.schema.dead_ends import scopes_of
from tests.support.evenings import Regular, evening

pytestmark = pytest.mark.slow

MORDHEIM = parse_files(read_folder(settings.ASSETS / "fixtures" / "mordheim"))
ROLLS = [row["roll"] for row in MORDHEIM["tables"]["exploration"]["rows"]]
HOMEMADE = "Homemade"


def filled_in(node, chance):
    """What a hasty organiser sends for one field. What is folded away is mostly left alone."""
    wanted = not node.value and chance.random() < (0.05 if node.folded else 0.9)
    if isinstance(node, Flag):
        return {node.name: ["on"]} if node.on != wanted else {}
    if isinstance(node, Ticks):
        return {node.name: chance.sample(list(node.options), 1) if wanted else node.value or []}
    if not wanted or len(node.place) > 8:
        return {}
    if isinstance(node, Listed) and node.menu:
        group = chance.choice([*node.menu.values(), *[next(iter(node.menu.values()))] * 6])
        return {f"{node.name}|new": [chance.choice(list(group))]}
    if isinstance(node, Condition):
        return {f"{node.name}|0": [chance.choice(list(chance.choice(list(node.groups.values()))))]}
    if isinstance(node, Select):
        return {node.name: [chance.choice(list(node.options))]} if node.options else {}
    if isinstance(node, Amount):
        return {node.name: [chance.choice(["1", "2", "D3"])]}
    return {node.name: [HOMEMADE]} if isinstance(node, Text) and node.place[-1] != "as" else {}


def random_steps(rules, unknown, chance):
    row = {"roll": "1 1", "choose": []}
    for _ in range(6):
        form, sent = Builder(rules, row, unknown).node(Slot(Shape("rule", model=Row)), row, ()), QueryDict(mutable=True)
        for node in form.find(("do",)).walk():
            for name, values in filled_in(node, chance).items():
                sent.setlist(name, values)
        row = form.read(Sent(sent))
    return row.get("do", [])


def with_rows(rows):
    chart = {roll: {"do": steps, "choose": []} for roll, steps in rows.items()}
    trial = {"takes": ["multiple"], "do": [{"run": "encounter"}]}
    return [
        MORDHEIM,
        {"amends": "mordheim", "tables": {"exploration": {"rows": chart}}, "procedures": {"trial": trial}},
    ]


def timed(band):
    return [effect for effect in band.roster.effects_in_force if effect.name == HOMEMADE and effect.until]


@pytest.mark.parametrize("seed", (1, 2, 6))
def test_what_is_not_refused_plays_to_its_end_and_its_timed_effects_end(seed):
    chance, rules = Random(seed), merge_layers([MORDHEIM])
    unknown = scopes_of(build_pack([MORDHEIM])).unknown_in("tables", "exploration")
    rows = {roll: random_steps(rules, unknown, chance) for roll in ROLLS}
    while faults := check_layers(with_rows(rows)):
        refused = {ROLLS[fault.path[3]] for fault in faults if fault.path[:3] == ("tables", "exploration", "rows")}
        assert refused & rows.keys(), faults
        rows = {roll: steps for roll, steps in rows.items() if roll not in refused}
    assert len(rows) >= 8
    made, usual = build_pack(with_rows(rows)), build_pack([MORDHEIM])
    for roll in rows:
        band = Regular(usual, "reikland", chance)
        band.face(Regular(usual, "skaven", chance))
        band.fight(won=True)
        band.rules = band.sheet.rules = made
        band.play(Task("trial", {"multiple": roll}))
        laid = {effect.id for effect in timed(band)}
        band.rules = band.sheet.rules = usual
        for _ in range(20):
            if band.roster.status == "active" and laid & {effect.id for effect in timed(band)}:
                band.roster.purse["treasure"] += 1
                evening(band, Regular(usual, "skaven", chance))
                market.pay_for_equipment(band.sheet, 0, "A trinket")
        assert band.roster.status != "active" or not laid & {effect.id for effect in timed(band)}, rows[roll]
