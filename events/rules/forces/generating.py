"""Generating forces: from a list of levies, or to a budget."""

from collections.abc import Sequence

from events.rules.forces.units import MOST_MODELS, MOST_UNITS, from_troop
from events.rules.scene import MapScene
from events.rules.schema import Cult, Force, Levy
from events.rules.state import Unit

# A generated unit is between these multiples of its troop's smallest size, points allowing.
USUAL_SIZE, LARGEST_SIZE = 2, 4


def levy(scene: MapScene, force: Force, cult: Cult | None = None, mark: str = "") -> list[Unit]:
    units = []
    for each in force.levies:
        if troop := each.troop or _daemons(scene, cult, mark):
            name = scene.rules.troops[troop].name
            for _ in range(min(scene.amount(each.units, f"Units of {name}"), MOST_UNITS)):
                units.append(_unit(scene, each, troop, cult, mark))
    return units


def _daemons(scene: MapScene, cult: Cult | None, mark: str) -> str | None:
    kinds = {id: each.daemons for id, each in cult.marks.items() if each.daemons} if cult else {}
    return kinds.get(mark) or (scene.draw("Whose daemons", list(kinds.values())) if kinds else None)


def _unit(scene: MapScene, levy: Levy, troop: str, cult: Cult | None, mark: str) -> Unit:
    models = scene.amount(levy.models, f"How many {scene.rules.troops[troop].name}")
    faces = scene.story[-1].faces if levy.models.terms else []
    if levy.on_doubles and len(set(faces)) < len(faces):
        troop = levy.on_doubles
        scene.say(f"A double: they are {scene.rules.troops[troop].name}.")
    models = min(max(models, levy.least), MOST_MODELS)
    extras = [*levy.extras, *(extra for extra, size in levy.extras_from_size.items() if models >= size)]
    unit = from_troop(scene, troop, models, extras)
    notes = [unit.notes]
    if cult and mark in cult.marks:
        if levy.marked:
            unit.extra += scene.rules.troops[troop].marks.get(mark, 0)
            notes.append(f"Mark of {cult.marks[mark].name}")
        if levy.wizard:
            notes.append(f"Lore of {cult.marks[mark].lore or scene.draw(f'The lore of the {unit.name}', cult.lores)}")
    unit.notes = ", ".join(filter(None, notes))
    return unit


def troops_of(scene: MapScene, army_list: str, tiers: Sequence[str]) -> list[str]:
    return [id for id, troop in scene.rules.troops.items() if troop.army_list == army_list and troop.tier in tiers]


def spend(scene: MapScene, troops: Sequence[str], budget: int) -> list[Unit]:
    """Units drawn at random, until no other can be paid for."""
    units: list[Unit] = []
    known, share = scene.rules.troops, budget // 4
    while len(units) < MOST_UNITS and (open := [id for id in troops if known[id].least * known[id].points <= budget]):
        id = scene.draw_unseen("Which troops", open)
        least, points = known[id].least, known[id].points
        size = min(max(USUAL_SIZE * least, share // points), LARGEST_SIZE * least) if least > 1 else 1
        units.append(from_troop(scene, id, min(size, budget // points)))
        budget -= units[-1].points
    return units


def garrison(scene: MapScene, budget: int) -> list[Unit]:
    """The militia take whatever the other troops leave, so the shares of core and of militia are always met."""
    rules, neutrals = scene.rules, scene.rules.neutrals
    militia = rules.troops[neutrals.militia]
    sure = max(0, budget - militia.points)  # up to one model's price may go unspent
    free = sure * (100 - neutrals.core_percent) // 100
    units = []
    if neutrals.leader and rules.troops[neutrals.leader].points <= free:
        units.append(from_troop(scene, neutrals.leader, 1))
    others = [id for id, tier in rules.tiers.items() if id != neutrals.core and not tier.character]
    units += spend(scene, troops_of(scene, neutrals.army_list, others), free - _points(units))
    core = [id for id in troops_of(scene, neutrals.army_list, [neutrals.core]) if id != neutrals.militia]
    units += spend(scene, core, (sure - _points(units)) * (100 - neutrals.militia_percent) // 100)
    models = max(0, budget - _points(units)) // militia.points
    bands = min(-(-models // (LARGEST_SIZE * militia.least)), MOST_UNITS)
    return units + [from_troop(scene, neutrals.militia, (models + place) // bands) for place in reversed(range(bands))]


def _points(units: Sequence[Unit]) -> int:
    return sum(unit.points for unit in units)
