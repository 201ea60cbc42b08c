"""Operations on the play-offs: seeding them, pairing each stage, and calling them off."""

import secrets
from collections import Counter

from campaign.engine.errors import Refused
from campaign.engine.prose.expressions import listed
from campaign.engine.story import Line, note
from campaign.leagues.acting import Operation
from campaign.leagues.models import Pairing, Round
from campaign.leagues.operations.battles import MOST_SIDES
from campaign.leagues.operations.guards import require_running
from campaign.leagues.season.bracket import Bracket, Stage
from campaign.leagues.season.history import Season, arrangement
from campaign.leagues.season.operations.closing import unsettled
from campaign.leagues.season.operations.rounds import begin_round
from campaign.leagues.season.standings import Standing, table_of

KNOCK_OUTS = (2, 4, 8)
TOGETHER = range(3, MOST_SIDES + 1)


def contenders(season: Season) -> list[Standing]:
    """The table, without those who are out of the pairings."""
    field = set(season.field)
    return [standing for standing in table_of(season) if standing.entrant in field]


def start_play_offs(operation: Operation, size: int, together: bool, setting: str, scenario: str = "") -> Round:
    """Seed the top of the table, and begin a round for the first stage. Those who are level are seeded by lot."""
    require_running(operation)
    campaign, season = operation.campaign, Season(operation.campaign)
    if campaign.finals:
        raise Refused("The play-offs have begun already.")
    if found := unsettled(season):
        raise Refused(f"The play-offs cannot be seeded. {found[0]}")
    table = contenders(season)
    if size not in (TOGETHER if together else KNOCK_OUTS) or size > len(table):
        raise Refused(f"Play-offs among {size} are not possible. There are {len(table)} in the field.")
    secrets.SystemRandom().shuffle(table)
    table.sort(key=lambda standing: standing.rank)
    seeded, level = table[:size], Counter(standing.rank for standing in table)
    lines = [
        note(f"Seed {seed}: {each.entrant}{', by lot' * (level[each.rank] > 1)}") for seed, each in enumerate(seeded, 1)
    ]
    round = begin_round(operation, setting, scenario=scenario)
    campaign.finals = {
        "seeds": [str(each.entrant.uuid) for each in seeded],
        "round": round.number,
        "together": together,
    }
    round.method = Round.PLAY_OFF
    operation.ledger.save(campaign)
    operation.ledger.save(round)
    _pair(operation, Bracket(Season(campaign)).stages[0], round, lines)
    return round


def pair_stage(operation: Operation, setting: str, scenario: str = "") -> Round:
    """Begin the next stage in a round of its own, or pair one again whose entrants a corrected result has changed."""
    require_running(operation)
    season = Season(operation.campaign)
    if not (stage := Bracket(season).due):
        raise Refused("No stage of the play-offs is ready to be paired.")
    if disputed := next((match for match in season.matches if match.play_off and match.disputes), None):
        raise Refused(f"{disputed.title} is disputed. Settle it first.")
    round = stage.round or begin_round(operation, setting, scenario=scenario)
    for match in season.matches_in(round.number):
        if match.pairing and not match.begun and all(match is not tie.match for tie in stage.ties):
            operation.ledger.delete(match.pairing)
    round.method = Round.PLAY_OFF
    operation.ledger.save(round)
    _pair(operation, stage, round, [])
    return round


def _pair(operation: Operation, stage: Stage, round: Round, lines: list[Line]) -> None:
    games = [tie.playing for tie in stage.unpaired]
    for game in games:
        entrants = [str(each.uuid) for each in game]
        operation.ledger.save(Pairing(campaign=operation.campaign, round=round, entrants=entrants))
    about = [round.uuid, *(each.uuid for game in games for each in game)]
    lines = [*lines, *(note(arrangement(game)) for game in games)]
    operation.ledger.log("pairing", f"The play-offs are paired: {stage.name}", about=about, lines=lines)


def call_off_play_offs(operation: Operation) -> None:
    """The table decides the season again. Games that were played stay on record, and score nothing."""
    require_running(operation)
    campaign, season = operation.campaign, Season(operation.campaign)
    if not campaign.finals:
        raise Refused("There are no play-offs to call off.")
    dropped = [match for match in season.matches if match.play_off and not match.begun]
    for pairing in filter(None, (match.pairing for match in dropped)):
        operation.ledger.delete(pairing)
    if not any(match.play_off and match.begun for match in season.matches_in(campaign.round)):
        season.current.method = ""
        operation.ledger.save(season.current)
    campaign.finals = {}
    operation.ledger.save(campaign)
    unplayed = [match.title for match in dropped if match.unplayed]
    lines = [note(f"Not played: {listed(unplayed)}")] if unplayed else []
    operation.ledger.log("pairing", "The play-offs are called off", lines=lines)
