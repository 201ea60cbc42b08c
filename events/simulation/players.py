"""Playing a realm at random, and always legally. Decisions come from `chance`, and dice from the game's own die."""

from dataclasses import replace
from random import Random

from campaign.engine.errors import Refused
from events.rules import realms, tasks, turns
from events.rules.forces import armies
from events.rules.forces.units import MOST_MODELS, MOST_UNITS, Pick
from events.rules.movement import neutrals, routes
from events.rules.movement.ground import guarded
from events.rules.scene import MapScene
from events.rules.state import Army, Report, Task
from events.rules.visibility.knowledge import seen_by
from events.terrain.hexes import distance

HOSTS = ("Vanguard", "Main Host", "Outriders", "Rearguard", "Levy", "Pickets", "Reserve", "Foragers")
SMALLEST_PURSE = 300


def _book(scene: MapScene, chance: Random) -> str:
    rules = scene.rules
    books = sorted({troop.army_list for troop in rules.troops.values() if rules.tiers[troop.tier].character})
    return chance.choice(books) if books else ""


def _recruits(scene: MapScene, points: int, chance: Random, book: str = "") -> list[Pick]:
    """A character and a core unit first, if the points stretch to them."""
    rules, core, book = scene.rules, scene.rules.neutrals.core, book or _book(scene, chance)
    troops = {id: troop for id, troop in rules.troops.items() if troop.army_list == book}
    heroes = [id for id, troop in troops.items() if rules.tiers[troop.tier].character]
    ranks = [id for id, troop in troops.items() if troop.tier == core]
    picks: list[Pick] = []
    for among in (heroes, ranks, *[[id for id in troops if id not in heroes]] * 6):
        if affordable := [id for id in among if troops[id].points * troops[id].least <= points]:
            id = chance.choice(affordable)
            models = min(troops[id].least * chance.randint(1, 2), points // troops[id].points)
            picks.append(Pick(id, 1 if troops[id].least == 1 else models))
            points -= picks[-1].models * troops[id].points
    return picks


def _name(scene: MapScene, realm: str) -> str:
    used = {army.name for army in scene.world.armies_of(realm)}
    names = (f"{name} {number}".removesuffix(" 1") for number in range(1, armies.MOST_ARMIES) for name in HOSTS)
    return next(name for name in names if name not in used)


def muster(scene: MapScene, realm: str, chance: Random, hosts: int = 5) -> list[Report]:
    """Spend its points on up to so many new armies, the last of them small."""
    reports: list[Report] = []
    places = armies.muster_places(scene.rules, scene.land, scene.world, realm)
    for left in range(min(hosts, armies.MOST_ARMIES - len(scene.world.armies_of(realm))) if places else 0, 0, -1):
        points = scene.world.realms[realm].points
        if picks := _recruits(scene, min(points, 160) if left == 1 < hosts else points // max(1, left - 1), chance):
            reports += armies.raise_army(scene, realm, _name(scene, realm), chance.choice(places), picks)
    return reports


def _filled_out(scene: MapScene, picks: list[Pick], points: int) -> list[Pick]:
    """Its regiments grow by turns, until the points pay for no more models."""
    troops, sizes = [scene.rules.troops[pick.troop] for pick in picks], [pick.models for pick in picks]
    points -= sum(troop.points * size for troop, size in zip(troops, sizes, strict=True))
    for _ in range(MOST_MODELS):
        for place, troop in enumerate(troops):
            if troop.least > 1 and 0 < troop.points <= points and sizes[place] < MOST_MODELS:
                sizes[place], points = sizes[place] + 1, points - troop.points
    return [replace(pick, models=size) for pick, size in zip(picks, sizes, strict=True)]


def ready_made(scene: MapScene, realm: str, chance: Random, hosts: int = 3) -> list[Report]:
    """For a player: all its points in armies of one list and of a like size, shared among its settlements."""
    reports: list[Report] = []
    places, book = armies.muster_places(scene.rules, scene.land, scene.world, realm), _book(scene, chance)
    room, purse = armies.MOST_ARMIES - len(scene.world.armies_of(realm)), scene.world.realms[realm].points
    hosts = min(hosts, room, max(1, purse // SMALLEST_PURSE)) if places else 0
    for number in range(hosts):
        points = scene.world.realms[realm].points // (hosts - number)
        if picks := _filled_out(scene, _recruits(scene, points, chance, book), points):
            reports += armies.raise_army(scene, realm, _name(scene, realm), places[number % len(places)], picks)
    return reports


def orders_at_random(scene: MapScene, realm: str, chance: Random) -> list[Report]:
    """From what the realm knows. Armies make for nearby finds, sightings and places that it does not hold."""
    rules, land, world = scene.rules, scene.land, scene.world
    reports = muster(scene, realm, chance, 1) if world.realms[realm].points >= SMALLEST_PURSE else []
    for at in neutrals.within_call(rules, land, world, realm):
        if chance.random() < 0.3:
            reports += neutrals.investigate(scene, realm, at)
        elif rules.landmark(land.sites[at].kind).bars_the_way and chance.random() < 0.5:
            reports += neutrals.ask_permission(scene, realm, at)
    seen = seen_by(world, realm)
    ours = {holding.at for holding in seen.holdings.values() if seen.allied(realm, holding.realm)}
    goals = [at for at in land.sites if at not in ours] + [each.at for each in seen.marked("find")]
    goals += [each.at for each in seen.sightings.values()]
    neutral = guarded(rules, land, seen)
    for army in world.armies_of(realm):
        if goals and not (army.route or routes.why_still(army)) and chance.random() < 0.8:
            to = chance.choice(sorted(goals, key=lambda at: distance(at, army.at))[:5])
            try:
                reports += routes.give_order(scene, realm, army.id, to, attack=to in neutral)
            except Refused:  # it has no way there, and nothing has changed
                continue
    return reports + realms.set_ready(scene, realm, True)


def answer_at_random(scene: MapScene, task: Task | str, chance: Random) -> list[Report]:
    due = scene.world.tasks[task] if isinstance(task, str) else task
    realm = due.realms[0]
    own = scene.world.armies_of(realm)
    units = [unit for army in own for unit in army.units]
    match due.kind:
        case "battle" | "skirmish":
            return tasks.report_fight(scene, realm, due.id, _outcome(scene, due, chance))
        case "aftermath":
            down = {unit.id: unit.down for army in scene.world.armies.values() for unit in army.units}
            eaten = {id: chance.randint(0, min(most, down.get(id, 0))) for id, most in due.casualties.items()}
            return tasks.report_aftermath(scene, realm, due.id, eaten)
        case "horde":
            return tasks.roll_horde(scene, realm, due.id)
        case "reinforce" if _can_reinforce(scene, due, own):
            picks = _recruits(scene, due.points, chance)
            tiers = [scene.rules.troops[pick.troop].tier for pick in picks]
            if scene.rules.neutrals.core in tiers and any(scene.rules.tiers[tier].character for tier in tiers):
                return tasks.raise_reinforcements(scene, realm, due.id, _name(scene, realm), picks[:MOST_UNITS])
        case "equipment" if fit := [unit for unit in units if unit.living <= due.models]:
            return tasks.upgrade_unit(scene, realm, due.id, chance.choice(fit).id, 1, "shields")
        case "item" if units:
            name = f"Heirloom {chance.randint(1, 9999)} of turn {due.turn}"
            return tasks.name_item(scene, realm, due.id, name, chance.choice(units).id)
    return tasks.waive(scene, None, due.id)


def _can_reinforce(scene: MapScene, task: Task, own: list[Army]) -> bool:
    fighting = any(each.kind == "battle" for each in scene.world.tasks.values())
    return 0 < len(own) < armies.MOST_ARMIES and not (task.replacing or fighting)


def _outcome(scene: MapScene, task: Task, chance: Random) -> tasks.Outcome:
    """The side with more points is likelier to win, and the loser loses more."""
    form, skirmish = tasks.form_for(scene.rules, scene.world, task), scene.rules.skirmishes.get(task.rule)
    sides = [side.units or [unit for id in side.armies for unit in scene.world.armies[id].units] for side in task.sides]
    [winner] = chance.choices(range(len(sides)), [1 + sum(unit.points for unit in side) for side in sides])
    losses = {
        unit.id: chance.randint(0, (unit.models + 1) // (4 if unit in sides[winner] else 2))
        for unit in ([] if skirmish and (skirmish.most_points or skirmish.most_strength) else form.losses)
    }
    return tasks.Outcome(
        None if form.draw and chance.random() < 0.1 else winner,
        losses,
        [unit.id for unit in form.wounded if chance.random() < 0.5],
        [unit.id for unit in form.turned if chance.random() < 0.1],
        {realm: chance.randint(0, form.most_loot // 4 // len(form.loot)) for realm in form.loot},
    )


def answer_all(scene: MapScene, chance: Random) -> list[Report]:
    """Fights first, since they may hold up the rest."""
    reports: list[Report] = []
    while due := [task for task in scene.world.tasks.values() if task.realms]:
        reports += answer_at_random(scene, min(due, key=lambda task: not task.holds), chance)
    return reports


def play_turn(scene: MapScene, chance: Random, result: int | None = None) -> list[Report]:
    reports = turns.begin_turn(scene, result) + answer_all(scene, chance)
    for realm in list(scene.world.realms):
        reports += orders_at_random(scene, realm, chance)
    reports += turns.resolve_movement(scene)
    while scene.world.phase == "battles":
        reports += answer_all(scene, chance) + turns.end_turn(scene)
    return reports
