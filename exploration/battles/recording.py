"""The operation that enters a player's taps in the record of a battle."""

import json
from collections.abc import Mapping
from typing import Any

from campaign.engine.errors import Refused
from campaign.engine.story import note
from campaign.leagues.acting import Operation
from campaign.leagues.models import Side
from campaign.leagues.operations.battles import about, outcome
from campaign.leagues.season.scoring import Scoring
from campaign.web.forms import INCOMPLETE
from exploration.battles.catching_up import follow_record
from exploration.battles.leaders import leaders_felled_in
from exploration.battles.tallies import Field, Marks, tap_in

RECORD = "record"


def record_taps(operation: Operation, own: Side, form: Mapping[str, Any]) -> str:
    """Store what the player changed on their page. Returns why some of it was not stored, or "" if all was.

    `own` must have been read inside the operation.
    """
    field = Field(operation.campaign, own.battle)
    try:
        shown = {name: str(value) for name, value in dict(json.loads(form.get("shown", ""))).items()}
    except (ValueError, TypeError, RecursionError):
        raise Refused(INCOMPLETE) from None
    sent, before = field.read(own, form), _account(field)
    felled = leaders_felled_in(field.tally, field.sides)
    contested = tap_in(field, own, shown, sent)
    campaign = operation.campaign
    if campaign.closed and Scoring.of(campaign).leader and felled != leaders_felled_in(field.tally, field.sides):
        raise Refused("The season is closed, and a leader's fall counts in its table. An organiser can reopen it.")
    if field.played_on:
        _log_late_change(operation, field, own, before)
    problems = [
        f"Someone else has just entered “{_in_words(field, name, field.tally.marks)}”, "
        f"so “{_in_words(field, name, sent)}” was not saved. Enter it again if you are sure."
        for name in contested
    ]
    for side in field.sides:
        claimed = form.get(f"result:{side.uuid}")
        if side.result and claimed and claimed != side.result:
            return (
                f"“{outcome(field.sides)}” was reported first, so your result was not entered. "
                "If that is wrong, tap “The result is wrong”."
            )
        for name in (f"down:{key}" for key in field.settled(side)):
            if name in shown and not form.get(name):
                problems.append(f"“{_in_words(field, name, shown)}” stays, as the injury roll has been called for.")
    return " ".join(problems)


def record_tap(operation: Operation, own: Side, name: str, was: str, value: str) -> str:
    """One tap from a phone's queue, however late. Returns why it was not stored, or "" if it was."""
    field = Field(operation.campaign, own.battle)
    marks = field.tally.marks
    if name in field.open_fields(own):
        return record_taps(operation, own, {"shown": json.dumps({name: was} if was else {}), name: value})
    if name in field.passing_fields:  # the game is over, but a rout test that follows in the queue goes by these
        marks[name] = field.checked(name, field.passing_fields[name], value)
        field.tally.marks = {name: value for name, value in marks.items() if value}
        field.tally.save()
    elif marks.get(name, "") != value:
        return f"“{_in_words(field, name, {name: value[:80]})}” was not saved, as the battle had moved on."
    return ""


def _account(field: Field) -> list[str]:
    """The facts that a post-battle goes by, each in words."""
    marks = field.tally.marks
    down = [name for name in marks if name.startswith("down:")]
    named = [name for name in marks if name.startswith(("kills:", "xp:", "treasure:", "aim:"))]
    named += [by for name in down if (by := name.replace("down", "by", 1)) in marks]
    return [_in_words(field, name, marks) for name in (*down, *named)] if field.played_on else []


def _log_late_change(operation: Operation, field: Field, own: Side, before: list[str]) -> None:
    """Once anyone has played on the record, the league can see who changed it."""
    after = _account(field)
    lines = [note(f"Struck out: {line}") for line in before if line not in after]
    lines += [note(line) for line in after if line not in before]
    if lines:
        sentence = f"{own} amend the record of the battle"
        operation.ledger.log(RECORD, sentence, about=about(field.battle, field.sides), lines=lines)
        follow_record(operation.campaign, field.battle)


def _in_words(field: Field, name: str, marks: Marks) -> str:
    kind, _, subject = name.partition(":")
    names, value = field.names, marks.get(name, "")
    who = names.get(subject, "Someone")
    match kind:
        case "down":
            return f"{who} went out of action" if value else f"{who} stayed in action"
        case "by":
            by = names.get(value, "nobody named")
            return f"{who} was downed by {by}"
        case "kills":
            return f"{who} downed {value or 'none'} of the guests"
        case "xp":
            return f"{who} earned {value or 'no'} extra experience"
        case "treasure":
            return f"{who} carried off {value or 'no'} {field.rules.resources.get('treasure', 'treasure')}"
        case "gold" | "items":
            return f"{who} won {value or 'no'}{f' {kind}' * (kind == 'gold' or not value)}"
        case "aim":
            id, _, whose = subject.partition(":")
            objective = field.scenario.objectives.get(id) if field.scenario else None
            return f"{names.get(whose, 'Someone')}, {objective.name if objective else 'an objective'}: {value or 0}"
        case "turn":
            return f"It is turn {value or 1}"
        case "state":
            state = field.rules.battle_screen.states.get(value) if field.rules.battle_screen else None
            return f"{who}: {state.name.lower() if state else 'standing'}"
        case "wounds":
            return f"{who} has taken {value or 'no'} wound{'s' * (value != '1')}"
        case "followers":
            return f"{who} has lost {value or 'no'} follower{'s' * (value != '1')}"
        case "result":
            return f"{who} {value or 'have no result'}"
        case "alliance":
            return f"{who} fought in team {value}" if value else f"{who} fought alone"
    return f"The scenario was {value or 'not named'}"
