"""A warband as it would arrive in a campaign, with all that its player and the league should know of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from campaign.engine.prose.expressions import listed
from rosters.import_export.matching.catalogue import Finding
from rosters.presenters import cards
from rosters.rules import access, legality
from rosters.rules.sheet import Sheet
from rosters.rules.state import Warrior
from rosters.schema.fighters import FighterType, WarbandType
from rosters.schema.items import ItemRule
from rosters.schema.sections import WarbandRules
from rosters.store import roster_game

# A promotion, or a gift on joining, can be worth one advance more than experience alone.
ALLOWANCE = 1


def builds_warbands(rules: WarbandRules) -> bool:
    """A game whose rosters are something else keeps more of each model than a spreadsheet says."""
    return rules.entrant_kind == WarbandRules.entrant_kind


@dataclass
class Recognised:
    """What became of one fighter of a description. One who is left out has no `warriors`."""

    title: str
    status: str
    role: str
    warriors: list[Warrior] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


@dataclass
class Arrival:
    """`status` is how the warband's type was found. `findings` are the stash's and the warband's own.

    `type_written` is the type as the file has it, and `likeliest` are the types to offer first in its place.
    """

    sheet: Sheet
    format: str
    status: str = "matched"
    warnings: list[str] = field(default_factory=list)
    fighters: list[Recognised] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    gold_is_guess: bool = False
    own_effects: list[str] = field(default_factory=list)
    type_written: str = ""
    likeliest: tuple[str, ...] = ()

    @property
    def needs_a_type(self) -> bool:
        """Until the player has chosen, the roster can be counted but not imported."""
        return self.status == "unknown"

    @property
    def why_a_type_is_needed(self) -> str:
        terms = self.sheet.rules.terms
        if not self.type_written:
            return terms.fill("The file names no type of $warband, and its $warriors do not settle it.")
        return f"Neither “{self.type_written}” nor its {terms.warriors} point to a single type in these rules."

    @property
    def all_findings(self) -> list[Finding]:
        return [*(each for fighter in self.fighters for each in fighter.findings), *self.findings]

    def models(self, role: str) -> int:
        return sum(warrior.count for warrior in self.sheet.roster.living if warrior.role == role)

    def work_everything_out(self) -> None:
        """Whatever the roster's pages will ask, so that a file cannot bring in a roster that they cannot show."""
        cards.tallies(self.sheet)
        for card in (cards.Card(self.sheet, warrior) for warrior in self.sheet.roster.warriors):
            _ = card.explained, card.absences, card.upkeep
        _ = self.irregular

    def home_made(self) -> list[str]:
        sheet, roster = self.sheet, self.sheet.roster
        spells = {id for lore in sheet.rules.lores.values() for id in lore.spells}
        items = [item for holder in (None, *roster.living) for item in roster.gear(holder)]
        found = {
            "warband type": [sheet.type.name] if roster.custom else [],
            "fighter types": [w.title for w in roster.living if w.custom or not sheet.fighter_type(w.type, w.role)],
            "items": [item.name for item in items if item.custom or item.type not in sheet.rules.items],
            "skills and rules": [id for w in roster.living for id in w.skills if id not in sheet.rules.skills],
            "spells": [id for w in roster.living for id in w.spells if id not in spells],
            "injuries and effects": self.own_effects,
        }
        if not builds_warbands(sheet.rules):
            found = {"injuries and effects": self.own_effects}  # its players type in their troops as a matter of course
        return [f"Home-made {what}: {listed(list(dict.fromkeys(names)))}." for what, names in found.items() if names]

    def breaches(self) -> list[str]:
        if self.needs_a_type:
            return []
        sheet = self.sheet
        broken = [] if legality.is_draft(sheet) else [str(breach) for breach in legality.breaches(sheet)]
        broken += [f"{warrior.name}: {text}" for warrior in sheet.roster.living for text in self._unearned(warrior)]
        own: list[WarbandType | FighterType | ItemRule] = [
            sheet.type,
            *map(sheet.type_of, sheet.roster.living),
            *map(sheet.rule_of, sheet.roster.items),
        ]
        broken += [f"A house rule bans {each.name}." for each in own if each.banned]
        broken += roster_game(sheet.rules).breaches(sheet)
        return list(dict.fromkeys(broken))

    def _unearned(self, warrior: Warrior) -> Iterator[str]:
        sheet, kind = self.sheet, self.sheet.type_of(warrior)
        if kind is sheet.rules.hirelings.get(warrior.type) and not access.will_serve(sheet, warrior.type, kind):
            yield f"A {kind.name} does not work for {sheet.type.name}."
        if warrior.role == "henchman" and (most := sheet.rules.numbers.get("henchman_increases")) is not None:
            for id, gain in warrior.increases.items():
                if id in sheet.rules.characteristics and (step := sheet.rules.scale(id).step) and gain // step > most:
                    yield f"{sheet.rules.characteristics[id]} is past a henchman's limit of {most * step:+}."
        if warrior.custom or not kind.profile:
            return
        if odd := [id for id in sheet.rules.characteristics if warrior.profile.get(id) != kind.profile.get(id)]:
            yield f"Differs from the usual {kind.name} in {listed([sheet.rules.characteristics[id] for id in odd])}."
        gained = 0
        for id, name in sheet.rules.characteristics.items():
            step, most = sheet.rules.scale(id).step, sheet.maximum(warrior, id)
            if step and (steps := -(-warrior.increases.get(id, 0) // step)) > 0:
                gained += steps
                if most is not None and (sheet.characteristic(warrior, id, True) - most) * step > 0:
                    yield f"{name} is past the limit of {most}."
        # What he starts with earns nothing, unless he began with less than his type does.
        first = sheet.advances_earned(replace(warrior, experience=kind.experience)) - kind.advances_due
        earned = warrior.advances - (first if warrior.experience >= kind.experience else 0)
        if sheet.rules.thresholds and gained > max(0, earned) + ALLOWANCE:
            yield sheet.rules.terms.fill(
                f"The profile shows {gained} advances, and the $experience earns {max(0, earned)}."
            )

    @cached_property
    def irregular(self) -> list[str]:
        """Why the league's attention is drawn to it."""
        roster = self.sheet.roster
        overridden = [w.name for w in roster.living if w.flagged and not w.custom]
        overridden += [item.name for item in roster.items if item.flagged and not item.custom]
        before = [f"Entered by override: {listed(list(dict.fromkeys(overridden)))}."] if overridden else []
        return [*self.home_made(), *before, *self.breaches()]
