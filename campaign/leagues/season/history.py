"""The season so far, read in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from campaign.leagues.models import Award, Battle, Campaign, Entrant, Pairing, Round, Side


@dataclass(frozen=True)
class Game:
    """A pairing with its battle, a pairing not yet played, a bye, or a battle that nobody arranged."""

    round: int
    entrants: list[Entrant]
    pairing: Pairing | None
    battle: Battle | None
    sides: list[Side]

    @property
    def bye(self) -> bool:
        return self.battle is None and len(self.entrants) == 1

    @property
    def unplayed(self) -> bool:
        return self.battle is None and not self.bye

    @property
    def reported(self) -> bool:
        return bool(self.battle and self.battle.reported)

    @property
    def playable(self) -> bool:
        return all(entrant.status == Entrant.Status.ACTIVE for entrant in self.entrants)

    @property
    def title(self) -> str:
        return " v ".join(map(str, self.sides or self.entrants))

    @property
    def disputes(self) -> list[Side]:
        return [side for side in self.sides if side.dispute]

    @property
    def unconfirmed(self) -> list[Side]:
        return [side for side in self.sides if side.result and side.entrant_id and not (side.confirmed or side.dispute)]

    def side_of(self, entrant: Entrant) -> Side | None:
        return next((side for side in self.sides if side.entrant_id == entrant.pk), None)


class Season:
    """Each part is read when first asked for. With `only`, it holds the games of that entrant alone."""

    def __init__(self, campaign: Campaign, only: Entrant | None = None) -> None:
        self.campaign, self.only = campaign, only

    @cached_property
    def entrants(self) -> list[Entrant]:
        return list(Entrant.objects.filter(campaign=self.campaign).select_related("player__user").order_by("pk"))

    @property
    def field(self) -> list[Entrant]:
        """Those who take part in new pairings."""
        active = [entrant for entrant in self.entrants if entrant.status == Entrant.Status.ACTIVE]
        return [entrant for entrant in active if not entrant.dropped_out and not entrant.player.left]

    @cached_property
    def rounds(self) -> dict[int, Round]:
        return {round.number: round for round in Round.objects.filter(campaign=self.campaign).order_by("number")}

    @property
    def current(self) -> Round:
        return self.rounds[self.campaign.round]

    @cached_property
    def awards(self) -> list[Award]:
        return list(Award.objects.filter(campaign=self.campaign).order_by("pk"))

    @cached_property
    def games(self) -> list[Game]:
        """By round; in a round the pairings come first, then other battles as they were begun."""
        return sorted(self._games(), key=lambda game: game.round)

    def games_in(self, number: int) -> list[Game]:
        return [game for game in self.games if game.round == number]

    def games_of(self, entrant: Entrant) -> list[Game]:
        return self._games_by_entrant.get(entrant.pk, [])

    def unpaired(self, number: int) -> list[Entrant]:
        """Those of the field with no pairing in a round."""
        paired = {entrant.pk for game in self.games_in(number) if game.pairing for entrant in game.entrants}
        return [entrant for entrant in self.field if entrant.pk not in paired]

    @cached_property
    def _games_by_entrant(self) -> dict[int, list[Game]]:
        found = defaultdict(list)
        for game in self.games:
            for entrant in game.entrants:
                found[entrant.pk].append(game)
        return found

    def _battles(self) -> list[list[Side]]:
        sides = Side.objects.filter(campaign=self.campaign).select_related("battle").order_by("battle", "pk")
        if self.only:
            sides = sides.filter(battle__sides__entrant=self.only)
        by_pk = {entrant.pk: entrant for entrant in self.entrants}
        battles = defaultdict(list)
        for side in sides:
            if side.entrant_id:
                side.entrant = by_pk.get(side.entrant_id)
            battles[side.battle_id].append(side)
        return list(battles.values())

    def _games(self) -> Iterator[Game]:
        by_uuid = {str(entrant.uuid): entrant for entrant in self.entrants}
        battles = {sides[0].battle_id: sides for sides in self._battles()}
        first: dict[tuple[int, frozenset[int | None]], int] = {}
        for pk, sides in battles.items():
            first.setdefault((sides[0].battle.round, frozenset(side.entrant_id for side in sides)), pk)
        for pairing in Pairing.objects.filter(campaign=self.campaign).select_related("round").order_by("pk"):
            entrants = [by_uuid[id] for id in pairing.entrants if id in by_uuid]
            if entrants and (self.only is None or self.only in entrants):
                number = pairing.round.number
                sides = battles.pop(first.get((number, frozenset(entrant.pk for entrant in entrants)), 0), [])
                yield Game(number, entrants, pairing, sides[0].battle if sides else None, sides)
        for sides in battles.values():
            battle = sides[0].battle
            yield Game(battle.round, [side.entrant for side in sides if side.entrant], None, battle, sides)


def games_owed(campaign: Campaign, entrant: Entrant) -> list[Game]:
    """Its paired games that have not begun, oldest first."""
    return [game for game in Season(campaign, only=entrant).games if game.unplayed and game.playable]
