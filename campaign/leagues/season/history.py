"""The season so far, read in four queries."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from operator import attrgetter
from typing import Any

from django.utils.functional import cached_property
from django.utils.text import get_text_list

from campaign.leagues.models import Award, Battle, Campaign, Entrant, Member, Pairing, Round, Side
from campaign.leagues.season import rows
from campaign.leagues.season.rows import SideRow

_entrant_id = attrgetter("entrant_id")
_side_row = partial(tuple.__new__, SideRow)  # `_make`, without a call into Python for each


def arrangement(playing: Sequence[Entrant], forfeited: Sequence[Entrant] = ()) -> str:
    """A pairing in words."""
    game = " v ".join(map(str, playing))
    if not forfeited:
        return game if len(playing) > 1 else f"{game} have a bye"
    gone = f"{get_text_list([each.name for each in forfeited], 'and')} forfeit"
    return f"{game}, after {gone}" if len(playing) > 1 else f"{gone} to {game}" if playing else gone


class Game:
    """A pairing with its battle, a pairing not yet played, a bye, a walkover, or a battle that nobody arranged.

    Those who `forfeited` are not among its `entrants`. If that leaves nobody to play, it is a `walkover`.

    `pairing`, `battle` and `sides` are made when first asked for. What goes through every game reads the rest.
    """

    def __init__(
        self,
        campaign_id: int,
        round: int,
        entrants: list[Entrant],
        pairing: Sequence[Any],
        side_rows: list[SideRow],
        forfeited: Sequence[Entrant] = (),
    ) -> None:
        self._campaign_id, self._pairing = campaign_id, pairing
        self.round, self.entrants, self.side_rows = round, entrants, side_rows
        self.paired, self.begun = bool(pairing), bool(side_rows)
        self.reported = self.begun and side_rows[0].reported is not None
        self.forfeited = forfeited
        self.unplayed = not side_rows and len(entrants) > 1
        self.bye = not (side_rows or self.unplayed or forfeited)
        self.walkover = not (side_rows or self.unplayed or self.bye)

    @property
    def seated(self) -> list[Entrant]:
        return [*self.entrants, *self.forfeited]

    @property
    def fixed(self) -> bool:
        """Whether pairing again must leave it alone."""
        return self.begun or bool(self.forfeited)

    @property
    def arrangement(self) -> str:
        return arrangement(self.entrants, self.forfeited)

    @cached_property
    def pairing(self) -> Pairing | None:
        if not self.paired:
            return None
        pairing = rows.PAIRINGS.made(self._pairing)
        pairing.campaign_id, pairing.round = self._campaign_id, rows.ROUNDS.made(self._pairing, rows.ROUND_AT)
        return pairing

    @cached_property
    def battle(self) -> Battle | None:
        if not self.begun:
            return None
        battle = rows.BATTLES.made(self.side_rows[0], rows.BATTLE_AT)
        battle.campaign_id = self._campaign_id
        return battle

    @cached_property
    def sides(self) -> list[Side]:
        sides, entrants = [rows.SIDES.made(row) for row in self.side_rows], {each.pk: each for each in self.entrants}
        for side in sides:
            assert self.battle
            side.campaign_id, side.battle = self._campaign_id, self.battle
            side.entrant = entrants.get(side.entrant_id or 0)
        return sides

    @property
    def playable(self) -> bool:
        return all(entrant.status == Entrant.Status.ACTIVE for entrant in self.entrants)

    @property
    def title(self) -> str:
        return " v ".join([side.name for side in self.side_rows] or map(str, self.entrants))

    @property
    def disputes(self) -> list[Side]:
        return [self.sides[place] for place, side in enumerate(self.side_rows) if side.dispute]

    @property
    def unconfirmed(self) -> list[Side]:
        return [
            self.sides[place]
            for place, side in enumerate(self.side_rows)
            if not (side.confirmed or side.dispute) and side.result and side.entrant_id
        ]

    def side_of(self, entrant: Entrant) -> Side | None:
        return next((side for side in self.sides if side.entrant_id == entrant.pk), None)


class Season:
    """Each part is read when first asked for. With `only`, it holds just the games that this entrant has a part in.

    Those leave out any that it has forfeited.
    """

    def __init__(self, campaign: Campaign, only: Entrant | None = None) -> None:
        self.campaign, self.only = campaign, only

    @property
    def members(self) -> list[Member]:
        """Every seat, of those who have left too."""
        return self._seats[0]

    @property
    def entrants(self) -> list[Entrant]:
        return self._seats[1]

    @property
    def field(self) -> list[Entrant]:
        """Those who take part in new pairings."""
        return [entrant for entrant in self.entrants if entrant.status == Entrant.Status.ACTIVE and not entrant.gone]

    @cached_property
    def rounds(self) -> dict[int, Round]:
        each_once = {row[rows.ROUND_AT]: row for row in self._pairings}
        rounds = (rows.ROUNDS.made(row, rows.ROUND_AT) for row in each_once.values())
        return {round.number: round for round in sorted(rounds, key=attrgetter("number"))}

    @property
    def current(self) -> Round:
        return self.rounds[self.campaign.round]

    @cached_property
    def awards(self) -> list[Award]:
        return rows.awards(self.campaign.pk)

    @cached_property
    def games(self) -> list[Game]:
        """By round; in a round the pairings come first, then other battles as they were begun."""
        return sorted(self._games(), key=attrgetter("round"))

    def games_in(self, number: int) -> list[Game]:
        return [game for game in self.games if game.round == number]

    def games_of(self, entrant: Entrant) -> list[Game]:
        return self._games_by_entrant.get(entrant.pk, [])

    def sides_of(self, entrant: Entrant) -> list[SideRow]:
        """As their battles were begun."""
        return self._sides_by_entrant.get(entrant.pk, [])

    def unpaired(self, number: int) -> list[Entrant]:
        """Those of the field with no pairing in a round."""
        paired = {entrant.pk for game in self.games_in(number) if game.paired for entrant in game.seated}
        return [entrant for entrant in self.field if entrant.pk not in paired]

    @cached_property
    def _seats(self) -> tuple[list[Member], list[Entrant]]:
        members: dict[int, Member] = {}
        entrants = []
        for row in rows.seats(self.campaign.pk):
            if (member := members.get(row[0])) is None:
                member = members[row[0]] = rows.MEMBERS.made(row)
                member.user = rows.USERS.made(row, rows.USER_AT) if member.user_id else None
            if row[rows.ENTRANT_AT]:
                entrants.append(rows.ENTRANTS.made(row, rows.ENTRANT_AT))
                entrants[-1].player = member
        return list(members.values()), sorted(entrants, key=attrgetter("id"))

    @cached_property
    def _pairings(self) -> list[tuple[Any, ...]]:
        return rows.pairings(self.campaign.pk)

    @cached_property
    def _sides(self) -> list[SideRow]:
        sides = map(_side_row, rows.sides(self.campaign.pk, self.only.pk if self.only else None))
        return sorted(sides, key=attrgetter("battle_id", "id"))

    @cached_property
    def _sides_by_entrant(self) -> dict[int | None, list[SideRow]]:
        found = defaultdict(list)
        for side in self._sides:
            found[side.entrant_id].append(side)
        return found

    @cached_property
    def _games_by_entrant(self) -> dict[int, list[Game]]:
        found = defaultdict(list)
        for game in self.games:
            for entrant in game.seated if game.forfeited else game.entrants:
                found[entrant.id].append(game)
        return found

    def _games(self) -> Iterator[Game]:
        campaign_id = self.campaign.pk
        by_id: dict[int | None, Entrant] = {entrant.id: entrant for entrant in self.entrants}
        by_uuid = {str(entrant.uuid): entrant.id for entrant in self.entrants}
        battles: dict[int, list[SideRow]] = defaultdict(list)
        for side in self._sides:
            battles[side.battle_id].append(side)
        first = {(sides[0].round, frozenset(map(_entrant_id, sides))): id for id, sides in reversed(battles.items())}
        wanted, number_at = str(self.only.uuid) if self.only else "", rows.ROUND_AT + rows.ROUNDS.names.index("number")
        pairings = sorted(row for row in self._pairings if row[0] and wanted in row[2])
        for pairing, uuids in zip(pairings, json.loads(f"[{','.join(row[2] for row in pairings)}]"), strict=True):
            ids = list(filter(None, map(by_uuid.get, uuids)))
            gone = [by_id[by_uuid[id]] for id in json.loads(pairing[3]) if id in by_uuid] if pairing[3] != "[]" else []
            if ids or gone:
                sides = battles.pop(first.get((pairing[number_at], frozenset(ids)), 0), [])
                yield Game(campaign_id, pairing[number_at], list(map(by_id.__getitem__, ids)), pairing, sides, gone)
        for sides in battles.values():
            entrants = [by_id[side.entrant_id] for side in sides if side.entrant_id in by_id]
            yield Game(campaign_id, sides[0].round, entrants, (), sides)


def games_owed(campaign: Campaign, entrant: Entrant) -> list[Game]:
    """Its paired games that have not begun, oldest first."""
    return [game for game in Season(campaign, only=entrant).games if game.unplayed and game.playable]
