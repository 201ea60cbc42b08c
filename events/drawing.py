"""A member's vantage as a picture for the map."""

from collections.abc import Iterator

from django.urls import reverse

from campaign.engine.errors import Refused
from campaign.leagues.models import Member
from events.land import picture
from events.land.from_pack import terrain_key
from events.land.heraldry import MARKS
from events.land.hexes import Hex
from events.land.picture import Banner, Picture, Side, Stance, Weather
from events.rules.state import Army, Marker
from events.store import NO_MAP
from events.vantage import Vantage, vantage_of


def picture_for(member: Member) -> Picture:
    vantage = vantage_of(member)
    if vantage is None:
        raise Refused(NO_MAP)
    return picture_of(vantage)


def picture_of(vantage: Vantage, chosen: Army | None = None) -> Picture:
    world, cult = vantage.world, _cult(vantage)
    held = [each for each in world.holdings.values() if each.realm or each.cult]
    turn = f"Turn {world.turn}" if world.turn else "Before the first turn"
    known_to = f"{world.realms[vantage.realm].name} knows" if vantage.realm else "everyone knows"
    return Picture(
        vantage.land,
        vantage.member.campaign.name,
        f"{turn}, with nothing hidden" if vantage.unfogged else f"{turn}, as {known_to} it",
        terrain_key(vantage.rules),
        sides=[vantage.side(id) for id in world.realms],
        owners={each.at: cult if each.cult else vantage.side(each.realm) for each in held},
        banners=[*(_banner(vantage, army, army is chosen) for army in world.armies.values()), *_sightings(vantage)],
        weather=[Weather(each.rule, each.at, each.radius, each.name) for each in world.marked("weather")],
        markers=list(markers_of(vantage)),
        seen=_in_sight(vantage),
        routes=list(_routes(vantage)),
    )


def home_of(vantage: Vantage) -> Hex | None:
    own = {each.at for each in vantage.world.holdings.values() if each.realm and each.realm == vantage.realm}
    return next((start.city for start in vantage.land.starts if start.city in own), min(own, default=None))


def _cult(vantage: Vantage) -> Side:
    return Side(next((marker.name for marker in vantage.world.marked("cult")), "A cult"), "warp", "eye")


def side_of(vantage: Vantage, army: Army) -> Side:
    if army.realm:
        return vantage.side(army.realm)
    return Side(army.name, "bile", "tusks") if army.kind == "horde" else _cult(vantage)


def condition_of(army: Army) -> list[str]:
    states = {"garrison": army.garrison, "lost": army.lost, "out of supply": army.hungry}
    return [state for state, holds in states.items() if holds]


def army_url(vantage: Vantage, army: Army) -> str:
    if vantage.past or not vantage.opens(army.realm):
        return ""
    return reverse("army", args=[vantage.member.campaign.slug, army.realm, army.id])


def _banner(vantage: Vantage, army: Army, selected: bool) -> Banner:
    own = vantage.own
    stance: Stance = "own" if own and army.realm == own.id else "allied" if vantage.realm else "known"
    detail = ", ".join([f"{army.points:,} points", f"unit strength {army.strength}", *condition_of(army)])
    badge = str(army.strength) if army.strength < 10_000 else "10k+"
    return Banner(army.at, army.name, side_of(vantage, army), stance, detail, badge, army_url(vantage, army), selected)


def _sightings(vantage: Vantage) -> Iterator[Banner]:
    for each in [] if vantage.unfogged else vantage.world.sightings.values():
        band = vantage.rules.size_bands.get(each.band)
        yield Banner(each.at, band.name if band else "A force", None, "sighted", f"sighted in turn {each.turn}")


def markers_of(vantage: Vantage) -> Iterator[picture.Marker]:
    world, finds = vantage.world, vantage.world.marked("find")
    yield from (_find(vantage, marker) for marker in finds)
    fights = {task.at: task.title for task in world.tasks.values() if task.at and task.sides}
    yield from (picture.Marker(at, "battle", title, "To be fought on the table") for at, title in fights.items())
    if world.event_at and all(marker.at != world.event_at for marker in finds):
        yield picture.Marker(world.event_at, "event", world.event, "The place of this turn's event")


def _find(vantage: Vantage, marker: Marker) -> picture.Marker:
    find = vantage.rules.finds.get(marker.rule)
    kind, said = "stash", [f"Worth {marker.worth:,} points." if marker.worth else "", find.text if find else ""]
    if find and marker.digger:
        kind, said[1] = "digging", f"Dug for {marker.dug} of {find.dig_turns} turns."
    elif marker.rule in MARKS:
        kind = marker.rule
    elif find and (find.dig_turns or find.strength):
        kind = "gold" if find.dig_turns else "hire"
    return picture.Marker(marker.at, kind, marker.name, " ".join(filter(None, said)))


def _in_sight(vantage: Vantage) -> set[Hex] | None:
    if not vantage.realm:
        return None
    world, reach = vantage.world, vantage.rules.sight.range
    posts = {army.at for army in world.armies.values()}
    posts |= {each.at for each in world.holdings.values() if world.allied(vantage.realm, each.realm)}
    return {at for post in posts for at in vantage.land.grid.within(post, reach)}


def _routes(vantage: Vantage) -> Iterator[picture.Route]:
    for army in vantage.world.armies.values():
        if army.route:
            yield picture.Route(army.at, army.route, kind="ordered")
