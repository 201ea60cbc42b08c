"""Who sees what. A roll that fails is the umpire's secret, since the roll alone would show that something is there."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.engine.story import Line
from events.rules.movement.ground import weather_at
from events.rules.scene import MapScene
from events.rules.state import Army, Sighting
from events.terrain.hexes import Hex, distance

Watcher = tuple[Hex, bool]  # where, and whether it has scouts


def watcher(army: Army) -> Watcher:
    return army.at, any(unit.scouts for unit in army.standing)


def modifier(scene: MapScene, watchers: Sequence[Watcher], at: Hex, strength: int) -> int | None:
    """That of the best placed watcher, or None if none is in range."""
    rules, sight, chances = scene.rules, scene.rules.sight, []
    for post, scouts in watchers:
        if (hexes := distance(post, at)) <= sight.range:
            weather = [each.sighting for spot in (post, at) for each in weather_at(rules, scene.world, spot)]
            chances.append(hexes * sight.each_hex + sight.scouts * scouts + min(weather, default=0))
    if not chances:
        return None
    return max(chances) + rules.size_bands[rules.band(strength)].modifier + rules.terrain(scene.land.terrain[at]).cover


def roll_to_sight(scene: MapScene, about: str, bonus: int) -> bool:
    """The roll is told with its modifier."""
    sight = scene.rules.sight
    line = scene.roll(sight.dice, f"{about}, needing {sight.needs}")
    total = (line.total or 0) + bonus
    scene.story[-1] = replace(line, expression=f"{line.expression}{bonus:+}" if bonus else line.expression, total=total)
    return total >= sight.needs


def _unseen_roll(scene: MapScene, about: str, bonus: int) -> Line | None:
    """The roll if it succeeds, for whoever may then be told of it."""
    with scene.telling(()):
        return scene.story.pop() if roll_to_sight(scene, about, bonus) else None


def in_the_open(army: Army) -> bool:
    return bool(army.strength) and not army.garrison and army.kind != "defenders"


def look_about(scene: MapScene) -> None:
    world = scene.world
    world.sightings.clear()
    # By place, since the order in which armies were raised would hint at whose they are.
    armies = sorted(world.armies.values(), key=lambda army: (army.at, army.strength))
    for realm in world.realms.values():
        own = world.armies_of(realm.id)
        met = {army.at for army in own}
        watchers = [watcher(army) for army in own]
        watchers += [(holding.at, False) for holding in world.holdings.values() if holding.realm == realm.id]
        for army in armies:
            if world.allied(realm.id, army.realm) or not (in_the_open(army) or (army.strength and army.at in met)):
                continue
            rolls = []
            if army.at not in met:
                bonus = modifier(scene, watchers, army.at, army.strength)
                roll = bonus is not None and _unseen_roll(scene, f"{realm.name} looks towards {army.at}", bonus)
                if not roll:
                    continue
                rolls.append(roll)
            sighting = Sighting(scene.new_id(), realm.id, army.at, scene.rules.band(army.strength), world.turn)
            world.sightings[sighting.id] = sighting
            with scene.telling(world.bloc(realm.id), "sighting", f"Turn {world.turn}: sightings"):
                scene.story += rolls
                scene.say(f"Sighted at {scene.where(army.at)}: {scene.rules.size_bands[sighting.band].name.lower()}.")
