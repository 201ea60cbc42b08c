"""All that one member is shown of the map. Pages take the world from here and from nowhere else."""

from dataclasses import dataclass

from campaign.leagues.models import Entrant, Member
from events.league import realms_of
from events.models import Heraldry
from events.operations.oversight import sees_all
from events.presenters.history import as_it_was
from events.rules.schema import MapRules
from events.rules.state import Realm, World
from events.rules.visibility.knowledge import all_seeing, seen_by
from events.store import load_land, load_world, rules_of
from events.terrain.heraldry import UNKNOWN
from events.terrain.hexes import Hex
from events.terrain.land import Land
from events.terrain.picture import Side


@dataclass(frozen=True)
class Viewpoint:
    """`world` is what `realm` knows. With no realm it is what everyone knows, or if `unfogged` the whole truth."""

    member: Member
    rules: MapRules
    land: Land
    world: World
    entrants: dict[str, Entrant]
    sides: dict[str, Side]
    realm: str
    sees_all: bool
    past: bool

    @property
    def unfogged(self) -> bool:
        return self.sees_all and not self.realm

    @property
    def own(self) -> Realm | None:
        """The realm whose eyes these are, or else the member's own."""
        return self.world.realms.get(self.realm or next(iter(self.played), ""))

    @property
    def played(self) -> list[str]:
        return [id for id in self.world.realms if id in self.entrants and self.entrants[id].player_id == self.member.pk]

    @property
    def running(self) -> bool:
        return self.member.may_play and not (self.past or self.member.campaign.closed or self.world.phase == "over")

    @property
    def free_starts(self) -> int:
        held = {each.at for each in self.world.holdings.values() if each.realm or each.cult}
        return sum(held.isdisjoint(start) for start in self.land.starts)

    def opens(self, realm: str) -> bool:
        """Whether the member may look through this realm's eyes."""
        return realm in self.world.realms and (self.sees_all or realm in self.played)

    def commands(self, realm: str) -> bool:
        in_view = self.unfogged or realm == self.realm
        return in_view and self.running and self.opens(realm) and self.member.controls(self.entrants[realm])

    def side(self, realm: str) -> Side:
        return self.sides.get(realm, UNKNOWN)

    def where(self, at: Hex) -> str:
        site = self.land.sites.get(at)
        return f"{site.name} ({at})" if site else str(at)


def viewpoint_of(member: Member, realm: str = "", turn: int | None = None) -> Viewpoint | None:
    """None if there is no map, or no such past `turn`. A `realm` that is closed to the member is ignored."""
    campaign = member.campaign
    if turn is not None:
        if (then := as_it_was(campaign, turn)) is None:
            return None
        land, world = then
    elif (now := load_land(campaign)) is None:
        return None
    else:
        land, world = now, load_world(campaign)
    entrants, everything = realms_of(campaign), sees_all(member)
    own = [id for id, entrant in entrants.items() if entrant.player_id == member.pk and id in world.realms]
    if realm not in (world.realms if everything else own):
        realm = own[0] if own and not everything else ""
    seen = all_seeing(world) if everything and not realm else seen_by(world, realm or None)
    arms = Heraldry.objects.filter(campaign=campaign).values_list("entrant__uuid", "entrant__name", "colour", "charge")
    sides = {str(id): Side(*rest) for id, *rest in arms}
    return Viewpoint(member, rules_of(campaign), land, seen, entrants, sides, realm, everything, turn is not None)
