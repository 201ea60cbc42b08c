"""What the pages that generate and paint the land need of the campaign."""

from collections.abc import Iterable

from campaign.engine.errors import Refused
from campaign.engine.story import Line
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign, Member
from campaign.leagues.operations.guards import require_running
from events.league import BY_HOLDINGS
from events.models import Board
from events.operations.dispatches import publish
from events.presenters.viewpoint import viewpoint_of
from events.rules import realms as realm_rules
from events.rules.state import Report
from events.store import OpenMap, load_world, rules_of, save_land
from events.terrain.hexes import Hex
from events.terrain.land import Land


def owners(campaign: Campaign) -> dict[Hex, str]:
    return {each.at: each.realm for each in load_world(campaign, "holding").holdings.values() if each.realm}


def realms(campaign: Campaign) -> list[tuple[str, str]]:
    return [(id, realm.name) for id, realm in load_world(campaign, "realm").realms.items()]


def has_begun(campaign: Campaign) -> bool:
    return load_world(campaign, "world").phase != "muster"


def forces_seen(member: Member) -> set[Hex]:
    viewpoint = viewpoint_of(member)
    return {army.at for army in viewpoint.world.armies.values()} if viewpoint else set()


def _draw(operation: Operation, land: Land, kind: str, deed: str, lines: Iterable[Line]) -> OpenMap:
    require_running(operation)
    campaign = operation.campaign
    rules_of(campaign)
    if not Board.objects.filter(campaign=campaign).exists() and not campaign.scoring:
        campaign.scoring = dict(BY_HOLDINGS)
        operation.ledger.save(campaign)
    save_land(operation, land)
    operation.ledger.log(kind, f"The organiser {deed}", lines=lines)
    return OpenMap(operation)


def change_land(operation: Operation, land: Land, deed: str, lines: Iterable[Line] = ()) -> None:
    """`deed` follows “The organiser”. No army stops it, since a refusal would give that army away."""
    opened = _draw(operation, land, "land", deed, lines)
    scene, reports = opened.scene, list[Report]()
    for holding in list(opened.world.holdings.values()):
        site = land.sites.get(holding.at)
        if (holding.realm or holding.cult) and not (site and scene.rules.landmark(site.kind).held):
            reports += realm_rules.set_owner(scene, holding.at, "")
        if site is None:
            del opened.world.holdings[holding.id]
    publish(opened, reports)


def replace_land(operation: Operation, land: Land, deed: str, lines: Iterable[Line] = ()) -> None:
    if has_begun(operation.campaign):
        raise Refused("Play has begun, so the map can be painted but not replaced.")
    opened = _draw(operation, land, "new-land", deed, lines)
    publish(opened, realm_rules.seat_realms(opened.scene))


def set_owner(operation: Operation, at: Hex, realm: str | None) -> None:
    require_running(operation)
    opened = OpenMap(operation)
    publish(opened, realm_rules.set_owner(opened.scene, at, realm or ""), flagged=opened.world.phase != "muster")
