"""The season so far: who takes part, and every game."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from operator import attrgetter

from campaign.engine.prose.expressions import listed
from campaign.leagues.models import Award, Battle, Campaign, Entrant, Member, Pairing, Round, Side


def arrangement(playing: Sequence[Entrant], forfeited: Sequence[Entrant] = ()) -> str:
    """A pairing in words."""
    match = " v ".join(map(str, playing))
    if not forfeited:
        return match if len(playing) > 1 else f"{match} have a bye"
    gone = f"{listed([each.name for each in forfeited])} forfeit"
    return f"{match}, after {gone}" if len(playing) > 1 else f"{gone} to {match}" if playing else gone


class Match:
    """A pairing with its battle, a pairing not yet played, a bye, a walkover, or a battle that nobody arranged.

    Those who `forfeited` are not among its `entrants`. If that leaves nobody to play, it is a `walkover`.
    """

    def __init__(
        self,
        round: int,
        entrants: list[Entrant],
        pairing: Pairing | None,
        sides: list[Side],
        forfeited: Sequence[Entrant] = (),
    ) -> None:
        self.round, self.entrants, self.forfeited = round, entrants, forfeited
        self.pairing, self.sides = pairing, sides
        self.battle = sides[0].battle if sides else None
        self.paired, self.begun = bool(pairing), bool(sides)
        self.play_off = bool(pairing and pairing.round.play_off)
        self.reported = bool(self.battle and self.battle.reported)
        self.unplayed = not sides and len(entrants) > 1
        self.bye = not (sides or self.unplayed or forfeited)
        self.walkover = not (sides or self.unplayed or self.bye)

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

    @property
    def playable(self) -> bool:
        return all(entrant.status == Entrant.Status.ACTIVE for entrant in self.entrants)

    @property
    def title(self) -> str:
        return " v ".join([side.name for side in self.sides] or map(str, self.entrants))

    @property
    def disputes(self) -> list[Side]:
        return [side for side in self.sides if side.dispute]

    @property
    def unconfirmed(self) -> list[Side]:
        return [side for side in self.sides if side.result and side.entrant_id and not (side.confirmed or side.dispute)]

    def side_of(self, entrant: Entrant) -> Side | None:
        return next((side for side in self.sides if side.entrant_id == entrant.pk), None)


class Season:
    """Each part is read when first asked for. With `only`, it holds just the games that this entrant has a part in.

    Those leave out any that it has forfeited.
    """

    def __init__(self, campaign: Campaign, only: Entrant | None = None) -> None:
        self.campaign, self.only = campaign, only

    @cached_property
    def members(self) -> list[Member]:
        """Those who have left too."""
        return list(Member.objects.filter(campaign=self.campaign).select_related("user").order_by("pk"))

    @cached_property
    def entrants(self) -> list[Entrant]:
        members, entrants = {each.pk: each for each in self.members}, Entrant.objects.of(self.campaign)
        for entrant in entrants:
            # Someone may have joined since the members were read.
            entrant.player = members.get(entrant.player_id) or entrant.player
        return entrants

    @property
    def field(self) -> list[Entrant]:
        """Those who take part in new pairings."""
        return [entrant for entrant in self.entrants if entrant.status == Entrant.Status.ACTIVE and not entrant.gone]

    @cached_property
    def rounds(self) -> dict[int, Round]:
        return {each.number: each for each in sorted(Round.objects.of(self.campaign), key=attrgetter("number"))}

    @property
    def current(self) -> Round:
        return self.rounds[self.campaign.round]

    @cached_property
    def awards(self) -> list[Award]:
        return Award.objects.of(self.campaign)

    @cached_property
    def leaders_felled(self) -> Mapping[int, int]:
        return self.campaign.game.leaders_felled(self.campaign, self._sides)

    @cached_property
    def matches(self) -> list[Match]:
        """By round; in a round the pairings come first, then other battles as they were begun."""
        return sorted(self._matches(), key=attrgetter("round"))

    def matches_in(self, number: int) -> list[Match]:
        return [match for match in self.matches if match.round == number]

    def matches_of(self, entrant: Entrant) -> list[Match]:
        return self._matches_by_entrant.get(entrant.pk, [])

    def sides_of(self, entrant: Entrant) -> list[Side]:
        """As their battles were begun."""
        return self._sides_by_entrant.get(entrant.pk, [])

    def unpaired(self, number: int) -> list[Entrant]:
        """Those of the field with no pairing in a round."""
        paired = {entrant.pk for match in self.matches_in(number) if match.paired for entrant in match.seated}
        return [entrant for entrant in self.field if entrant.pk not in paired]

    @cached_property
    def _sides(self) -> list[Side]:
        """As their battles were begun."""
        if self.only:
            fought = Battle.objects.filter(sides__entrant=self.only)
            battles, sides = list(fought), list(Side.objects.filter(battle__in=fought).order_by("pk"))
        else:
            battles, sides = Battle.objects.of(self.campaign), Side.objects.of(self.campaign)
        by_id, entrants = {each.pk: each for each in battles}, {each.pk: each for each in self.entrants}
        sides = [side for side in sides if side.battle_id in by_id]  # a battle may have begun between the two queries
        for side in sides:
            side.battle = by_id[side.battle_id]
            if side.entrant_id in entrants:
                side.entrant = entrants[side.entrant_id]
        return sorted(sides, key=attrgetter("battle_id"))

    @cached_property
    def _sides_by_entrant(self) -> dict[int | None, list[Side]]:
        found = defaultdict(list)
        for side in self._sides:
            found[side.entrant_id].append(side)
        return found

    @cached_property
    def _matches_by_entrant(self) -> dict[int, list[Match]]:
        found = defaultdict(list)
        for match in self.matches:
            for entrant in match.seated if match.forfeited else match.entrants:
                found[entrant.id].append(match)
        return found

    def _matches(self) -> Iterator[Match]:
        entrants = {str(entrant.uuid): entrant for entrant in self.entrants}
        rounds = {round.pk: round for round in self.rounds.values()}
        battles: dict[int, list[Side]] = defaultdict(list)
        for side in self._sides:
            battles[side.battle_id].append(side)
        # A pairing's game is the first battle of its round between exactly its entrants.
        first = {
            (sides[0].battle.round, frozenset(side.entrant_id for side in sides)): id
            for id, sides in reversed(battles.items())
        }
        for pairing in Pairing.objects.of(self.campaign):
            playing = [entrants[id] for id in pairing.entrants if id in entrants]
            forfeited = [entrants[id] for id in pairing.forfeited if id in entrants]
            if (playing or forfeited) and pairing.round_id in rounds and (not self.only or self.only in playing):
                pairing.round = round = rounds[pairing.round_id]
                sides = battles.pop(first.get((round.number, frozenset(each.pk for each in playing)), 0), [])
                yield Match(round.number, playing, pairing, sides, forfeited)
        for sides in battles.values():
            yield Match(sides[0].battle.round, [side.entrant for side in sides if side.entrant], None, sides)


def matches_owed(campaign: Campaign, entrant: Entrant) -> list[Match]:
    """Its paired games that have not begun, oldest first."""
    return [match for match in Season(campaign, only=entrant).matches if match.unplayed and match.playable]
