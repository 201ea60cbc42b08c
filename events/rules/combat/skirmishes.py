"""Setting up the small fights that events call for."""

from collections.abc import Sequence

from events.rules.forces.generating import levy
from events.rules.forces.units import described
from events.rules.scene import MapScene
from events.rules.state import Army, Marker, Side
from events.terrain.hexes import Hex


def side_of(scene: MapScene, armies: Sequence[Army]) -> Side:
    realms = list(dict.fromkeys(army.realm for army in armies if army.realm))
    names = [scene.world.realms[id].name for id in realms] or list(dict.fromkeys(army.name for army in armies))
    return Side(" and ".join(names), realms, [army.id for army in armies])


def set_up(scene: MapScene, id: str, armies: Sequence[Army]) -> None:
    """Each army is a side. A skirmish that is fought after a battle waits for one instead."""
    skirmish, first = scene.rules.skirmishes[id], armies[0]
    if skirmish.after_battle:
        return hold_over(scene, id, first.at)
    sides = [side_of(scene, [army]) for army in armies]
    with scene.about(first), scene.telling([army.realm for army in armies]):
        if len(armies) == 1 and skirmish.unopposed:
            return scene.do(skirmish.unopposed)
        if skirmish.force:
            force = scene.rules.forces[skirmish.force]
            sides.append(Side(force.name, units=levy(scene, force)))
        foe = f", against {described(sides[-1].units)}" if skirmish.force else ""
        names = " and ".join(army.name for army in armies)
        scene.say(f"To be fought on the table by {names} at {scene.where(first.at)}: {skirmish.name}{foe}.", "bad")
    limits = {
        f"Each side chooses up to {skirmish.most_points} points of its army.": skirmish.most_points,
        f"Each side sends troops of unit strength {skirmish.most_strength} at most.": skirmish.most_strength,
    }
    notes = [*filter(None, [skirmish.text]), *(text for text, limit in limits.items() if limit), *skirmish.notes]
    realms = [army.realm for army in armies]
    scene.add_task("skirmish", skirmish.name, realms, holds="turn", at=first.at, notes=notes, rule=id, sides=sides)
    return None


def hold_over(scene: MapScene, id: str, at: Hex) -> None:
    marker = Marker(scene.new_id(), "aftermath", id, scene.rules.skirmishes[id].name, at)
    scene.world.markers[marker.id] = marker
    with scene.telling(()):
        scene.say(f"{marker.name} waits for the next battle.")


def choose_by_criteria(scene: MapScene, ids: Sequence[str]) -> bool:
    """One at random, of all the armies and skirmishes that fit. False if none does."""
    world = scene.world
    fits: list[tuple[str, Army | None]] = []
    for id in ids:
        skirmish = scene.rules.skirmishes[id]
        if skirmish.after_battle:
            fits += [(id, None)] * any(task.kind == "battle" for task in world.tasks.values())
            continue
        for army in [army for army in world.armies.values() if army.realm and army.strength]:
            with scene.about(army):
                fits += [(id, army)] * scene.holds(skirmish.criteria)
    if fits:
        id, chosen = scene.draw_unseen("Which skirmish, and for whom", fits)
        if chosen:
            set_up(scene, id, [chosen])
        else:
            hold_over(scene, id, scene.place)
    return bool(fits)
