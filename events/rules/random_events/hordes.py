"""A horde: every player brings a share of it, and it wanders and fights until it is beaten."""

from collections.abc import Sequence

from campaign.engine.errors import Refused
from campaign.engine.expressions.parsing import Expression
from campaign.engine.prose.expressions import listed
from events.rules.combat.losses import remove_army
from events.rules.forces.generating import spend, troops_of
from events.rules.forces.units import Pick, Recruit, counted, described, enlist, from_troop
from events.rules.movement.ground import Ground, guarded
from events.rules.movement.routes import ticks_of
from events.rules.random_events.locating import open_place
from events.rules.scene import MapScene, action
from events.rules.state import Army, Task, Unit
from events.rules.visibility.sighting import in_the_open, modifier, roll_to_sight, watcher
from events.terrain.hexes import Hex, distance
from events.terrain.paths import cheapest_path


def gather(scene: MapScene, name: str, army_list: str, share: Expression, tiers: list[str], characters: int) -> None:
    rules, world = scene.rules, scene.world
    horde = Army(scene.new_id(), name, open_place(scene), kind="horde")
    world.armies[horde.id] = horde
    shares = {id: scene.amount(share, f"The share of {realm.name}") for id, realm in world.realms.items()}
    highest = [id for id, points in shares.items() if points == max(shares.values())]
    chief = scene.draw("Which of the highest rollers brings the characters", highest) if characters else ""
    kinds = listed([rules.tiers[tier].name.lower() for tier in tiers])
    for id, points in shares.items():
        notes = [f"Choose up to {points:,} points of {kinds} units from the {rules.army_lists[army_list].name} list."]
        notes += [f"You rolled highest, so you may add {counted(characters, 'character')} on top."] * (id == chief)
        scene.add_task(
            "horde",
            f"Your share of the {name}",
            [id],
            holds="movement",
            at=horde.at,
            notes=notes,
            rule=army_list,
            army=horde.id,
            points=points,
            tiers=list(tiers),
            characters=characters * (id == chief),
        )
    leaders = f" {world.realms[chief].name} may add {counted(characters, 'character')}." if chief else ""
    scene.say(f"The {name} gathers at {scene.where(horde.at)}.{leaders}", "bad")


@action
def bring_horde(scene: MapScene, realm: str | None, task: str, recruits: Sequence[Recruit]) -> None:
    share, units, rules = scene.task(realm, task, "horde"), enlist(scene, recruits), scene.rules
    for recruit, unit in zip(recruits, units, strict=True):
        if isinstance(recruit, Pick) and rules.troops[recruit.troop].army_list != share.rule:
            raise Refused(f"{unit.name}: not of the horde's army list.")
        if not unit.character and unit.tier not in share.tiers:
            raise Refused(f"{unit.name}: the horde takes only {listed(share.tiers)} units.")
    if sum(unit.models for unit in units if unit.character) > share.characters:
        raise Refused(f"You may bring {counted(share.characters, 'character')}. They are for the highest roller.")
    if (points := sum(unit.points for unit in units if not unit.character)) > share.points:
        raise Refused(f"That is {points:,} points, and your share is {share.points:,}.")
    _join(scene, share, units)


@action
def roll_horde(scene: MapScene, realm: str | None, task: str) -> None:
    """The dice choose the share."""
    share = scene.task(realm, task, "horde")
    units = spend(scene, troops_of(scene, share.rule, share.tiers), share.points)
    heroes = troops_of(scene, share.rule, [id for id, tier in scene.rules.tiers.items() if tier.character])
    for _ in range(share.characters if heroes else 0):
        units.append(from_troop(scene, scene.draw_unseen("Which character", heroes), 1))
    _join(scene, share, units)


def _join(scene: MapScene, share: Task, units: list[Unit]) -> None:
    del scene.world.tasks[share.id]
    if horde := scene.world.armies.get(share.army):
        horde.units += units
    scene.tell(share.realms, "horde", f"{share.title}: {described(units) or 'nothing'}.")


def plan_wandering(scene: MapScene) -> None:
    """It makes for the nearest army that it sights. Otherwise each step is rolled, and none retraced."""
    for horde in [army for army in scene.world.armies.values() if army.kind == "horde"]:
        if not horde.units:
            remove_army(scene, horde)
            continue
        ground = Ground(scene.rules, scene.land, scene.world, "", horde)
        ground.barred |= guarded(scene.rules, scene.land, scene.world)
        with scene.telling(()):
            horde.route = _chase(scene, horde, ground) or _wander(scene, horde, ground)


def _chase(scene: MapScene, horde: Army, ground: Ground) -> list[Hex]:
    prey = [army for army in scene.world.armies.values() if army.realm and in_the_open(army)]
    for army in sorted(prey, key=lambda army: distance(army.at, horde.at)):
        bonus = modifier(scene, [watcher(horde)], army.at, army.strength)
        sighted = bonus is not None and roll_to_sight(scene, f"The {horde.name} looks towards {army.at}", bonus)
        if sighted and (path := cheapest_path(scene.land.grid, horde.at, army.at, ground.step)):
            return path.hexes
    return []


def _wander(scene: MapScene, horde: Army, ground: Ground) -> list[Hex]:
    trail, left = [horde.at], ticks_of(scene.rules, horde)
    while left > 0:
        steps = [(at, ground.step(trail[-1], at)) for at in scene.land.grid.neighbours(trail[-1]) if at not in trail]
        ways = [(at, cost) for at, cost in steps if cost and (cost <= left or len(trail) == 1)]
        if not ways:
            break
        at, cost = scene.draw(f"Which way the {horde.name} goes from {trail[-1]}", ways)
        trail.append(at)
        left -= cost
    return trail[1:]
