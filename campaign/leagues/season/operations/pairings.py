"""Operations that say who plays whom. A game that has begun, or was forfeited, is never paired away."""

import secrets
from collections.abc import Mapping, Sequence
from itertools import combinations

from django.db import models

from campaign.engine.errors import Refused
from campaign.engine.prose.expressions import listed
from campaign.engine.story import note
from campaign.leagues.acting import Operation
from campaign.leagues.models import Entrant, Pairing, Round
from campaign.leagues.operations.battles import MOST_SIDES
from campaign.leagues.operations.guards import require_running, reread
from campaign.leagues.season import matching
from campaign.leagues.season.history import Match, Season, arrangement
from campaign.leagues.season.matching import Past, Table
from campaign.leagues.season.standings import table_of

MOST_PAIRED = 200


class Method(models.TextChoices):
    SWISS = "swiss", "Swiss"
    ROUND_ROBIN = "round-robin", "Round robin"
    DRAW = "draw", "Random draw"
    FREE = "free", "Free challenge"


BY_HAND = "hand"
METHOD_NAMES = dict(Method.choices) | {BY_HAND: "Paired by hand", Round.PLAY_OFF: "Play-offs"}


def pair_round(operation: Operation, round: Round, method: str, three_way: bool = True) -> str:
    """Pair everyone whose game has not begun. Returns a warning about rematches, if there is one to give."""
    season = _season(operation, round)
    if method not in Method.values:
        raise Refused(f"“{method}” is not a way to pair. There are: {', '.join(Method.values)}.")
    matches = [match for match in season.matches_in(round.number) if match.pairing]
    begun = {entrant.pk for match in matches if match.fixed for entrant in match.seated}
    free = [entrant.pk for entrant in season.field if entrant.pk not in begun]
    past = _past(season, round.number)
    if method != Method.FREE and len(free) < 2:
        raise Refused("It takes two to pair, and fewer are mustered and still without a battle in this round.")
    tables = [] if method == Method.FREE else _tables(season, method, free, past, three_way)
    warning = _rematch_warning(season, tables, past, unavoidable=method == Method.SWISS)
    again = " again" if matches else ""
    sentence = f"Round {round.number} is paired{again}: {Method(method).label}"
    if method == Method.FREE:
        sentence = f"Round {round.number} is open to free challenges"
    round.method = method
    _replace(operation, season, round, tables, sentence, warning)
    return warning


def pair_by_hand(operation: Operation, round: Round, matches: Sequence[Sequence[Entrant]]) -> str:
    """Replace the byes and the games that have not begun. Returns a warning about rematches."""
    season = _season(operation, round)
    tables = [tuple(entrant.pk for entrant in match) for match in matches if match]
    seated = [each for table in tables for each in table]
    if len(seated) != len(set(seated)):
        raise Refused("Nobody can have two pairings in one round.")
    if any(len(table) > MOST_SIDES for table in tables):
        raise Refused(f"A game has at most {MOST_SIDES} sides.")
    allowed = {entrant.pk for entrant in movable(season, round.number)}
    if stranger := next((entrant for match in matches for entrant in match if entrant.pk not in allowed), None):
        raise Refused(
            f"{stranger} cannot be paired: they are not in the field, or their game has begun or was forfeited."
        )
    before = _open_tables(season, round.number)
    if set(map(frozenset, tables)) == set(map(frozenset, before)):
        return ""
    # A bye for one side of a game, and no game for the other, is a forfeit: "Fit them in" must not take it back.
    forfeits: dict[Table, Table] = {
        (winner,): tuple(each for each in old if each != winner)
        for old in before
        for winner in old
        if (winner,) in tables and set(old) & set(seated) == {winner}
    }
    warning = _rematch_warning(season, tables, _past(season, round.number))
    round.method = BY_HAND if round.method in ("", Method.FREE) else round.method
    _replace(
        operation, season, round, tables, f"The pairings of round {round.number} are set by hand", warning, forfeits
    )
    return warning


def fit_in(operation: Operation, round: Round) -> str:
    """Find games for those who have none, such as late joiners. Byes may go; other games keep their players."""
    season = _season(operation, round)
    late = season.unpaired(round.number)
    if not late:
        raise Refused(f"Everyone has a pairing in round {round.number}.")
    field, standing = {entrant.pk for entrant in season.field}, _open_tables(season, round.number)
    resting = [table[0] for table in standing if len(table) == 1 and table[0] in field]
    free, past = [*resting, *(entrant.pk for entrant in late)], _past(season, round.number)
    tables = [table for table in standing if table[0] not in resting]
    if len(free) > 1:
        tables += _tables(season, Method.SWISS, free, past, prefers_three_way(season))
    else:
        # Alone, they join a pair whatever the league prefers: a bye would be points for arriving late.
        tables = matching.join_a_pair(tables, free[0], past)
        if len(tables[-1]) == 1:
            raise Refused(f"No game is left for {late[0]} to join. They can challenge anyone, or have a bye by hand.")
    warning = _rematch_warning(season, tables, past)
    _replace(operation, season, round, tables, f"Round {round.number} makes room for {listed(late)}", warning)
    return warning


