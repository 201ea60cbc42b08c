"""The operations that put dice of the battle itself in the log: the roll for the scenario, and rout tests."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.engine.errors import Refused
from campaign.engine.expressions.parsing import Expression
from campaign.engine.packs.tables import Table, row_at
from campaign.engine.prose.expressions import listed
from campaign.engine.questions import Roll
from campaign.engine.story import Line, Source, note
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign, Side
from campaign.leagues.operations.battles import about
from campaign.ledger.undoing import standing
from exploration.battles import routing
from exploration.battles.tallies import Field, tap_in


@dataclass(frozen=True)
class Thrown:
    passed: bool
    text: str


def throws_in(field: Field) -> dict[str, Thrown]:
    """By what follows `thrown:` in the tally. One that an organiser has undone may be thrown again."""
    marks = {name[7:]: value.split(" ", 2) for name, value in field.tally.marks.items() if name.startswith("thrown:")}
    if not marks:
        return {}
    entries = standing(field.campaign.pk).filter(number__in=[int(mark[0]) for mark in marks.values()])
    stand = set(entries.values_list("number", flat=True))
    return {name: Thrown(mark[1] == "passed", mark[2]) for name, mark in marks.items() if int(mark[0]) in stand}


def scenario_table(field: Field) -> Table | None:
    return field.rules.tables.get("two-player-scenarios" if len(field.sides) == 2 else "multiplayer-scenarios")


def who_picks(field: Field) -> str:
    """In words, if an effect gives some side the choice of scenario."""
    claims = {
        picker: bonus.name
        for side, sheet in field.sheets.items()
        for bonus in sheet.bonuses("picks_scenario")
        for picker in ([side] if bonus.value > 0 else side.enemies_among(field.sides))
    }
    names = listed([f"{side} ({why})" for side, why in claims.items()])
    return f"{names} {'roll off to pick' if len(claims) > 1 else 'pick'} the scenario." if claims else ""


def _throw(campaign: Campaign, prompt: str, dice: Expression, faces: Sequence[int] | None) -> Line:
    """With no `faces`, the app rolls."""
    roll = Roll("", prompt, str(dice), dice.sides)
    if campaign.dice == (Campaign.Dice.TABLE if faces is None else Campaign.Dice.APP):
        raise Refused(
            f"In this campaign {'the dice are yours to roll' if faces is None else 'the app makes every roll'}."
        )
    if faces is not None and (fault := roll.fault(faces)):
        raise Refused(fault)
    shown = roll.throw() if faces is None else list(faces)
    source: Source = "app" if faces is None else "table"
    total = dice.evaluate(lambda name: 0, shown)
    return Line("roll", prompt, expression=roll.expression, sides=roll.sides, faces=shown, total=total, source=source)


def _log(operation: Operation, field: Field, kind: str, name: str, thrown: Thrown, lines: list[Line]) -> None:
    entry = operation.ledger.log(kind, thrown.text, about=about(field.battle, field.sides), lines=lines)
    field.tally.marks[f"thrown:{name}"] = f"{entry.number} {'passed' if thrown.passed else 'failed'} {thrown.text}"
    field.tally.save()


def roll_for_scenario(operation: Operation, own: Side, faces: Sequence[int] | None) -> None:
    field = Field(operation.campaign, own.battle)
    table = scenario_table(field)
    if earlier := throws_in(field).get("scenario"):
        raise Refused(f"That has been rolled already. {earlier.text}.")
    if field.battle.reported or field.scenario_name or not (table and table.dice):
        raise Refused("The scenario has been chosen already." if table else "These rules have no table of scenarios.")
    if picker := who_picks(field):
        raise Refused(picker)
    line = _throw(operation.campaign, table.name, table.dice, faces)
    row = row_at(table.rows, line.total or 0)
    if scenario := field.rules.scenario_named(row.name if row else ""):
        field.tally.marks["scenario"], outcome = scenario.name, scenario.name
    else:
        lowest = min(side.rating for side in field.sides)
        outcome = f"{listed([side for side in field.sides if side.rating == lowest], 'or')} pick"
    thrown = Thrown(True, f"{own} roll {line.total} for the scenario: {outcome}")
    _log(operation, field, "scenario-roll", "scenario", thrown, [line])


def take_rout_test(operation: Operation, own: Side, faces: Sequence[int] | None, turn: int, needs: int) -> None:
    """`turn` and `needs` are as the player's screen had them. A failure enters the side's defeat."""
    field = Field(operation.campaign, own.battle)
    test, throws = routing.rout_test(field, own), throws_in(field)
    tried = [throws[name] for n in (1, 2) if (name := f"{own.uuid}:{turn}:{n}") in throws]
    unheard = f"Your rout test{f' of {listed(list(faces))}' if faces else ''} was not entered"
    if tried and (tried[-1].passed or tried[1:] or not routing.second_tries(field.sheets[own])):
        raise Refused(f"{unheard}, as there is one for this turn already: {tried[-1].text}.")
    if not (test.due and test.by):
        raise Refused(f"{unheard}, as by the record {'nobody can lead' if test.due else 'none is due'}.")
    if test.by.leadership != needs:
        raise Refused(f"{unheard}. It was against {needs}, and by the record it is against {test.by.leadership}.")
    prompt = f"{'A second try' if tried else 'Rout test'}, on the Leadership of {test.by.fighter.name}"
    line = _throw(operation.campaign, prompt, Expression(f"{test.by.dice}D6"), faces)
    total = routing.total_of(line.faces)
    passed = total <= needs
    thrown = Thrown(
        passed, f"{own} {'pass' if passed else 'fail'} a rout test in turn {turn}, with {total} against {needs}"
    )
    outcome = note("They fight on.", "good") if passed else note("They flee the field.", "bad")
    _log(operation, field, "rout-test", f"{own.uuid}:{turn}:{len(tried) + 1}", thrown, [line, outcome])
    if (result := f"result:{own.uuid}") in field.open_fields(own) and (tried or not passed):
        shown = {result: was} if (was := field.tally.marks.get(result)) else {}
        tap_in(field, own, shown, {} if passed else {result: Side.Result.LOST})
