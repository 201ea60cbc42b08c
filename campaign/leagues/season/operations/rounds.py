"""Operations on rounds: starting one, and changing its plan."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django.utils.formats import date_format

from campaign.engine.errors import Refused
from campaign.engine.story import Line, note
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign, Round
from campaign.leagues.operations.campaigns import setting_names
from campaign.leagues.operations.guards import require_running, reread
from campaign.packs.store import rules_for

LAST_ROUND = 999
LONGEST_SCENARIO, LONGEST_NOTES, MOST_AWARDED = 80, 2000, 30


def start_round(operation: Operation, setting: str, **plan: Any) -> Round:
    """An ordinary round."""
    if operation.campaign.finals:
        raise Refused("The play-offs have begun, and start their own rounds. Call them off to play an ordinary one.")
    return begin_round(operation, setting, **plan)


def begin_round(
    operation: Operation,
    setting: str,
    *,
    starts: date | None = None,
    ends: date | None = None,
    scenario: str = "",
    notes: str = "",
    awards: Mapping[str, int] | None = None,
) -> Round:
    """Games of earlier rounds can still be played."""
    require_running(operation)
    campaign = operation.campaign
    if campaign.round >= LAST_ROUND:
        raise Refused(f"A campaign has at most {LAST_ROUND} rounds.")
    round = Round(campaign=campaign, number=campaign.round + 1, setting=setting, starts=starts, ends=ends)
    round.scenario, round.notes, round.awards = scenario, notes, dict(awards or {})
    campaign.round = round.number
    _save(operation, round)
    sentence = f"Round {round.number} begins: {setting_names(campaign)[setting]}"
    operation.ledger.log("round", sentence, about=[round.uuid], lines=_plan(campaign, round), packs=campaign.stack)
    return round


def plan_round(
    operation: Operation,
    round: Round,
    setting: str,
    *,
    starts: date | None = None,
    ends: date | None = None,
    scenario: str = "",
    notes: str = "",
    awards: Mapping[str, int] | None = None,
) -> None:
    """Replace a round's plan. Battles that have begun keep their setting and scenario."""
    require_running(operation)
    reread(operation, round)
    campaign = operation.campaign
    round.setting, round.starts, round.ends = setting, starts, ends
    round.scenario, round.notes, round.awards = scenario, notes, dict(awards or {})
    _save(operation, round)
    if operation.ledger.unlogged:
        lines = [note(f"Setting: {setting_names(campaign)[setting]}"), *_plan(campaign, round)]
        sentence = f"The plan of round {round.number} changes"
        operation.ledger.log("plan", sentence, about=[round.uuid], lines=lines, packs=campaign.packs[setting])


def awards_of(campaign: Campaign, round: Round) -> list[tuple[str, int, int]]:
    """The name of each award of the round's setting, its amount in this round, and its usual amount."""
    usual = rules_for(tuple(campaign.packs[round.setting])).awards
    return [(award.name, round.awards.get(id, award.amount), award.amount) for id, award in usual.items()]


def dates_of(round: Round) -> str:
    starts, ends = (date_format(day, "j M Y") if day else "" for day in (round.starts, round.ends))
    if round.starts and round.ends:
        first = date_format(round.starts, "j M") if round.starts.year == round.ends.year else starts
        return starts if starts == ends else f"{first} to {ends}"
    return (starts and f"From {starts}") or (ends and f"Until {ends}")


def _save(operation: Operation, round: Round) -> None:
    campaign = operation.campaign
    if round.setting not in campaign.packs:
        raise Refused(f"“{round.setting}” is not a setting of this game. There are: {', '.join(campaign.packs)}.")
    if round.starts and round.ends and round.ends < round.starts:
        raise Refused("A round cannot end before it starts.")
    if len(round.scenario) > LONGEST_SCENARIO or not round.scenario.isprintable():
        raise Refused(f"A scenario's name is one line of at most {LONGEST_SCENARIO} characters.")
    if len(round.notes) > LONGEST_NOTES:
        raise Refused(f"A round's notes have at most {LONGEST_NOTES:,} characters.")
    usual = rules_for(tuple(campaign.packs[round.setting])).awards
    for id, amount in round.awards.items():
        if id not in usual:
            raise Refused(f"This setting has no award “{id}”.")
        if not 0 <= amount <= MOST_AWARDED:
            raise Refused(f"An award is a whole number from 0 to {MOST_AWARDED}.")
    round.awards = {id: amount for id, amount in round.awards.items() if amount != usual[id].amount}
    operation.ledger.save(round)
    if round.number == campaign.round:
        campaign.setting = round.setting
        operation.ledger.save(campaign)


def _plan(campaign: Campaign, round: Round) -> list[Line]:
    awards = [f"{name}: {amount}, not {usual}" for name, amount, usual in awards_of(campaign, round) if amount != usual]
    return [note(text) for text in (dates_of(round), round.scenario and f"Scenario: {round.scenario}", *awards) if text]
