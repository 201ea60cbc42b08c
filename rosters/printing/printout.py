"""A roster as paper shows it. Nothing on paper can be tapped, so each rule that it names is spelt out, once."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from rosters.presenters import cards
from rosters.presenters.at_the_table import TableCard
from rosters.rules import legality
from rosters.rules.sheet import Sheet
from rosters.rules.state import Item
from rosters.schema.prose import item_line

MOST_BOXES, BOXES_BESIDE = 180, 30


@dataclass(frozen=True)
class Box:
    point: int
    won: bool
    advance: bool


@dataclass(frozen=True)
class Kit:
    title: str
    names: list[str]


def counted(names: Iterable[str]) -> list[str]:
    return [f"{name} ×{count}" if count > 1 else name for name, count in Counter(names).items()]


def kits(items: list[Item], title: str) -> list[Kit]:
    """What a sponsor has issued is listed apart."""
    own, issued = (counted(item.name for item in items if item.issued == lent) for lent in (False, True))
    return [Kit("Sponsor's gear", issued), Kit("Own gear", own)] if issued else [Kit(title, own)]


class PrintedCard(TableCard):
    @cached_property
    def boxes(self) -> list[Box]:
        """The whole track. One that is too long for paper keeps only its advances.

        Where every point is an advance, none is marked out.
        """
        by_level = self.sheet.advances_by_level(self.warrior)
        steps = self.sheet.thresholds(self.warrior)
        last = max(steps, default=0)
        points = range(1, last + 1) if last <= MOST_BOXES else steps[:MOST_BOXES]
        return [Box(point, point <= self.warrior.experience, point in steps and not by_level) for point in points]

    @property
    def short_track(self) -> bool:
        """Whether it fits beside the profile, which saves a line."""
        return 0 < len(self.boxes) <= BOXES_BESIDE

    @property
    def particulars(self) -> list[str]:
        """What stands beside his name and type."""
        rules, experience = self.sheet.rules, self.warrior.experience
        trackless = [f"{rules.terms.Experience} {experience}"] if experience and not self.boxes else []
        return trackless + ([f"Upkeep {self.wages}"] if self.wages else [])

    @property
    def kits(self) -> list[Kit]:
        return kits(self.gear, "Gear, each" if self.warrior.count > 1 else "Gear")


class Printout:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.effects = cards.lasting(sheet, None)
        self.stash = kits(sorted(sheet.roster.gear(None), key=lambda item: item.name.casefold()), "")

    @cached_property
    def tallies(self) -> list[cards.Tally]:
        return cards.tallies(self.sheet)

    @cached_property
    def breaches(self) -> list[str]:
        return [str(breach) for breach in legality.breaches(self.sheet)]

    @cached_property
    def sections(self) -> list[tuple[str, list[PrintedCard]]]:
        ranks = cards.sections(self.sheet)
        return [(title, [PrintedCard(self.sheet, card.warrior) for card in ranked]) for title, ranked in ranks]

    @property
    def marks_advances(self) -> bool:
        return any(box.advance for _, ranked in self.sections for card in ranked for box in card.boxes)

    @property
    def workings(self) -> list[cards.Tally]:
        """How each figure is reached, or what it means. A share of nothing is left out."""
        told = [tally for tally in reversed(self.tallies) if tally.id != "size" and (tally.text or tally.parts)]
        return [replace(tally, parts=tuple(part for part in tally.parts if part[1])) for tally in told]

    @cached_property
    def reference(self) -> list[tuple[str, str]]:
        """What each rule, skill, spell and piece of gear on the roster does, by name."""
        return sorted({(name, text) for name, text in self._rules() if text}, key=lambda rule: rule[0].casefold())

    def _rules(self) -> Iterator[tuple[str, str]]:
        sheet = self.sheet
        yield sheet.type.name, sheet.type.text
        yield from ((rule.name, rule.text) for rule in sheet.own_rules)
        for card in (card for _, ranked in self.sections for card in ranked):
            yield from card.meanings
        yield from ((item.name, item_line(sheet.rules, sheet.rule_of(item))) for item in sheet.roster.gear(None))
