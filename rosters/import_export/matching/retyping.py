"""A home-made warband becomes one of the pack's types. Scores, experience, gear and gold stay as they are."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from rosters.import_export.description import Fighter, Mention
from rosters.import_export.matching.arrival import Arrival
from rosters.import_export.matching.catalogue import Finding
from rosters.import_export.matching.fighter_types import FighterTypes, FoundFighter
from rosters.import_export.matching.outfitting import Outfitter
from rosters.import_export.matching.warband_types import Found
from rosters.rules import ranks
from rosters.rules.sheet import Sheet
from rosters.rules.state import Warrior
from rosters.schema.fighters import FighterType


@dataclass
class Recast:
    """What became of one home-made warrior. His `choice` is one of his `options`, or "" if he stays so."""

    warrior: Warrior
    was: str
    choice: str
    guessed: bool
    options: list[tuple[str, str]]
    changes: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        now = f"becomes {self.warrior.title}" if self.choice else "stays home-made"
        return " ".join([f"{self.warrior.name} ({self.was}) {now}.", *self.changes])


def as_described(warrior: Warrior, choice: str = "") -> Fighter:
    return Fighter(warrior.name, warrior.title, warrior.role, profile=dict(warrior.profile), choice=choice)


def _fits(warrior: Warrior, kind: FighterType) -> bool:
    """A Hero may have been a henchman, but nobody changes rank."""
    return kind.role == warrior.role or (warrior.role, kind.role) == ("hero", "henchman")


class Retyping:
    """It changes the sheet that it is given. `choices` are the player's, by the id of a warrior."""

    def __init__(self, sheet: Sheet, type_id: str, choices: Mapping[str, str]) -> None:
        self.sheet, self.roster, self.was = sheet, sheet.roster, sheet.type.name
        self.arrival = Arrival(sheet, "")
        self.outfitter, self.types = Outfitter(self.arrival, {}), FighterTypes(sheet.rules, Found(type_id, "chosen"))
        home_made = [
            (each, self._scores(each), sheet.advances_due(each)) for each in self.roster.warriors if each.custom
        ]
        self._change_type(type_id)
        self.recast = [self._recast(*each, choices.get(each[0].id, "")) for each in home_made]
        self.stash = list(self._gear(None))

    @property
    def lines(self) -> list[str]:
        living = [str(each) for each in self.recast if each.warrior.alive]
        return [f"{self.was} → {self.sheet.type.name}.", *living, *self.stash]

    def _change_type(self, type_id: str) -> None:
        old, new = self.sheet.type, self.sheet.rules.warbands[type_id]
        sides = [tag for tag in new.alignments if tag in self.roster.tags] or new.alignments
        gained = [tag for tag in self.roster.tags if tag not in (*old.tags, *old.alignments)]
        self.roster.type, self.roster.custom = type_id, {}
        self.roster.tags = list(dict.fromkeys([*new.tags, *sides[:1], *gained]))

    def _scores(self, warrior: Warrior) -> dict[str, int]:
        """As they are in play, without what he could put down."""
        sheet, scores = self.sheet, {}
        for id, bonuses in sheet.profile_bonuses(warrior).items():
            worn = sum(each.value for each in bonuses if each.source.item and not sheet.innate(each.source.item))
            scores[id] = sheet.characteristic(warrior, id) - worn
        return scores

    def _recast(self, warrior: Warrior, scores: dict[str, int], due: int, choice: str) -> Recast:
        found = self.types.find(as_described(warrior, choice))
        recast = Recast(warrior, warrior.title, "", found.status == "guessed", self._options(warrior))
        if found.written is None and _fits(warrior, found.kind):
            recast.choice = f"{'own' if found.kind is self.types.own.get(found.id) else 'hired'}:{found.id}"
            self._become(warrior, found)
            warrior.advances = max(0, self.sheet.advances_earned(warrior) - due)
        recast.changes = [*self._gear(warrior), *self._skills(warrior), *self._spells(warrior)]
        # His new type, or a mutation that is now known, may add to a score that had it counted in already.
        if recast.choice or recast.changes:
            self.outfitter.set_profile(warrior, Fighter("", "", profile=scores, before_gear=True))
        return recast

    def _options(self, warrior: Warrior) -> list[tuple[str, str]]:
        lists = {"own": self.types.own, "hired": self.sheet.rules.hirelings}
        kinds = ((f"{among}:{id}", kind) for among, each in lists.items() for id, kind in each.items())
        return [(choice, kind.name) for choice, kind in kinds if _fits(warrior, kind)]

    def _become(self, warrior: Warrior, found: FoundFighter) -> None:
        kind = found.kind
        warrior.type, warrior.title, warrior.custom, warrior.flagged = found.id, kind.name, {}, False
        warrior.profile, warrior.increases = dict(kind.profile), {}
        warrior.skill_lists = list(kind.skill_lists or warrior.skill_lists)
        warrior.skills = list(dict.fromkeys([*warrior.skills, *kind.skills]))

    def _known(self, holder: Warrior | None, name: str, kind: str) -> Finding | None:
        of_group = bool(holder and holder.role == "henchman")
        finding = self.outfitter.catalogue.find(Mention(name, kind), {}, self.outfitter.likely(holder), of_group)
        return finding if finding.status == "matched" else None

    def _gear(self, holder: Warrior | None) -> Iterator[str]:
        for item in self.roster.gear(holder):
            if item.custom and (finding := self._known(holder, item.name, "item")):
                yield f"“{item.name}” is the item {finding.name}."
                item.type, item.name, item.custom, item.flagged = finding.id, finding.name, {}, False

    def _skills(self, warrior: Warrior) -> Iterator[str]:
        for name in [each for each in warrior.skills if each not in self.sheet.rules.skills]:
            finding = self._known(warrior, name, "skill")
            if self.outfitter.implied(warrior, Mention(name, "rule")):
                yield f"“{name}” comes with his type."
            elif finding and finding.sort == "skill":
                warrior.skills += [] if finding.id in warrior.skills else [finding.id]
                yield f"“{name}” is the skill {finding.name}."
            elif finding and finding.sort == "spell":
                warrior.spells.append(finding.id)
                yield f"“{name}” is the spell {finding.name}."
            elif finding and finding.sort == "item" and not self.outfitter.namesake(finding):
                ranks.add_item(self.sheet, finding.id, warrior)
                yield f"“{name}” is {finding.name}."
            else:
                continue
            warrior.skills.remove(name)

    def _spells(self, warrior: Warrior) -> Iterator[str]:
        known = self.outfitter.catalogue.labels["spell"]
        for place, name in enumerate(warrior.spells):
            if name not in known and (finding := self._known(warrior, name, "spell")):
                warrior.spells[place] = finding.id
                yield f"“{name}” is the spell {finding.name}."
