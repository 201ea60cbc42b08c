"""What moving a campaign to other rules means for its realms. The notes are public, so they name no army."""

from collections.abc import Iterator

from campaign.editor.publishing.moving import Touch
from campaign.engine.packs.schema import Pack
from campaign.leagues.models import Campaign
from events.league import realms_of
from events.rules.realms import score
from events.rules.schema import MapRules
from events.rules.state import World
from events.rules.visibility.knowledge import seen_by
from events.store import load_land, load_world
from events.terrain.land import Land


def _for_all(old: MapRules, new: MapRules, land: Land, world: World) -> Iterator[str]:
    if old.troops != new.troops:
        yield "Units that are already raised keep the points and figures that they have."
    if old.season.starting_points != new.season.starting_points:
        yield "It has had its starting points, and keeps them."
    if new.season.turns <= world.turn < old.season.turns:
        yield "The campaign ends when a turn next ends."
    for id in sorted({*land.terrain.values()} & old.terrains.keys() - new.terrains.keys()):
        yield f"{old.terrains[id].name} is removed, but stays on the map as open ground."
    known = {"weather": new.weather.keys(), "find": new.finds.keys(), "cult": new.cults.keys()}
    for marker in seen_by(world, None).markers.values():
        if marker.rule not in known[marker.kind]:
            yield f"{marker.name} at {marker.at} is removed from the rules, and does nothing more."


def touched(campaign: Campaign, old: Pack, new: Pack) -> list[Touch]:
    assert isinstance(old, MapRules) and isinstance(new, MapRules)
    if (land := load_land(campaign)) is None:
        return []
    world, touches = load_world(campaign), []
    scores, shared = score(new, land, world), list(_for_all(old, new, land, world))
    for id, entrant in realms_of(campaign).items():
        if id in scores:
            revalued = f"From the next thing done on the map, its holdings count {scores[id]}, not {entrant.rating}."
            notes = [revalued] * (scores[id] != entrant.rating) + shared
            touches += [Touch(entrant, entrant.rating, notes)] * bool(notes)
    return touches
