"""Supply lines, and what an army suffers without one."""

from events.land.hexes import Hex
from events.land.paths import spread
from events.rules.game import Game
from events.rules.ground import TICKS, Ground, settlements
from events.rules.losses import clear_the_dead
from events.rules.state import Army
from events.rules.units import counted, kill


def supplied_hexes(game: Game, realm: str) -> set[Hex]:
    """Those from which a path on foot, free of enemies, leads to a friendly settlement. Weather does not count."""
    rules, land, world = game.rules, game.land, game.world
    ground, friends = Ground(rules, land, world, realm), world.bloc(realm)
    ground.barred |= {army.at for army in world.armies.values() if army.realm not in friends and army.strength}
    ground.barred |= set(settlements(rules, land, world, *(id for id in world.realms if id not in friends)))
    # An army may stand where others cannot pass, as in a neutral town that let it in.
    own = {army.at for army in world.armies_of(realm)}

    def outwards(nearer: Hex, further: Hex) -> int | None:
        return ground.step(further, nearer) if further in own or ground.can_stop(further) else None

    sources = settlements(rules, land, world, *friends)
    return {at for at, _, _ in spread(land.grid, sources, outwards, rules.supply.reach * TICKS)}


def feed(game: Game) -> None:
    for realm in game.world.realms:
        armies = game.world.armies_of(realm)
        supplied = supplied_hexes(game, realm) if armies else set()
        with game.telling([realm]):
            for army in armies:
                if army.lost or army.at not in supplied:
                    _starve(game, army)
                elif army.hungry:
                    army.hungry = 0
                    game.say(f"{army.name} is in supply again.", "good")


def _starve(game: Game, army: Army) -> None:
    supply = game.rules.supply
    army.hungry += 1
    game.say(f"{army.name} has had no supply for {counted(army.hungry, 'turn')}, and moves at half rate.", "bad")
    if army.hungry >= supply.starves_from:
        for unit in army.standing:
            dead = kill(game, army, unit, game.amount(supply.loses, f"Hunger among {unit.name}"))
            game.say(f"{army.name}, {unit.name}: {counted(dead, 'model')} lost.", "bad")
        clear_the_dead(game, army)
