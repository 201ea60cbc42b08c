"""What follows where armies stand: a battle between enemies, and otherwise conquest."""

from collections import defaultdict
from copy import deepcopy

from events.rules.combat.losses import destroy
from events.rules.combat.skirmishes import side_of
from events.rules.movement.ground import guarded, landmark_at
from events.rules.movement.neutrals import garrison_for
from events.rules.random_events import cults
from events.rules.random_events.finds import in_order_of_arrival
from events.rules.realms import change_hands, holding_for
from events.rules.scene import EVERYONE, MapScene
from events.rules.state import Army, Side
from events.terrain.hexes import Hex


def engage(scene: MapScene) -> None:
    """A hex has one battle at a time, so this is called again after each. The first side is the defender."""
    world = scene.world
    fought_over = {task.at for task in world.tasks.values() if task.kind == "battle"}
    crowds: dict[Hex, list[Army]] = defaultdict(list)
    for army in list(world.armies.values()):
        if army.spent and army.returning:
            cults.act(scene, army)  # raiders who fall back on their home disband there
        elif army.at not in fought_over and not army.spent:
            crowds[army.at].append(army)
    for at, crowd in crowds.items():
        with scene.telling((), "battle", f"Turn {world.turn}: at {scene.where(at)}"):
            standing = _overrun(scene, crowd)
            if not _battle(scene, at, standing):
                _occupy(scene, at, standing)


def _overrun(scene: MapScene, crowd: list[Army]) -> list[Army]:
    standing = [army for army in crowd if army.strength]
    for army in crowd:
        victor = next((other for other in standing if scene.world.hostile(army, other)), None)
        if victor and not army.strength:
            with scene.telling([army.realm, victor.realm]):
                scene.say(f"{army.name} has nobody fit to fight, and is overrun.", "bad")
                destroy(scene, army, victor)
    return standing


def _battle(scene: MapScene, at: Hex, armies: list[Army]) -> bool:
    world, holding = scene.world, scene.world.holding_at(at)

    def at_home(army: Army) -> bool:
        return bool(holding and (army.kind == "defenders" if holding.cult else army.realm == holding.realm != ""))

    def together(one: Army, other: Army) -> bool:
        cultists = {one.kind, other.kind} <= {"defenders", "raiders"}
        return world.allied(one.realm, other.realm) or cultists or one.kind == other.kind == "horde"

    armies = sorted(armies, key=lambda army: (not at_home(army), army.arrived))
    pair = next(((one, other) for one in armies for other in armies if world.hostile(one, other)), None)
    if pair is None:
        return False
    sides: tuple[list[Army], list[Army]] = ([pair[0]], [pair[1]])
    for army in armies:
        for own, foes in (sides, sides[::-1]) if army not in pair else ():
            if all(together(army, each) for each in own) and all(world.hostile(army, each) for each in foes):
                own.append(army)
    _call_to_arms(scene, at, [side_of(scene, side) for side in sides], _special_rules(scene, at, *sides))
    return True


def _special_rules(scene: MapScene, at: Hex, defenders: list[Army], attackers: list[Army]) -> list[str]:
    landmark, cult = landmark_at(scene.rules, scene.land, at), cults.abroad(scene)
    holding, kinds = scene.world.holding_at(at), {army.kind for army in defenders + attackers}
    if landmark and holding and holding.cult and any(army.kind == "defenders" for army in defenders):
        return landmark.siege
    if cult and kinds & {"defenders", "raiders"}:
        return [cult[1].in_the_streets if landmark and landmark.settlement else cult[1].on_the_road]
    return landmark.siege if landmark and any(army.garrison for army in defenders) else []


def _call_to_arms(scene: MapScene, at: Hex, sides: list[Side], notes: list[str]) -> None:
    rules, realms = scene.rules, [realm for side in sides for realm in side.realms]
    units = [unit for side in sides for id in side.armies for unit in scene.world.armies[id].standing]
    terms = [rules.terms_[id].text for id in dict.fromkeys(unit.terms for unit in units) if id in rules.terms_]
    notes = [note for note in (*notes, *terms) if note]
    scene.add_task("battle", f"Battle at {scene.where(at)}", realms, holds="turn", at=at, notes=notes, sides=sides)
    with scene.telling(realms):
        scene.say(f"To be fought on the table: {sides[1].name} against {sides[0].name}.", "bad")


def _occupy(scene: MapScene, at: Hex, armies: list[Army]) -> None:
    world, landmark = scene.world, landmark_at(scene.rules, scene.land, at)
    for army in armies:
        if not army.realm:
            cults.act(scene, army)
    own = [army for army in armies if army.realm]
    if not (landmark and own):
        return
    holding = world.holding_at(at)
    if landmark.searched and not (holding and holding.searched):
        holding_for(scene, at).searched = True
        scene.event_at, searcher = at, in_order_of_arrival(scene, own)[0]
        with scene.about(searcher):
            scene.say(f"{searcher.name} is the first to search {scene.where(at)}.")
            scene.do(landmark.searched)
    if at in guarded(scene.rules, scene.land, world):
        if attackers := [army for army in own if army.attack and not army.route]:
            with scene.telling([army.realm for army in attackers]):
                garrison = Side(f"the garrison of {scene.land.sites[at].name}")
                garrison.units = deepcopy(garrison_for(scene, attackers[0].realm, at))
            _call_to_arms(scene, at, [garrison, side_of(scene, attackers)], landmark.siege)
    elif landmark.held and not any(holding and world.allied(army.realm, holding.realm) for army in own):
        conquer(scene, at, in_order_of_arrival(scene, own)[0].realm)


def conquer(scene: MapScene, at: Hex, realm: str) -> None:
    world, holding = scene.world, scene.world.holding_at(at)
    loser = "the cult" if holding and holding.cult else holding and holding.realm and world.realms[holding.realm].name
    change_hands(scene, at, realm)
    scene.tell(
        EVERYONE, "holding", f"{world.realms[realm].name} takes {scene.where(at)}{f' from {loser}' if loser else ''}."
    )
