"""The four queries of a season. A long one has thousands of sides, so those stay plain rows until one is shown."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaign.accounts.models import User
from campaign.leagues.models import Award, Battle, Entrant, Member, Pairing, Round, Side
from campaign.speed.prepared import prepared
from campaign.speed.raw_rows import Columns


class SideRow(NamedTuple):
    """A side and then its battle, as `SIDES` and `BATTLES` read them."""

    id: int
    uuid: str
    entrant_id: int | None
    name: str
    rating: int
    result: str
    alliance: int
    confirmed: int
    dispute: str
    battle_id: int
    battle_uuid: str
    round: int
    scenario: str
    reported: str | None

    def enemies_among(self, sides: Sequence["SideRow"]) -> list["SideRow"]:
        return [side for side in sides if side is not self and not (self.alliance and side.alliance == self.alliance)]


BATTLE_AT = SideRow._fields.index("battle_id")
SIDES = Columns(Side, *SideRow._fields[: BATTLE_AT + 1])
BATTLES = Columns(Battle, "id", "uuid", "round", "scenario", "reported")
MEMBERS, USERS, ENTRANTS = Columns(Member), Columns(User, "id", "username"), Columns(Entrant)
PAIRINGS, ROUNDS = Columns(Pairing, "id", "uuid", "entrants", "forfeited"), Columns(Round)
USER_AT = len(MEMBERS.names)
ENTRANT_AT = USER_AT + len(USERS.names)
ROUND_AT = len(PAIRINGS.names)


@prepared
def seats(campaign_id: int) -> QuerySet[Member, Any]:
    """A row for each entrant, and one for each member who has none."""
    columns = *MEMBERS.selected(), *USERS.selected("user__"), *ENTRANTS.selected("entrants__")
    return Member.objects.filter(campaign_id=campaign_id).order_by("pk").values_list(*columns)


@prepared
def pairings(campaign_id: int) -> QuerySet[Round, Any]:
    """A row for each pairing, and one for each round that has none."""
    rounds = Round.objects.filter(campaign_id=campaign_id)
    return rounds.values_list(*PAIRINGS.selected("pairings__"), *ROUNDS.selected())


@prepared
def sides(campaign_id: int, entrant_id: int | None) -> QuerySet[Side, Any]:
    """Of every battle, or of those that one entrant fought."""
    if entrant_id is None:
        found = Side.objects.filter(campaign_id=campaign_id)
    else:
        found = Side.objects.filter(battle__in=Side.objects.filter(entrant_id=entrant_id).values("battle"))
    return found.values_list(*SIDES.selected(), *BATTLES.selected("battle__")[1:])


@prepared
def awards(campaign_id: int) -> QuerySet[Award]:
    return Award.objects.filter(campaign_id=campaign_id).order_by("pk")
