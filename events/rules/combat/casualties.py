"""Rolling for casualties, and the skirmish over them that an event may have left waiting."""

from collections.abc import Mapping, Sequence

from campaign.engine.dice import MOST_DICE
from campaign.engine.errors import Refused
from events.rules.combat.losses import clear_the_dead
from events.rules.forces.units import between, mourn
from events.rules.scene import MapScene, action, dice
from events.rules.state import Army, Side, Task, Unit


def units_of(scene: MapScene, side: Side) -> list[tuple[Army, Unit]]:
    armies = [scene.world.armies[id] for id in side.armies if id in scene.world.armies]
    return [(army, unit) for army in armies for unit in army.units]


def roll_for(
    scene: MapScene, side: Side, casualties: Mapping[str, int], won: bool, victor: str = "", rescued: bool = False
) -> None:
    """The models are `down`. For those who were `rescued`, out of action counts as unharmed."""
    bonus = scene.rules.casualties.winner_adds if won else 0
    for army, unit in units_of(scene, side):
        if not (number := min(casualties.get(unit.id, 0), unit.down)):
            continue
        with scene.telling([army.realm]):
            about, faces = f"Casualties of {unit.name}{f', {bonus:+} each for winning' if bonus else ''}", []
            for start in range(0, number, MOST_DICE):
                faces += scene.roll(dice(f"{min(MOST_DICE, number - start)}D6"), about).faces
            _count(scene, army, unit, [face + bonus for face in faces], rescued)
    _bury(scene, side, victor)


def count_again(scene: MapScene, side: Side, thrown: Mapping[str, Sequence[int]], won: bool, victor: str) -> None:
    """With dice that were thrown before. Casualties that have none stay `down`."""
    bonus = scene.rules.casualties.winner_adds if won else 0
    for army, unit in units_of(scene, side):
        if faces := thrown.get(unit.id, ())[: unit.down]:
            _count(scene, army, unit, [face + bonus for face in faces])
    _bury(scene, side, victor)


def _count(scene: MapScene, army: Army, unit: Unit, scores: Sequence[int], rescued: bool = False) -> None:
    chart, number = scene.rules.casualties, len(scores)
    dead = sum(score <= chart.dead_up_to for score in scores)
    out = 0 if rescued else sum(chart.dead_up_to < score <= chart.out_up_to for score in scores)
    unit.down, unit.out, unit.models = unit.down - number, unit.out + out, unit.models + number - dead - out
    mourn(scene, army, unit, dead)
    fates = {"dead": dead, "out of action for a turn": out, "unharmed": number - dead - out}
    told = ", ".join(f"{count} {fate}" for fate, count in fates.items() if count)
    scene.say(f"{army.name}, {unit.name}: {told}.", "bad" if dead else "plain")


def _bury(scene: MapScene, side: Side, victor: str) -> None:
    for army in {army.id: army for army, _ in units_of(scene, side)}.values():
        clear_the_dead(scene, army, scene.world.armies.get(victor))


def roll_or_hold(scene: MapScene, battle: Task, place: int, casualties: Mapping[str, int], victor: str) -> None:
    side = battle.sides[place]
    own = {unit.id: casualties[unit.id] for _, unit in units_of(scene, side) if casualties.get(unit.id)}
    if not (own and side.realms and battle.kind == "battle" and scene.world.marked("aftermath")):
        return roll_for(scene, side, own, battle.winner == place, victor)
    standing = Side(side.name, list(side.realms), [id for id in side.armies if id in scene.world.armies])
    held = scene.add_task("held", battle.title, [], at=battle.at, sides=[standing], casualties=own, army=victor)
    held.winner = None if battle.winner is None else int(battle.winner != place)
    with scene.telling(side.realms):
        return scene.say("Your casualties lie on the field until all of this turn's battles are fought.")


def release_held(scene: MapScene) -> None:
    """Once no battle is left: one loser, or failing that one of the others, fights over its casualties."""
    world = scene.world
    held = [task for task in world.tasks.values() if task.kind == "held"]
    if not held or any(task.kind == "battle" for task in world.tasks.values()):
        return
    markers = world.marked("aftermath")
    chosen = scene.draw_unseen("Whose casualties", [task for task in held if task.winner == 1] or held)
    for task in held:
        side, skirmish = task.sides[0], scene.rules.skirmishes.get(markers[0].rule) if markers else None
        with scene.telling(side.realms, "casualties", f"After the {task.title[:1].lower()}{task.title[1:]}"):
            if task is chosen and skirmish:
                task.kind, task.title, task.holds, task.rule = "aftermath", skirmish.name, "turn", markers[0].rule
                task.realms, task.notes = list(side.realms), [*filter(None, [skirmish.text]), *skirmish.notes]
                scene.say(f"To be fought on the table, over your casualties: {skirmish.name}.", "bad")
            else:
                del world.tasks[task.id]
                roll_for(scene, side, task.casualties, task.winner == 0, task.army)
    if markers:
        del world.markers[markers[0].id]


def settle_aftermath(scene: MapScene, task: Task, eaten: Mapping[str, int], rescued: bool) -> None:
    side, left = task.sides[0], dict(task.casualties)
    units = {unit.id: (army, unit) for army, unit in units_of(scene, side)}
    del scene.world.tasks[task.id]
    for id, number in eaten.items():
        if number and not (id in left and id in units):
            raise Refused("Only that battle's casualties can be lost here.")
        if number:
            army, unit = units[id]
            left[id] -= between(number, 0, min(left[id], unit.down), f"{unit.name}: models lost")
            unit.down -= number
            mourn(scene, army, unit, number)
            scene.say(f"{army.name}, {unit.name}: {number} lost, and dead.", "bad")
    roll_for(scene, side, left, task.winner == 0, task.army, rescued)


@action
def report_aftermath(scene: MapScene, realm: str | None, task: str, eaten: Mapping[str, int]) -> None:
    due = scene.task(realm, task, "aftermath")
    with scene.telling(due.realms, "casualties", due.title):
        settle_aftermath(scene, due, eaten, rescued=True)
