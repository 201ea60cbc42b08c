"""The league table, worked out from reported battles, byes and awards."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from campaign.leagues.games import self_run
from campaign.leagues.models import Award, Campaign, Entrant, Side
from campaign.leagues.season.history import Game, Season
from campaign.leagues.season.scoring import TIE_BREAKS, Scoring

TREND_WIDTH, TREND_HEIGHT = 60, 16
PLACING: dict[str, int] = {Side.Result.WON: 2, Side.Result.DREW: 1, Side.Result.LOST: 0}


@dataclass
class Score:
    """What one game or bye is worth to an entrant. `void` says why it does not count, if it does not."""

    game: Game
    side: Side | None
    worth: int
    void: str = ""

    @property
    def points(self) -> int:
        return 0 if self.void else self.worth

    @property
    def enemies(self) -> list[Side]:
        return self.side.enemies_among(self.game.sides) if self.side else []

    @property
    def label(self) -> str:
        if self.side is None:
            return "Bye"
        return f"{self.side.get_result_display()} against {', '.join(map(str, self.enemies))}"

    def meetings(self) -> Iterator[tuple[int, str]]:
        """Each enemy entrant, and how it went against them. Two who both lost, or shared a win, settled nothing."""
        for enemy in self.enemies:
            if self.side and enemy.entrant_id:
                if lead := PLACING[self.side.result] - PLACING[enemy.result]:
                    yield enemy.entrant_id, Side.Result.WON if lead > 0 else Side.Result.LOST
                elif enemy.result == Side.Result.DREW:
                    yield enemy.entrant_id, Side.Result.DREW


@dataclass
class Standing:
    """`ratings` holds the rating before each battle, and then the latest. `breaks` are the tie-breaks it needed."""

    entrant: Entrant
    url: str
    scores: list[Score]
    awards: list[Award]
    ratings: list[int]
    played_this_round: bool
    rank: int = 0
    breaks: list[tuple[str, int]] = field(default_factory=list)

    @property
    def points(self) -> int:
        return sum(score.points for score in self.scores) + sum(award.points for award in self.awards)

    @property
    def rating(self) -> int:
        return self.ratings[-1]

    @property
    def results(self) -> Counter[str]:
        return Counter(score.side.result for score in self.scores if score.side)

    @property
    def record(self) -> str:
        return record_of(self.results)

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
        heights = [(high - rating) / (high - low) if high > low else 0.5 for rating in self.ratings]
        return " ".join(f"{place * step:.1f},{height * TREND_HEIGHT:.1f}" for place, height in enumerate(heights))


def record_of(results: Counter[str]) -> str:
    return "–".join(str(results[result]) for result in Side.Result.values)


def standings(campaign: Campaign) -> list[Standing]:
    """Every active entrant, and any other that has played. Takes four queries."""
    return table_of(Season(campaign))


def table_of(season: Season, after: int | None = None, without_byes_of: int | None = None) -> list[Standing]:
    """The table as it stands, or with only the rounds up to `after`."""
    campaign, scoring = season.campaign, Scoring.of(season.campaign)
    last = campaign.round if after is None else after
    table = []
    for entrant in season.entrants:
        games = [game for game in season.games_of(entrant) if game.round <= last]
        counted = [game for game in games if game.reported or (game.bye and game.round != without_byes_of)]
        scores = _scores(entrant, counted, scoring)
        awards = [award for award in season.awards if award.entrant_id == entrant.pk and award.round <= last]
        if campaign.closed:
            present = str(entrant.uuid) in campaign.closing_ratings
        else:
            present = entrant.status == Entrant.Status.ACTIVE
        if scores or awards or (present and (games or last == campaign.round)):
            fought = sorted((score.side for score in scores if score.side), key=lambda side: side.battle_id)
            ratings = [*(side.rating for side in fought), rating_after(season, entrant, last)]
            played = any(score.side and score.game.round == campaign.round for score in scores)
            table.append(Standing(entrant, entrant.url_in(campaign), scores, awards, ratings, played))
    return _ranked(table, scoring.tie_breaks)


def rating_after(season: Season, entrant: Entrant, number: int) -> int:
    """The rating that it took into its first battle of a later round, or else its latest."""
    if own_rules := self_run(season.campaign):
        since = (award for award in season.awards if award.entrant_id == entrant.pk and award.round > number)
        return entrant.rating - sum(award.points for award in since if award.reason.startswith(own_rules.rated_for))
    later = [side for game in season.games_of(entrant) if game.round > number and (side := game.side_of(entrant))]
    if later:
        return min(later, key=lambda side: side.battle_id).rating
    return int(season.campaign.closing_ratings.get(str(entrant.uuid), entrant.rating))


def _scores(entrant: Entrant, games: Sequence[Game], scoring: Scoring) -> list[Score]:
    scores = []
    for game in games:
        side = game.side_of(entrant)
        score = Score(game, side, getattr(scoring, side.result) if side else scoring.bye)
        winners = [each for each in game.sides if each.result == Side.Result.WON]
        if side in winners and len(winners) > 1 and scoring.shared_win is not None:
            score.worth = scoring.shared_win
        if side and not scoring.guests and not any(enemy.entrant_id for enemy in score.enemies):
            score.void = "Games against guests do not score"
        scores.append(score)
    for _, in_round in groupby(scores, key=lambda score: score.game.round):
        _cap(list(in_round), scoring.round_cap, scoring.best, "a round")
    _cap(scores, scoring.season_cap, scoring.best, "the season")
    return scores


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
    scores = [score for score in standing.scores if score.side and not score.void]
    match name:
        case "wins":
            return sum(score.side.result == Side.Result.WON for score in scores if score.side)
        case "head-to-head":
            return sum(PLACING[result] - 1 for score in scores for enemy, result in score.meetings() if enemy in level)
        case "opponents":
            return sum(points[enemy.entrant_id] for score in scores for enemy in score.enemies if enemy.entrant_id)
        case "fewer-games":
            return len(scores)
    return standing.rating
