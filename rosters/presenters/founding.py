"""The types of warband as the founding page offers them."""

from dataclasses import dataclass

from django.http import QueryDict

from rosters.schema.fighters import WarbandType
from rosters.schema.sections import WarbandRules
from rosters.schema.traits import EffectRule


@dataclass(frozen=True)
class Offer:
    """`alignments` and `perks` each say whether they are ticked. A search looks among the `words`."""

    id: str
    kind: WarbandType
    words: str
    alignments: list[tuple[str, str, bool]]
    perks: list[tuple[str, EffectRule, bool]]


def _offer(rules: WarbandRules, id: str, sent: QueryDict) -> Offer:
    kind, perks = rules.warbands[id], []
    side = sent.get(f"alignment-{id}") or next(iter(kind.alignments), "")
    if kind.perks:
        ticked = sent.getlist(f"perks-{id}") or kind.perks.among[: kind.perks.pick]
        perks = [(perk, rules.effects[perk], perk in ticked) for perk in kind.perks.among]
    words = [kind.name, kind.grade or "", *rules.spellings.get(id, ()), *(rules.tags[tag] for tag in kind.tags)]
    alignments = [(tag, rules.tags[tag], tag == side) for tag in kind.alignments]
    return Offer(id, kind, " ".join(words).lower(), alignments, perks)


def by_grade(rules: WarbandRules, sent: QueryDict) -> list[tuple[str, str, list[Offer]]]:
    """Each grade's id, name and types, as `sent` left them. Those without a grade come last."""
    offers = sorted(
        (_offer(rules, id, sent) for id, kind in rules.warbands.items() if not kind.banned),
        key=lambda offer: offer.kind.name,
    )
    grades = rules.grades | {"": "Others" if rules.grades else ""}
    shelves = [(id, name, [each for each in offers if (each.kind.grade or "") == id]) for id, name in grades.items()]
    return [shelf for shelf in shelves if shelf[2]]
