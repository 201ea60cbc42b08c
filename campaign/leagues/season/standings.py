"""The league table, worked out from reported battles, byes and awards."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from django.urls import reverse

from campaign.leagues.models import Award, Campaign, Entrant, Side
from campaign.leagues.season.bracket import Bracket
from campaign.leagues.season.history import Match, Season
from campaign.leagues.season.scoring import TIE_BREAKS, Scoring

TREND_WIDTH, TREND_HEIGHT = 60, 16
WON, DREW, LOST = RESULTS = Side.Result.values
PLACING = {WON: 2, DREW: 1, LOST: 0}


@dataclass(slots=True)
class Score:
    """What one game or bye is worth to an entrant. `void` says why it does not count, if it does not."""

    match: Match
    side: Side | None
    worth: int
    void: str = ""
    forfeited: bool = False
    leaders: int = 0

    @property
    def points(self) -> int:
        return 0 if self.void else self.worth

    @property
    def enemies(self) -> list[Side]:
        return self.side.enemies_among(self.match.sides) if self.side else []

    @property
    def label(self) -> str:
        if self.forfeited:
            return "Forfeited"
        if self.match.walkover:
            return f"Won by forfeit against {', '.join(map(str, self.match.forfeited))}"
        if self.side is None:
            return "Bye"
        return f"{Side.Result(self.side.result).label} against {', '.join(enemy.name for enemy in self.enemies)}"

    def meetings(self) -> Iterator[tuple[int, str]]:
        """Each enemy entrant, and how it went against them. Two who both lost, or shared a win, settled nothing."""
        for enemy in self.enemies:
            if self.side and enemy.entrant_id:
                if lead := PLACING[self.side.result] - PLACING[enemy.result]:
                    yield enemy.entrant_id, WON if lead > 0 else LOST
                elif enemy.result == DREW:
                    yield enemy.entrant_id, DREW


@dataclass
class Standing:
    """`ratings` holds the rating before each battle, and then the latest. `breaks` are the tie-breaks it needed."""

    entrant: Entrant
    url: str
    record_url: str
    scores: list[Score]
    awards: list[Award]
    ratings: list[int]
    rank: int = 0
    breaks: list[tuple[str, int]] = field(default_factory=list)
    points: int = field(init=False)
    record: str = field(init=False)

    def __post_init__(self) -> None:
        self.points = sum([score.worth for score in self.scores if not score.void])
        self.points += sum([award.points for award in self.awards])
        self.record = record_of(self.results)

    @property
    def rating(self) -> int:
        return self.ratings[-1]

    @property
    def results(self) -> Counter[str]:
        return Counter([score.side.result for score in self.scores if score.side])

    @property
    def head_to_head(self) -> dict[int, Counter[str]]:
        """Its results against each entrant that it has met, by primary key."""
        found: dict[int, Counter[str]] = defaultdict(Counter)
        for score in self.scores:
            for enemy, result in score.meetings():
                found[enemy][result] += 1
        return dict(found)

    @property
    def trend(self) -> str:
        """The ratings as the points of an SVG line."""
        if len(self.ratings) < 2:
            return ""
        low, high = min(self.ratings), max(self.ratings)
        step = TREND_WIDTH / (len(self.ratings) - 1)
        drops = [(high - each) / (high - low) if high > low else 0.5 for each in self.ratings]
        return " ".join(f"{place * step:.1f},{drop * TREND_HEIGHT:.1f}" for place, drop in enumerate(drops))

    @property
    def trend_in_words(self) -> str:
        return ", ".join(map(str, self.ratings))


def record_of(results: Counter[str]) -> str:
    return "–".join([str(results[result]) for result in RESULTS])


def standings(campaign: Campaign) -> list[Standing]:
    """Every active entrant, and any other that has played."""
    return table_of(Season(campaign))


def table_of(season: Season, after: int | None = None, without_byes_of: int | None = None) -> list[Standing]:
    """The table as it stands, or with only the rounds up to `after`."""
    campaign, scoring = season.campaign, Scoring.of(season.campaign)
    last = campaign.round if after is None else after
    table, awarded = [], defaultdict(list)
    for award in season.awards:
        if award.round <= last:
            awarded[award.entrant_id].append(award)
    for entrant in season.entrants:
        matches, id = [match for match in season.matches_of(entrant) if match.round <= last], str(entrant.uuid)
        counted = [
            match
            for match in matches
            if match.reported
            or match.walkover
            or entrant in match.forfeited
            or (match.bye and match.round != without_byes_of)
        ]
        sides = season.sides_of(entrant)
        scores, awards = _scores(season, entrant, counted, scoring), awarded[entrant.pk]
        present = id in campaign.closing_ratings if campaign.closed else entrant.status == Entrant.Status.ACTIVE
        if scores or awards or (present and (matches or last == campaign.round)):
            ratings = [side.rating for side in sides if side.battle.reported and side.battle.round <= last]
            ratings.append(rating_after(season, entrant, last))
            urls = reverse(entrant.kind, args=[campaign.slug, id]), reverse("record", args=[campaign.slug, id])
            table.append(Standing(entrant, *urls, scores, awards, ratings))
    return _ranked(table, scoring.tie_breaks)


def rating_after(season: Season, entrant: Entrant, number: int) -> int:
    return ratings_after(season, entrant, range(number, number + 1))[0]


def ratings_after(season: Season, entrant: Entrant, numbers: range) -> list[int]:
    """For each round, the rating that it took into its first battle of a later one, or else its latest."""
    if own_rules := season.campaign.game.self_run:
        own = [award for award in season.awards if award.entrant_id == entrant.pk]
        # The first is what it began with.
        rated = [award for award in own if award.reason.startswith(own_rules.rated_for)][1:]
        return [entrant.rating - sum(award.points for award in rated if award.round > number) for number in numbers]
    ratings: list[int] = []
    reached = numbers.start
    for side in season.sides_of(entrant):
        if side.battle.round > reached:
            ratings += [side.rating] * (side.battle.round - reached)
            reached = side.battle.round
    latest = int(season.campaign.closing_ratings.get(str(entrant.uuid), entrant.rating))
    return (ratings + [latest] * len(numbers))[: len(numbers)]


def winners_of(season: Season, table: Sequence[Standing]) -> list[Standing]:
    """Play-offs decide it, once they have begun."""
    if season.campaign.finals:
        champions = Bracket(season).champions
        return [standing for standing in table if standing.entrant in champions]
    return [standing for standing in table if standing.rank == 1]


def _fought(season: Season, match: Match, side: Side, scoring: Scoring) -> Score:
    worth = getattr(scoring, side.result)
    if side.result == WON and len(match.sides) > 2:
        special = scoring.shared_win if sum(each.result == WON for each in match.sides) > 1 else scoring.solo_win
        worth = worth if special is None else special
    leaders = season.leaders_felled.get(side.pk, 0) if scoring.leader else 0
    return Score(match, side, worth + scoring.played + leaders * scoring.leader, leaders=leaders)


def _scores(season: Season, entrant: Entrant, matches: Sequence[Match], scoring: Scoring) -> list[Score]:
    own = {side.battle_id: side for side in season.sides_of(entrant)}
    scores = [
        Score(match, None, scoring.forfeit, forfeited=True)
        if entrant in match.forfeited
        else _fought(season, match, own[match.sides[0].battle_id], scoring)
        if match.begun
        else Score(match, None, scoring.won if match.walkover else scoring.bye)
        for match in matches
    ]
    for score in scores:
        if score.match.play_off:
            score.void = "Play-offs do not score"
    if not scoring.guests:
        for score in scores:
            if score.side and not any(enemy.entrant_id for enemy in score.enemies):
                score.void = "Games against guests do not score"
    if scoring.round_cap:
        for _, in_round in groupby(scores, key=lambda score: score.match.round):
            _cap(list(in_round), scoring.round_cap, scoring.best, "a round")
    if scoring.rival_cap:
        _cap_by_rival(scores, scoring.rival_cap, scoring.best)
    _cap(scores, scoring.season_cap, scoring.best, "the season")
    return scores


def _cap_by_rival(scores: Sequence[Score], cap: int, best: bool) -> None:
    """A game with several enemies scores as long as any of them is under the cap."""
    met = Counter[int]()
    for score in sorted((each for each in scores if not each.void), key=lambda score: -score.worth if best else 0):
        rivals = [enemy.entrant_id for enemy in score.enemies if enemy.entrant_id]
        if rivals and all(met[rival] >= cap for rival in rivals):
            score.void = f"Over the cap of {cap} against one opponent"
        met.update(rivals)


def _cap(scores: Sequence[Score], cap: int | None, best: bool, span: str) -> None:
    if cap:
        counting = sorted((score for score in scores if not score.void), key=lambda score: -score.worth if best else 0)
        for score in counting[cap:]:
            score.void = f"Over the cap of {cap} for {span}"


def _ranked(table: list[Standing], tie_breaks: Sequence[str]) -> list[Standing]:
    """Split by points, then split whoever is still level by each tie-break in turn."""
    points = {standing.entrant.pk: standing.points for standing in table}
    groups = _split(sorted(table, key=lambda standing: standing.entrant.name.casefold()), points)
    for name in tie_breaks:
        groups = [part for group in groups for part in _break_tie(group, name, points)]
    ranked: list[Standing] = []
    for group in groups:
        for standing in group:
            standing.rank = len(ranked) + 1
        ranked += group
    return ranked


def _split(group: list[Standing], values: dict[int, int], lower_wins: bool = False) -> list[list[Standing]]:
    def value(standing: Standing) -> int:
        return values[standing.entrant.pk]

    return [list(level) for _, level in groupby(sorted(group, key=value, reverse=not lower_wins), key=value)]


def _break_tie(group: list[Standing], name: str, points: dict[int, int]) -> list[list[Standing]]:
    if len(group) == 1:
        return [group]
    level = {standing.entrant.pk for standing in group}
    values = {standing.entrant.pk: _measure(standing, name, level, points) for standing in group}
    for standing in group:
        standing.breaks.append((TIE_BREAKS[name], values[standing.entrant.pk]))
    return _split(group, values, lower_wins=name in ("fewer-games", "underdog"))


def _measure(standing: Standing, name: str, level: set[int], points: dict[int, int]) -> int:
    """Games that do not score break no ties either."""
    if name in ("rating", "underdog"):
        return standing.rating
    scores = [score for score in standing.scores if score.side and not score.void]
    match name:
        case "wins":
            return sum(score.side.result == WON for score in scores if score.side)
        case "head-to-head":
            return sum(PLACING[result] - 1 for score in scores for enemy, result in score.meetings() if enemy in level)
        case "opponents":
            return sum(points[enemy.entrant_id] for score in scores for enemy in score.enemies if enemy.entrant_id)
    return len(scores)
