"""Rolling for casualties, and the skirmish over them that an event may have left waiting."""

from collections.abc import Mapping, Sequence

from campaign.engine.dice import MOST_DICE
from campaign.engine.errors import Refused
from events.rules.game import Game, action, dice
from events.rules.losses import clear_the_dead
from events.rules.state import Army, Side, Task, Unit
from events.rules.units import between, mourn


def units_of(game: Game, side: Side) -> list[tuple[Army, Unit]]:
    armies = [game.world.armies[id] for id in side.armies if id in game.world.armies]
    return [(army, unit) for army in armies for unit in army.units]


def roll_for(
    game: Game, side: Side, casualties: Mapping[str, int], won: bool, victor: str = "", rescued: bool = False
) -> None:
    """The models are `down`. For those who were `rescued`, out of action counts as unharmed."""
    bonus = game.rules.casualties.winner_adds if won else 0
    for army, unit in units_of(game, side):
        if not (number := min(casualties.get(unit.id, 0), unit.down)):
            continue
        with game.telling([army.realm]):
            about, faces = f"Casualties of {unit.name}{f', {bonus:+} each for winning' if bonus else ''}", []
            for start in range(0, number, MOST_DICE):
                faces += game.roll(dice(f"{min(MOST_DICE, number - start)}D6"), about).faces
            _count(game, army, unit, [face + bonus for face in faces], rescued)
    _bury(game, side, victor)


def count_again(game: Game, side: Side, thrown: Mapping[str, Sequence[int]], won: bool, victor: str) -> None:
    """With dice that were thrown before. Casualties that have none stay `down`."""
    bonus = game.rules.casualties.winner_adds if won else 0
    for army, unit in units_of(game, side):
        if faces := thrown.get(unit.id, ())[: unit.down]:
            _count(game, army, unit, [face + bonus for face in faces])
    _bury(game, side, victor)


def _count(game: Game, army: Army, unit: Unit, scores: Sequence[int], rescued: bool = False) -> None:
    chart, number = game.rules.casualties, len(scores)
    dead = sum(score <= chart.dead_up_to for score in scores)
    out = 0 if rescued else sum(chart.dead_up_to < score <= chart.out_up_to for score in scores)
    unit.down, unit.out, unit.models = unit.down - number, unit.out + out, unit.models + number - dead - out
    mourn(game, army, unit, dead)
    fates = {"dead": dead, "out of action for a turn": out, "unharmed": number - dead - out}
    told = ", ".join(f"{count} {fate}" for fate, count in fates.items() if count)
    game.say(f"{army.name}, {unit.name}: {told}.", "bad" if dead else "plain")


def _bury(game: Game, side: Side, victor: str) -> None:
    for army in {army.id: army for army, _ in units_of(game, side)}.values():
        clear_the_dead(game, army, game.world.armies.get(victor))


def roll_or_hold(game: Game, battle: Task, place: int, casualties: Mapping[str, int], victor: str) -> None:
    side = battle.sides[place]
    own = {unit.id: casualties[unit.id] for _, unit in units_of(game, side) if casualties.get(unit.id)}
    if not (own and side.realms and battle.kind == "battle" and game.world.marked("aftermath")):
        return roll_for(game, side, own, battle.winner == place, victor)
    standing = Side(side.name, list(side.realms), [id for id in side.armies if id in game.world.armies])
    held = game.add_task("held", battle.title, [], at=battle.at, sides=[standing], casualties=own, army=victor)
    held.winner = None if battle.winner is None else int(battle.winner != place)
    with game.telling(side.realms):
        return game.say("Your casualties lie on the field until all of this turn's battles are fought.")


def release_held(game: Game) -> None:
    """Once no battle is left: one loser, or failing that one of the others, fights over its casualties."""
    world = game.world
    held = [task for task in world.tasks.values() if task.kind == "held"]
    if not held or any(task.kind == "battle" for task in world.tasks.values()):
        return
    markers = world.marked("aftermath")
    chosen = game.draw_unseen("Whose casualties", [task for task in held if task.winner == 1] or held)
    for task in held:
        side, skirmish = task.sides[0], game.rules.skirmishes.get(markers[0].rule) if markers else None
        with game.telling(side.realms, "casualties", f"After the {task.title[:1].lower()}{task.title[1:]}"):
            if task is chosen and skirmish:
                task.kind, task.title, task.holds, task.rule = "aftermath", skirmish.name, "turn", markers[0].rule
                task.realms, task.notes = list(side.realms), [*filter(None, [skirmish.text]), *skirmish.notes]
                game.say(f"To be fought on the table, over your casualties: {skirmish.name}.", "bad")
            else:
                del world.tasks[task.id]
                roll_for(game, side, task.casualties, task.winner == 0, task.army)
    if markers:
        del world.markers[markers[0].id]


def settle_aftermath(game: Game, task: Task, eaten: Mapping[str, int], rescued: bool) -> None:
    side, left = task.sides[0], dict(task.casualties)
    units = {unit.id: (army, unit) for army, unit in units_of(game, side)}
    del game.world.tasks[task.id]
    for id, number in eaten.items():
        if number and not (id in left and id in units):
            raise Refused("Only that battle's casualties can be lost here.")
        if number:
            army, unit = units[id]
            left[id] -= between(number, 0, min(left[id], unit.down), f"{unit.name}: models lost")
            unit.down -= number
            mourn(game, army, unit, number)
            game.say(f"{army.name}, {unit.name}: {number} lost, and dead.", "bad")
    roll_for(game, side, left, task.winner == 0, task.army, rescued)


@action
def report_aftermath(game: Game, realm: str | None, task: str, eaten: Mapping[str, int]) -> None:
    due = game.task(realm, task, "aftermath")
    with game.telling(due.realms, "casualties", due.title):
        settle_aftermath(game, due, eaten, rescued=True)
