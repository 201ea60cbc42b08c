"""When a side must take a rout test, and on whose Leadership. The battle screen's script follows the same steps."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product

from campaign.leagues.models import Side
from exploration.battles.tallies import Field, Fighter
from rosters.rules.sheet import Sheet
from rosters.rules.state import Warrior

CASUALTY = 100


@dataclass(frozen=True)
class Nerve:
    """What a fighter is to a rout test. `share` is each model's part of a casualty, and a `leadership` of 0 is none."""

    fighter: Fighter
    share: int
    leadership: int
    dice: int

    @property
    def odds(self) -> str:
        return f"{round(100 * chance_to_pass(self.leadership, self.dice))}%"


@dataclass(frozen=True)
class RoutTest:
    """It is on the Leadership of `by`. With nobody left to lead, it cannot be passed."""

    due: bool
    by: Nerve | None


def total_of(faces: list[int] | tuple[int, ...]) -> int:
    return sum(sorted(faces)[:2])


@cache
def chance_to_pass(leadership: int, dice: int) -> Fraction:
    return Fraction(sum(total_of(faces) <= leadership for faces in product(range(1, 7), repeat=dice)), 6**dice)


def threshold(field: Field, side: Side) -> int:
    """The casualties at which tests begin, or 0 if there are none in this battle."""
    screen, scenario = field.rules.battle_screen, field.scenario
    taken = screen and screen.leadership and "rout" in field.rules.figures and (not scenario or scenario.rout_tests)
    return field.sheets[side].figure("rout") if taken and side.entrant else 0


def _figure(sheet: Sheet, id: str | None, warrior: Warrior, usual: int) -> int:
    return sheet.figure(id, warrior) if id else usual


def nerves(field: Field, side: Side) -> list[Nerve]:
    sheet, screen = field.sheets[side], field.rules.battle_screen
    assert screen
    return [
        Nerve(
            fighter,
            _figure(sheet, screen.casualty, warrior, CASUALTY),
            _figure(sheet, screen.leadership, warrior, 0),
            min(4, max(2, _figure(sheet, screen.rout_dice, warrior, 2))),
        )
        for fighter in field.fighters(side)
        if (warrior := sheet.roster.warrior(fighter.id))
    ]


def rout_test(field: Field, side: Side, known: list[Nerve] | None = None) -> RoutTest:
    if not (at := threshold(field, side)):
        return RoutTest(False, None)
    assert field.rules.battle_screen
    marks, states, lost, able = field.tally.marks, field.rules.battle_screen.states, 0, []
    for nerve in known or nerves(field, side):
        lost += CASUALTY * int(marks.get(f"followers:{nerve.fighter.id}", 0))
        for key, _ in nerve.fighter.models:
            state, down = states.get(marks.get(f"state:{key}", "")), f"down:{key}" in marks
            lost += nerve.share * (down or bool(state and state.casualty))
            able += [nerve] if nerve.leadership and not down and (not state or state.commands) else []
    by = max(able, key=lambda nerve: (nerve.fighter.leader, nerve.leadership), default=None)
    return RoutTest(lost >= at * CASUALTY, by)


def second_tries(sheet: Sheet) -> list[str]:
    """The names of the rules that allow one."""
    return list(dict.fromkeys(bonus.name for bonus in sheet.bonuses("rout_rerolls")))
