"""A member's viewpoint as a picture for the map."""

from collections.abc import Iterator

from django.urls import reverse

from campaign.engine.errors import Refused
from campaign.leagues.models import Member
from events.presenters.viewpoint import Viewpoint, viewpoint_of
from events.rules.state import Army, Marker
from events.store import NO_MAP
from events.terrain import picture
from events.terrain.from_pack import terrain_key
from events.terrain.heraldry import MARKS
from events.terrain.hexes import Hex
from events.terrain.picture import Banner, Picture, Side, Stance, Weather


def picture_for(member: Member) -> Picture:
    viewpoint = viewpoint_of(member)
    if viewpoint is None:
        raise Refused(NO_MAP)
    return picture_of(viewpoint)


def picture_of(viewpoint: Viewpoint, chosen: Army | None = None) -> Picture:
    world, cult = viewpoint.world, _cult(viewpoint)
    held = [each for each in world.holdings.values() if each.realm or each.cult]
    turn = f"Turn {world.turn}" if world.turn else "Before the first turn"
    known_to = f"{world.realms[viewpoint.realm].name} knows" if viewpoint.realm else "everyone knows"
    return Picture(
        viewpoint.land,
        viewpoint.member.campaign.name,
        f"{turn}, with nothing hidden" if viewpoint.unfogged else f"{turn}, as {known_to} it",
        terrain_key(viewpoint.rules),
        sides=[viewpoint.side(id) for id in world.realms],
        owners={each.at: cult if each.cult else viewpoint.side(each.realm) for each in held},
        banners=[*(_banner(viewpoint, army, army is chosen) for army in world.armies.values()), *_sightings(viewpoint)],
        weather=[Weather(each.rule, each.at, each.radius, each.name) for each in world.marked("weather")],
        markers=list(markers_of(viewpoint)),
        seen=_in_sight(viewpoint),
        routes=list(_routes(viewpoint)),
    )


def home_of(viewpoint: Viewpoint) -> Hex | None:
    own = {each.at for each in viewpoint.world.holdings.values() if each.realm and each.realm == viewpoint.realm}
    return next((start.city for start in viewpoint.land.starts if start.city in own), min(own, default=None))


def _cult(viewpoint: Viewpoint) -> Side:
    return Side(next((marker.name for marker in viewpoint.world.marked("cult")), "A cult"), "warp", "eye")


def side_of(viewpoint: Viewpoint, army: Army) -> Side:
    if army.realm:
        return viewpoint.side(army.realm)
    return Side(army.name, "bile", "tusks") if army.kind == "horde" else _cult(viewpoint)


def condition_of(army: Army) -> list[str]:
    states = {"garrison": army.garrison, "lost": army.lost, "out of supply": army.hungry}
    return [state for state, holds in states.items() if holds]


def army_url(viewpoint: Viewpoint, army: Army) -> str:
    if viewpoint.past or not viewpoint.opens(army.realm):
        return ""
    return reverse("army", args=[viewpoint.member.campaign.slug, army.realm, army.id])


def _banner(viewpoint: Viewpoint, army: Army, selected: bool) -> Banner:
    own = viewpoint.own
    stance: Stance = "own" if own and army.realm == own.id else "allied" if viewpoint.realm else "known"
    detail = ", ".join([f"{army.points:,} points", f"unit strength {army.strength}", *condition_of(army)])
    badge = str(army.strength) if army.strength < 10_000 else "10k+"
    return Banner(
        army.at, army.name, side_of(viewpoint, army), stance, detail, badge, army_url(viewpoint, army), selected
    )


def _sightings(viewpoint: Viewpoint) -> Iterator[Banner]:
    for each in [] if viewpoint.unfogged else viewpoint.world.sightings.values():
        band = viewpoint.rules.size_bands.get(each.band)
        yield Banner(each.at, band.name if band else "A force", None, "sighted", f"sighted in turn {each.turn}")


def markers_of(viewpoint: Viewpoint) -> Iterator[picture.Marker]:
    world, finds = viewpoint.world, viewpoint.world.marked("find")
    yield from (_find(viewpoint, marker) for marker in finds)
    fights = {task.at: task.title for task in world.tasks.values() if task.at and task.sides}
    yield from (picture.Marker(at, "battle", title, "To be fought on the table") for at, title in fights.items())
    if world.event_at and all(marker.at != world.event_at for marker in finds):
        yield picture.Marker(world.event_at, "event", world.event, "The place of this turn's event")


def _find(viewpoint: Viewpoint, marker: Marker) -> picture.Marker:
    find = viewpoint.rules.finds.get(marker.rule)
    kind, said = "stash", [f"Worth {marker.worth:,} points." if marker.worth else "", find.text if find else ""]
    if find and marker.digger:
        kind, said[1] = "digging", f"Dug for {marker.dug} of {find.dig_turns} turns."
    elif marker.rule in MARKS:
        kind = marker.rule
    elif find and (find.dig_turns or find.strength):
        kind = "gold" if find.dig_turns else "hire"
    return picture.Marker(marker.at, kind, marker.name, " ".join(filter(None, said)))


def _in_sight(viewpoint: Viewpoint) -> set[Hex] | None:
    if not viewpoint.realm:
        return None
    world, reach = viewpoint.world, viewpoint.rules.sight.range
    posts = {army.at for army in world.armies.values()}
    posts |= {each.at for each in world.holdings.values() if world.allied(viewpoint.realm, each.realm)}
    return {at for post in posts for at in viewpoint.land.grid.within(post, reach)}


def _routes(viewpoint: Viewpoint) -> Iterator[picture.Route]:
    for army in viewpoint.world.armies.values():
        if army.route:
            yield picture.Route(army.at, army.route, kind="ordered")