def movable(season: Season, number: int) -> list[Entrant]:
    """Those whom an organiser may seat by hand in a round."""
    matches = [match for match in season.matches_in(number) if match.pairing]
    begun = {entrant.pk for match in matches if match.fixed for entrant in match.seated}
    known = {entrant.pk for entrant in season.field} | {entrant.pk for match in matches for entrant in match.entrants}
    return [entrant for entrant in season.entrants if entrant.pk in known - begun]


def state_of(season: Season, number: int) -> list[str]:
    """A round's pairings in words, for a form that would change them."""
    matches = [match.arrangement + " (begun)" * match.begun for match in season.matches_in(number) if match.paired]
    return [*matches, *(f"{entrant} have no game" for entrant in season.unpaired(number))]


def prefers_three_way(season: Season) -> bool:
    """What the league last did with an odd number."""
    odd = [match for match in season.matches if match.pairing and not match.play_off and len(match.seated) % 2]
    return not odd or not odd[-1].bye


def _season(operation: Operation, round: Round) -> Season:
    require_running(operation)
    reread(operation, round)
    if round.play_off:
        raise Refused(f"Round {round.number} belongs to the play-offs, whose bracket pairs it.")
    return Season(operation.campaign)


def _table(match: Match) -> Table:
    return tuple(entrant.pk for entrant in match.seated)


def _open_tables(season: Season, number: int) -> list[Table]:
    return [_table(match) for match in season.matches_in(number) if not match.fixed]


def _past(season: Season, number: int) -> Past:
    matches = [match for match in season.matches if match.round != number or match.fixed]
    return Past(
        (_table(match) for match in matches if match.pairing), (_table(match) for match in matches if not match.pairing)
    )


def _tables(season: Season, method: str, free: list[int], past: Past, three_way: bool) -> list[Table]:
    if len(free) > MOST_PAIRED:
        raise Refused(f"The app pairs up to {MOST_PAIRED} at once, and there are {len(free)}. Use free challenges.")
    if method == Method.ROUND_ROBIN:
        return matching.round_robin(free, past, three_way)
    if method == Method.DRAW:
        return matching.draw(free, past, three_way, secrets.SystemRandom())
    # The bye that is about to be replaced must not lift its holder.
    table = table_of(season, without_byes_of=season.campaign.round)
    order = {standing.entrant.pk: standing.points for standing in table if standing.entrant.pk in free}
    return matching.swiss(order | {each: 0 for each in free if each not in order}, past, three_way)


def _rematch_warning(season: Season, tables: Sequence[Table], past: Past, unavoidable: bool = False) -> str:
    names = {entrant.pk: entrant.name for entrant in season.entrants}
    pairs = [pair for table in tables for pair in combinations(table, 2) if past.rematches([pair])]
    again = "; ".join(f"{names[one]} v {names[other]}" for one, other in pairs)
    return again and f"{'Rematches could not be avoided. ' if unavoidable else ''}Meeting again: {again}."


def _replace(
    operation: Operation,
    season: Season,
    round: Round,
    tables: Sequence[Table],
    sentence: str,
    warning: str,
    forfeits: Mapping[Table, Table] | None = None,
) -> None:
    by_pk, ledger = {entrant.pk: entrant for entrant in season.entrants}, operation.ledger
    old = {frozenset(_table(match)): match.pairing for match in season.matches_in(round.number) if not match.fixed}
    members = [
        ([by_pk[each] for each in table], [by_pk[each] for each in (forfeits or {}).get(table, ())]) for table in tables
    ]
    for table, (playing, gone) in zip(tables, members, strict=True):
        if not old.pop(frozenset(table), None):
            entrants, forfeited = ([str(each.uuid) for each in group] for group in (playing, gone))
            ledger.save(Pairing(campaign=operation.campaign, round=round, entrants=entrants, forfeited=forfeited))
    for pairing in filter(None, old.values()):
        ledger.delete(pairing)
    ledger.save(round)
    lines = [note(arrangement(playing, gone)) for playing, gone in members]
    about = [round.uuid, *(each.uuid for playing, gone in members for each in playing + gone)]
    ledger.log("pairing", sentence, about=about, lines=[*lines, *([note(warning)] if warning else [])])
