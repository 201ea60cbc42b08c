"""The organiser's changes to the land, each one logged."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign
from campaign.leagues.operations.undo import plan_undo, take_back
from campaign.ledger.models import Entry
from campaign.ledger.undoing import standing
from events.presenters import surveying
from events.store import load_land, rules_of
from events.terrain.from_pack import brushes_of, easel_for
from events.terrain.hexes import Hex
from events.terrain.land import Land
from events.terrain.painting import Easel

OWNER = "owner:"
NAMED_HEXES = 4


class HexEdit(NamedTuple):
    """All that one hex is to have. No `kind` is no site, and no `owner` is nobody."""

    terrain: str
    roads: Sequence[int]
    rivers: Sequence[int]
    bridge: bool
    kind: str
    name: str
    owner: str


def keep_land(operation: Operation, land: Land, seed: str) -> None:
    size = f"{land.grid.columns} by {land.grid.rows} hexes"
    deed = f"made a map of {size} from the seed “{seed}”, with {len(land.starts)} starting places"
    surveying.replace_land(operation, land, deed)


def present_land(campaign: Campaign) -> str:
    """The last thing done to the map that a new one would replace."""
    entry = standing(campaign.pk).filter(kind__in=("land", "new-land")).order_by("-number").first()
    return entry.sentence if entry else "There is no map"


def off_the_map(land: Land, at: Hex) -> str:
    return f"{at} is off the map, which has {land.grid.columns} columns and {land.grid.rows} rows."


def land_to_paint(operation: Operation, hexes: Sequence[Hex]) -> Land:
    operation.require_organiser()
    land = load_land(operation.campaign)
    if land is None:
        raise Refused("There is no map to paint yet. Generate one first.")
    for at in hexes:
        if not land.grid.holds(at):
            raise Refused(off_the_map(land, at))
    return land


def spare_armies(operation: Operation, before: Land, easel: Easel) -> None:
    """Only armies that this organiser can see stop a change: a refusal would give any other away."""
    closing = Easel(before, easel.closed).open_hexes() - easel.open_hexes()
    if closing and (held := sorted(closing & surveying.forces_seen(operation.member))):
        raise Refused(f"An army stands at {held[0]}, and that would close the hex under it. Move the army first.")


def spare_homes(operation: Operation, before: Land, after: Land) -> None:
    if surveying.has_begun(operation.campaign):
        return
    held = surveying.owners(operation.campaign)
    for start in before.starts:
        if start not in after.starts and start.city in held:
            name = before.sites[start.city].name
            raise Refused(f"A realm starts at {name}, so it keeps its city and fort until play begins.")


def save(operation: Operation, before: Land, easel: Easel, deed: str) -> bool:
    if easel.land == before:
        return False
    spare_armies(operation, before, easel)
    spare_homes(operation, before, easel.land)
    surveying.change_land(operation, easel.land, deed)
    return True


def where(hexes: Sequence[Hex]) -> str:
    distinct = list(dict.fromkeys(hexes))
    if len(distinct) > NAMED_HEXES:
        return f"on {len(distinct)} hexes from {distinct[0]} to {distinct[-1]}"
    return f"at {'; '.join(map(str, distinct))}"


def give(operation: Operation, land: Land, hexes: Sequence[Hex], realm: str) -> bool:
    if realm and realm not in dict(surveying.realms(operation.campaign)):
        raise Refused("That realm is no longer in the campaign. Reload the page.")
    rules = rules_of(operation.campaign)
    sites = [at for at in dict.fromkeys(hexes) if at in land.sites and rules.landmark(land.sites[at].kind).held]
    if not sites:
        raise Refused(f"There is nothing at {hexes[0]} that a realm can hold.")
    owners = surveying.owners(operation.campaign)
    changing = [at for at in sites if owners.get(at, "") != realm]
    for at in changing:
        surveying.set_owner(operation, at, realm or None)
    return bool(changing)


def paint(operation: Operation, brush_id: str, hexes: Sequence[Hex], name: str = "") -> bool:
    """One stroke, which applies wholly or not at all. False if it changed nothing."""
    land, rules = land_to_paint(operation, hexes), rules_of(operation.campaign)
    if brush_id.startswith(OWNER):
        return give(operation, land, hexes, brush_id.removeprefix(OWNER))
    brush = brushes_of(rules).get(brush_id)
    if brush is None:
        raise Refused("These rules have no such brush. Reload the page.")
    easel = easel_for(land, rules)
    brush.paint(easel, hexes, name)
    return save(operation, land, easel, f"{brush.deed} {where(hexes)}")


def edit_hex(operation: Operation, at: Hex, edit: HexEdit) -> bool:
    land = land_to_paint(operation, [at])
    easel = easel_for(land, rules_of(operation.campaign))
    if not edit.kind:
        easel.raze(at)
    if edit.terrain != land.terrain[at]:
        easel.cover(at, edit.terrain)
    # Flooding a hex washes away its roads and rivers, though their boxes were left ticked.
    if not easel.flooded(at) or edit.terrain == land.terrain[at]:
        easel.set_ways(at, edit.roads, edit.rivers)
    if edit.kind:
        easel.found(at, edit.kind, edit.name)
    if edit.bridge and at not in land.bridges:
        easel.bridge([at])
    elif not edit.bridge and at in land.bridges:
        easel.remove_bridge(at)
    site = easel.land.sites.get(at)
    changed = save(operation, land, easel, f"redrew {site.name if site else 'the land'} at {at}")
    if site and edit.owner != surveying.owners(operation.campaign).get(at, ""):
        return give(operation, easel.land, [at], edit.owner)
    return changed


def last_stroke(campaign: Campaign) -> Entry | None:
    """The newest entry, if it is a stroke. Nothing can rest on it, so it can be undone without a preview."""
    entry = standing(campaign.pk).order_by("-number").first()
    return entry if entry and entry.kind == "land" else None


def undo_stroke(operation: Operation, number: str) -> None:
    operation.require_organiser()
    entry, land = last_stroke(operation.campaign), land_to_paint(operation, [])
    if entry is None or str(entry.number) != number:
        raise Refused("More has happened since that stroke. Paint over it, or undo it from the log.")
    take_back(operation, plan_undo(operation.campaign, [entry.number]), f"Undone: {entry.sentence}")
    spare_armies(operation, land, easel_for(land_to_paint(operation, []), rules_of(operation.campaign)))
