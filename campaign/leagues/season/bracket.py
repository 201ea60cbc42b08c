"""The play-offs as they stand, worked out from their seeds and the games of their rounds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from campaign.leagues.models import Entrant, Round, Side
from campaign.leagues.season.history import Match, Season

STAGES = {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}  # by how many games each has


def first_games(seeds: int) -> list[tuple[int, int]]:
    """By seed, from 1, in the order that keeps the best apart for longest: 1 v 8, 4 v 5, 2 v 7, 3 v 6."""
    order = [1]
    while len(order) < seeds:
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return list(zip(order[::2], order[1::2], strict=True))


@dataclass(frozen=True)
class Place:
    seed: int
    entrant: Entrant


@dataclass(frozen=True)
class Tie:
    """One game. Until the games that lead to it are decided it is not `known`, and has only some of its `places`."""

    places: Sequence[Place]
    known: bool = True
    match: Match | None = None

    @property
    def playing(self) -> list[Entrant]:
        return [place.entrant for place in self.places if not place.entrant.gone]

    @property
    def decided(self) -> bool:
        if match := self.match:
            return match.reported or match.bye or match.walkover
        return self.known and not self.playing

    @property
    def through(self) -> list[Place]:
        """A draw goes to the higher seed."""
        if not (self.match and self.decided):
            return []
        if not self.match.begun:
            return [place for place in self.places if place.entrant in self.match.entrants]
        results = {side.entrant_id: side.result for side in self.match.sides}
        won, drew = (
            [place for place in self.places if results.get(place.entrant.pk) == result]
            for result in (Side.Result.WON, Side.Result.DREW)
        )
        return won or drew[:1]

    @property
    def note(self) -> str:
        if not (match := self.match):
            return ""
        if match.disputes:
            return "Disputed"
        if any(side.result == Side.Result.DREW for side in match.sides):
            return "Drawn, so the higher seed wins"
        if match.begun:
            return "" if match.reported else "On the table"
        return "Not played yet" if match.unplayed else "Forfeited" if match.forfeited else "A bye"


@dataclass(frozen=True)
class Stage:
    ties: list[Tie]
    round: Round | None

    @property
    def name(self) -> str:
        return STAGES[len(self.ties)]

    @property
    def unpaired(self) -> list[Tie]:
        """Those that could be played, and have no pairing: in a new stage, or after a result before it was changed."""
        return [tie for tie in self.ties if tie.known and not (tie.match or tie.decided)]


class Bracket:
    """Reads `Campaign.finals`: the `seeds` best first, their first `round`, and whether all play `together`."""

    def __init__(self, season: Season) -> None:
        self.season, self.finals = season, season.campaign.finals

    @cached_property
    def stages(self) -> list[Stage]:
        return list(self._stages()) if self.finals else []

    def _stages(self) -> Iterator[Stage]:
        entrants = {str(entrant.uuid): entrant for entrant in self.season.entrants}
        places = {seed: Place(seed, entrants[id]) for seed, id in enumerate(self.finals["seeds"], 1) if id in entrants}
        games = [tuple(places)] if self.finals["together"] else first_games(len(self.finals["seeds"]))
        ties = [Tie([places[seed] for seed in game if seed in places]) for game in games]
        rounds = (each for each in self.season.rounds.values() if each.play_off and each.number >= self.finals["round"])
        while ties:
            round = next(rounds, None)
            ties = [self._played(tie, round) for tie in ties]
            yield Stage(ties, round)
            ties = [
                Tie(sorted([*one.through, *other.through], key=lambda each: each.seed), one.decided and other.decided)
                for one, other in zip(ties[::2], ties[1::2], strict=False)
            ]

    def _played(self, tie: Tie, round: Round | None) -> Tie:
        """Its pairing is the one with most of its entrants and nobody else, as one who drops out leaves a pairing."""
        own = {place.entrant for place in tie.places}
        matches = self.season.matches_in(round.number) if round and tie.known else []
        fitting = [match for match in matches if match.paired and set(match.seated) <= own]
        return Tie(tie.places, tie.known, max(fitting, key=lambda match: len(match.seated), default=None))

    @property
    def due(self) -> Stage | None:
        """The stage that an organiser can pair now."""
        return next((each for each in self.stages if each.unpaired and all(tie.known for tie in each.ties)), None)

    @property
    def champions(self) -> list[Entrant]:
        return [place.entrant for place in self.stages[-1].ties[0].through] if self.stages else []
