"""The exact chances of one attack, from what is needed at each step."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rosters.schema.combat import Critical

FACES, SIXTH, NEVER = range(1, 7), Fraction(1, 6), 7
_ORDINARY = Critical(wounds=1)


@dataclass(frozen=True)
class Needs:
    """Each is the lowest D6 that succeeds. A `hit` of 0 takes no roll. `criticals` are by the face of their die."""

    hit: int
    wound: int
    save: int = NEVER
    ward: int = NEVER
    dodge: int = NEVER
    wounds_left: int = 1
    out_on: int = 5
    critical_on: int = 6
    criticals: Sequence[Critical] = ()
    rerolls_misses: bool = False
    poisoned: bool = False
    parries: int = 0  # how many tries he has
    parries_on_equal: bool = False


@dataclass(frozen=True)
class Chances:
    """Each includes the steps before it."""

    hit: Fraction
    wound: Fraction
    unsaved: Fraction
    out: Fraction


def _under(needed: int) -> Fraction:
    return Fraction(min(6, max(0, needed - 1)), 6)


def _hits(needs: Needs) -> dict[int, Fraction]:
    """By the face of the die, the chance of a hit that is neither parried nor dodged."""
    if not needs.hit:
        return {0: _under(needs.dodge)}
    rolled = SIXTH * (1 + _under(needs.hit) * needs.rerolls_misses)
    unparried = {face: _under(face + (not needs.parries_on_equal)) ** needs.parries for face in FACES}
    return {face: rolled * unparried[face] * _under(needs.dodge) for face in FACES if face >= needs.hit}


def _wounds(needs: Needs) -> list[tuple[Fraction, Critical]]:
    found = []
    critical = SIXTH * (NEVER - max(needs.critical_on, needs.wound)) if needs.criticals and needs.wound < 6 else 0
    for face, chance in _hits(needs).items():
        wounding = 1 if needs.poisoned and face == 6 else 1 - _under(needs.wound)
        found.append((chance * (wounding - critical), _ORDINARY))
        found += [(chance * critical / len(needs.criticals), each) for each in needs.criticals]
    return found


def chances(needs: Needs) -> Chances:
    wound = unsaved = out = Fraction()
    for chance, blow in _wounds(needs):
        through = chance * (_under(needs.save) if blow.allows_save else 1) * _under(needs.ward)
        # There is an injury die for the last Wound and for each one after it, and the highest counts.
        dice = max(0, blow.wounds - needs.wounds_left + 1)
        wound, unsaved = wound + chance, unsaved + through
        out += through * (1 - _under(needs.out_on - blow.injury) ** dice)
    return Chances(sum(_hits(needs).values(), Fraction()), wound, unsaved, out)
