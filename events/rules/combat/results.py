"""The result of a fight on the table: casualties, hirelings, retreat and conquest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from campaign.engine.errors import Refused
from events.rules.combat import battles, casualties
from events.rules.combat.casualties import units_of
from events.rules.combat.losses import clear_the_dead, destroy, remove_army, stop_digging
from events.rules.forces import reinforcements
from events.rules.forces.units import between, counted
from events.rules.movement.ground import Ground, settlements
from events.rules.scene import EVERYONE, MapScene, action
from events.rules.schema import MapRules
from events.rules.state import Army, Task, Unit, World
from events.terrain.hexes import Hex, distance

DRAWN, VICTORY = "It is a draw.", "Victory for"


@dataclass(frozen=True)
class Outcome:
    """`winner` is a place in the task's sides, or None for a draw. `losses` are models removed, by unit.

    `wounded` and `turned` name hirelings who took a wound or changed sides. `loot` is points picked up, by realm.
    """

    winner: int | None
    losses: Mapping[str, int] = field(default_factory=dict)
    wounded: Sequence[str] = ()
    turned: Sequence[str] = ()
    loot: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class FightForm:
    """What an `Outcome` may hold for one fight. `most_loot` is for all sides together."""

    losses: list[Unit]
    wounded: list[Unit]
    turned: list[Unit]
    loot: list[str]
    most_loot: int
    draw: bool


def form_for(rules: MapRules, world: World, task: Task) -> FightForm:
    """The world may be the umpire's, or as one of the task's realms sees it."""
    units: list[Unit] = []
    for side in task.sides:
        if side.armies:
            known = [world.armies[id] for id in side.armies if id in world.armies]
            present = side.units or [unit for army in known for unit in army.units]
            units += [unit for unit in present if unit.models]
    skirmish = rules.skirmishes.get(task.rule) if task.kind == "skirmish" else None
    hired = [(unit, rules.terms_[unit.terms]) for unit in units if unit.terms in rules.terms_ and task.kind == "battle"]
    most_loot = skirmish.most_loot * len(task.realms) if skirmish else 0
    return FightForm(
        units,
        [unit for unit, terms in hired if terms.leaves_if_wounded],
        [unit for unit, terms in hired if terms.may_change_sides],
        list(task.realms) if most_loot else [],
        most_loot,
        not (skirmish and skirmish.to_the_death),
    )


def _check(scene: MapScene, task: Task, outcome: Outcome) -> None:
    form = form_for(scene.rules, scene.world, task)
    if outcome.winner not in (*range(len(task.sides)), *[None] * form.draw):
        raise Refused("Say which side won." if form.draw else "This is fought to the death, so say which side won.")
    units = {unit.id: unit for unit in form.losses}
    for id, number in outcome.losses.items():
        if id in units:
            between(number, 0, units[id].models, f"{units[id].name}: models lost")
        elif number:
            raise Refused("Only units that were in this fight can have losses.")
    for named, allowed in ((outcome.wounded, form.wounded), (outcome.turned, form.turned)):
        if not set(named) <= {unit.id for unit in allowed}:
            raise Refused("That unit does not serve on such terms.")
    if any(points and (realm not in form.loot or points < 0) for realm, points in outcome.loot.items()):
        raise Refused("Only the sides in a search can pick up points, and never fewer than none.")
    between(sum(outcome.loot.values()), 0, form.most_loot, "The points picked up")
    skirmish = scene.rules.skirmishes.get(task.rule)
    for side in task.sides if skirmish else ():
        lost = [(unit, outcome.losses.get(unit.id, 0)) for _, unit in units_of(scene, side)]
        if skirmish and 0 < skirmish.most_points < sum(unit.cost * number for unit, number in lost):
            raise Refused(f"{side.name} cannot lose more than the {skirmish.most_points} points that took part.")
        if skirmish and 0 < skirmish.most_strength < sum(unit.strength * number for unit, number in lost):
            raise Refused(f"{side.name} cannot lose more than the unit strength {skirmish.most_strength} that it sent.")


@action
def report_fight(scene: MapScene, realm: str | None, task: str, outcome: Outcome) -> None:
    fight = scene.task(realm, task, "battle", "skirmish")
    _check(scene, fight, outcome)
    settle_fight(scene, fight, outcome)


def verdict(fight: Task, winner: int | None) -> str:
    """`events.operations.results` reads this back from the ledger, as it does the other lines of a result."""
    return DRAWN if winner is None else f"{VICTORY} {fight.sides[winner].name}."


def settle_fight(
    scene: MapScene, fight: Task, outcome: Outcome, thrown: Mapping[str, Sequence[int]] | None = None
) -> None:
    """`thrown` are the casualty dice by unit, for a result that is gone over again."""
    world, winner = scene.world, outcome.winner
    del world.tasks[fight.id]
    fight.winner = winner
    armies = [[world.armies[id] for id in side.armies] for side in fight.sides]
    victor = next(iter(armies[winner]), None) if winner is not None else None
    with scene.telling(fight.realms, "result", fight.title):
        scene.say(verdict(fight, winner))
        for realm, points in outcome.loot.items():
            if points:
                world.realms[realm].points += points
                scene.say(f"{world.realms[realm].name} picks up {counted(points, 'point')} to spend.", "good")
        _take_losses(scene, fight, outcome)
        if fight.kind == "battle":
            _hirelings(scene, fight, outcome, armies)
            for place, side in enumerate(armies):
                for army in [army for army in side if army.id in world.armies]:
                    if winner is None:
                        _draw_off(scene, army, attacking=place == 1)
                    elif place != winner:
                        _give_way(scene, army, victor)
        for place, fought in enumerate(fight.sides):
            heir = victor.id if victor and place != winner else ""
            if thrown is None:
                casualties.roll_or_hold(scene, fight, place, outcome.losses, heir)
            else:
                casualties.count_again(scene, fought, thrown, place == winner, heir)
        if fight.kind == "battle":
            _clear_the_field(scene, fight, armies)
    carry_on(scene)


def carry_on(scene: MapScene) -> None:
    world = scene.world
    if world.phase == "battles":
        # A skirmish may have left one side of a battle with nobody to fight it.
        for task in [task for task in world.tasks.values() if task.kind == "battle"]:
            if any(side.armies and not any(world.armies[id].strength for id in side.armies) for side in task.sides):
                del world.tasks[task.id]
        battles.engage(scene)
        casualties.release_held(scene)
        reinforcements.follow_the_army(scene)


def _take_losses(scene: MapScene, fight: Task, outcome: Outcome) -> None:
    for army, unit in [each for side in fight.sides for each in units_of(scene, side)]:
        if number := outcome.losses.get(unit.id, 0):
            unit.models -= number
            unit.down += 0 if unit.terms else number
            scene.say(f"{army.name}, {unit.name}: {number} down{', and gone for good' * bool(unit.terms)}.")


def _hirelings(scene: MapScene, fight: Task, outcome: Outcome, armies: list[list[Army]]) -> None:
    hired = [(place, army, unit) for place, side in enumerate(armies) for army in side for unit in army.standing]
    for place, army, unit in hired:
        if not (terms := scene.rules.terms_.get(unit.terms)):
            continue
        if unit.id in outcome.turned:
            army.units.remove(unit)
            for new_master in armies[1 - place][:1]:
                new_master.units.append(unit)
            scene.say(f"{unit.name}: gone over to {fight.sides[1 - place].name}.", "bad")
            if not army.units:
                remove_army(scene, army)
        elif (hurt := unit.id in outcome.wounded) or (terms.leaves_unless_victorious and outcome.winner != place):
            unit.models = 0
            scene.say(f"{unit.name}: {'wounded, so ' * hurt}the debt is paid, and {army.name} is left without.")
        elif terms.leaves_unless_victorious:
            scene.say(f"{unit.name}: victorious and unhurt, and will fight again.", "good")


def _give_way(scene: MapScene, army: Army, victor: Army | None) -> None:
    """A beaten army."""
    stop_digging(scene, army)
    if army.kind in ("defenders", "horde"):
        if army.kind == "horde":
            scene.tell(EVERYONE, "horde", f"The {army.name} has been beaten, and disperses.")
        else:
            scene.say(f"{army.name}: wiped out.", "good")
        return remove_army(scene, army)
    army.returning = army.kind == "raiders"
    if not _retreat(scene, army):
        scene.say(f"{army.name} has nowhere to fall back to, and is destroyed.", "bad")
        destroy(scene, army, victor)
    return None


def _draw_off(scene: MapScene, army: Army, attacking: bool) -> None:
    """A draw leaves the field to the defender, and removes nobody."""
    if army.kind == "defenders":
        holding = scene.world.holding_at(army.at)
        if attacking or not (holding and holding.cult):
            army.spent = True
            scene.say(f"{army.name}: unbeaten, and will fight for {scene.where(army.at)} again next turn.", "bad")
    elif attacking and not _retreat(scene, army):
        army.spent, army.route, army.attack = True, [], False
        scene.say(f"{army.name} has nowhere to fall back to, and stands its ground until next turn.")


def _retreat(scene: MapScene, army: Army) -> bool:
    """The way it came, or else towards home, and not the way that the enemy came."""
    rules, land, world = scene.rules, scene.land, scene.world
    ground = Ground(rules, land, world, army.realm, army)
    enemies = [other for other in world.armies.values() if world.hostile(army, other)]
    closed = {other.at for other in enemies}
    closed |= {at for at in settlements(rules, land, world, *world.realms) if not _friendly(world, army, at)}
    ways = [at for at in land.grid.neighbours(army.at) if at not in closed and ground.can_stop(at)]
    if not ways:
        return False
    homes = settlements(rules, land, world, *world.bloc(army.realm)) or [army.home or army.at]
    theirs = {other.came_from for other in enemies if other.at == army.at}
    to = min(ways, key=lambda at: (at != army.came_from, at in theirs, min(distance(at, home) for home in homes)))
    army.at, army.came_from, army.route, army.attack, army.garrison = to, None, [], False, False
    army.spent = True
    with scene.telling([army.realm]):
        scene.say(f"{army.name} falls back to {scene.where(to)}.")
    return True


def _friendly(world: World, army: Army, at: Hex) -> bool:
    return any(each.at == at and world.allied(army.realm, each.realm) for each in world.holdings.values())


def _clear_the_field(scene: MapScene, fight: Task, armies: list[list[Army]]) -> None:
    world = scene.world
    for army in [army for side in armies for army in side if army.id in world.armies]:
        clear_the_dead(scene, army)
    # Those who fought know that the loser is no longer there.
    losers = fight.sides[0 if fight.winner == 1 else 1]
    stayed = any(army.id in losers.armies for army in world.armies.values() if army.at == fight.at)
    told = [] if stayed else [realm for realm in fight.realms if realm not in losers.realms]
    world.sightings = {
        id: each for id, each in world.sightings.items() if each.at != fight.at or each.realm not in told
    }
    if fight.at and not fight.sides[0].armies and fight.winner == 1 and fight.at in scene.land.sites:
        battles.conquer(scene, fight.at, fight.sides[1].realms[0])
        for army in armies[1]:
            army.attack = False
