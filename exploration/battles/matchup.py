"""One of a side's models against one of the enemy's, as a player has picked them."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from django.http import QueryDict

from campaign.leagues.models import Side
from exploration.battles.tallies import Field
from rosters.combat.attack import Attack, Combatant, Weapon
from rosters.combat.odds import NEVER, chances

CIRCUMSTANCES = {
    False: {"charging": "Charging", "first_round": "First round"},
    True: {"moved": "Moved", "long_range": "Long range", "cover": "In cover"},
}


@dataclass(frozen=True)
class Step:
    name: str
    needs: str
    chance: Fraction

    @property
    def percent(self) -> str:
        return f"{float(self.chance):.1%}"


def _needs(face: int, never: str) -> str:
    return never if face >= NEVER else f"{face}+" if face > 1 else "no roll"


class Matchup:
    """What is not picked, or can no longer be, falls back on the first that can."""

    def __init__(self, field: Field, own: Side, picked: QueryDict) -> None:
        self.field, self.picked = field, picked
        self.mine, self.theirs = self._models([own]), self._models(own.enemies_among(field.sides))
        self.one, self.other = (
            next((key for key in models if key == picked.get(name)), next(iter(models), ""))
            for name, models in (("mine", self.mine), ("theirs", self.theirs))
        )
        self.defending = "defending" in picked

    def _models(self, sides: list[Side]) -> dict[str, tuple[str, Side]]:
        marks = self.field.tally.marks
        models = ((side, model) for side in sides for fighter in self.field.fighters(side) for model in fighter.models)
        return {key: (name, side) for side, (key, name) in models if f"down:{key}" not in marks}

    def _combatant(self, key: str, side: Side) -> Combatant:
        sheet, marks, screen = self.field.sheets[side], self.field.tally.marks, self.field.rules.battle_screen
        warrior = sheet.roster.warrior(key.partition(":")[0])
        assert warrior
        state = screen.states.get(marks.get(f"state:{key}", "")) if screen else None
        return Combatant(sheet, warrior, int(marks.get(f"wounds:{key}", 0)), state)

    @cached_property
    def _pair(self) -> list[Combatant]:
        """The attacker, and then his target."""
        pair = [
            self._combatant(self.one, self.mine[self.one][1]),
            self._combatant(self.other, self.theirs[self.other][1]),
        ]
        return pair[::-1] if self.defending else pair

    @cached_property
    def weapons(self) -> list[Weapon]:
        charts = self.field.rules.combat
        return self._pair[0].weapons(charts) if self.one and self.other and charts else []

    @cached_property
    def weapon(self) -> Weapon | None:
        return next(
            (each for each in self.weapons if each.key == self.picked.get("weapon")), next(iter(self.weapons), None)
        )

    @cached_property
    def circumstances(self) -> list[tuple[str, str, bool]]:
        offered = CIRCUMSTANCES[bool(self.weapon and self.weapon.shoots)]
        return [(id, name, id in self.picked.getlist("when")) for id, name in offered.items()]

    @cached_property
    def attack(self) -> Attack:
        assert self.weapon
        return Attack(self._pair[0], self.weapon, self._pair[1], [id for id, _, on in self.circumstances if on])

    @cached_property
    def steps(self) -> list[Step]:
        needs = self.attack.needs()
        found = chances(needs)
        ward = f", then {needs.ward}+" if needs.ward < NEVER else ""
        spoilt = [*["a parry"] * bool(needs.parries), *[f"a {needs.dodge}+ to avoid it"] * (needs.dodge < NEVER)]
        return [
            Step(f"To hit{', past ' * bool(spoilt)}{' and '.join(spoilt)}", _needs(needs.hit, "cannot"), found.hit),
            Step(f"To wound, at Strength {self.attack.strength}", _needs(needs.wound, "cannot"), found.wound),
            Step("The save", _needs(needs.save, "none") + ward, found.unsaved),
            Step("Out of action", _needs(needs.out_on, "cannot"), found.out),
        ]
