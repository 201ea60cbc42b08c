"""Clearing away units and armies that are no more, and all that hung on them."""

from events.rules.game import Game
from events.rules.state import Army, Unit
from events.rules.units import bearer, is_relic, item_key, mourn


def clear_the_dead(game: Game, army: Army, victor: Army | None = None) -> None:
    """The unique items of a unit that is wiped out go to the victor, or else stay with its army, or else are lost."""
    gone = [unit for unit in army.units if not unit.living]
    army.units = [unit for unit in army.units if unit.living]
    heir = victor if victor and victor.realm and victor.id in game.world.armies and victor.units else army
    for unit in gone:
        pass_on_relics(game, army, unit, heir)
    if gone and not army.units:
        with game.telling([army.realm]):
            game.say(f"{army.name} is no more.", "bad")
        remove_army(game, army)


def pass_on_relics(game: Game, army: Army, unit: Unit, heir: Army) -> None:
    for name in [name for name in unit.items if is_relic(game, name)]:
        unit.items.remove(name)
        with game.telling([army.realm, heir.realm]):
            if heir.units:
                bearer(heir).items.append(name)
                game.say(f"{name} passes to {heir.name}.")
            else:
                relics = game.world.relics
                game.world.relics = {id: each for id, each in relics.items() if item_key(each.name) != item_key(name)}
                game.say(f"{name} is lost.", "bad")


def destroy(game: Game, army: Army, victor: Army | None = None) -> None:
    for unit in army.units:
        mourn(game, army, unit, unit.living)
        unit.models = unit.down = unit.out = unit.resting = 0
    clear_the_dead(game, army, victor)
    remove_army(game, army)


def remove_army(game: Game, army: Army) -> None:
    """A fight that it leaves without one of its sides is off."""
    world = game.world
    world.armies.pop(army.id, None)
    stop_digging(game, army)
    for task in list(world.tasks.values()):
        for side in task.sides:
            if army.id in side.armies:
                side.armies.remove(army.id)
                if not side.armies:
                    world.tasks.pop(task.id, None)


def stop_digging(game: Game, army: Army) -> None:
    for marker in game.world.marked("find"):
        if marker.digger == army.id:
            marker.digger, marker.dug = "", 0
            with game.telling([army.realm]):
                game.say(f"The digging at {game.where(marker.at)} is abandoned.", "bad")
