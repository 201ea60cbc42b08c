"""Which type of warband a description means, by its name and its fighters' names. Without a good match, none."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from rosters.import_export.description import Description
from rosters.import_export.matching.names import Names, Spellings, words
from rosters.rules import access
from rosters.schema.fighters import FighterType
from rosters.schema.sections import WarbandRules

HOME_MADE = "home-made"
# The share of the file's types of fighter that a warband must have. The less its name says, the more it takes.
SAME_NAME, NEAR_NAME, NO_NAME, SHARED_WORD, OTHER_NAME = 1 / 3, 0.5, 0.65, 0.75, 1.0
MOST_SUGGESTED = 3


@dataclass(frozen=True)
class Found:
    """For a home-made warband, `id` is the type that it counts as.

    While the status is "unknown" the player has yet to choose, and `id` only lets the file be looked at.
    """

    id: str
    status: str
    home_made: bool = False
    likeliest: tuple[str, ...] = ()


def fighter_names(fighters: dict[str, FighterType], spellings: Spellings) -> Names:
    return Names(((id, [kind.name, id]) for id, kind in fighters.items()), spellings)


def warband_type(described: Description, rules: WarbandRules) -> Found:
    if described.choice in rules.warbands:
        return Found(described.choice, "chosen")
    evidence = _Evidence(described, rules)
    if described.choice != HOME_MADE and (found := evidence.match()):
        return found
    likeliest = evidence.likeliest()
    if described.counts_as in rules.warbands:
        return Found(described.counts_as, "chosen", True, likeliest)
    hires = {
        id: sum(access.works_for(*hireling, id, band) for hireling in rules.hired_swords.items())
        for id, band in rules.warbands.items()
    }
    return Found(likeliest[0] if likeliest else max(rules.warbands, key=hires.__getitem__), "unknown", True, likeliest)


class _Evidence:
    def __init__(self, described: Description, rules: WarbandRules) -> None:
        self.name, self.rules, self.spellings = described.type, rules, Spellings(rules.spellings)
        called = ((id, [id, kind.name, *re.findall(r"\((.*)\)", kind.name)]) for id, kind in rules.warbands.items())
        self.names = Names(called, self.spellings)
        self.types = {fighter.type for fighter in described.fighters if fighter.role != "hired"}
        self.anyones = fighter_names(rules.hirelings | rules.other_fighters, self.spellings)
        self.fits: dict[str, float] = {}

    def fit(self, id: str) -> float:
        """The share of the file's types that a warband has. Those that any warband might have do not count."""
        if id not in self.fits:
            names = fighter_names(self.rules.warbands[id].fighters, self.spellings)
            telling = [each for each in self.types if names.exact(each) or not self.anyones.exact(each)]
            scores = [1 if match.sure else 0.6 for each in telling if (match := names.find(each))]
            self.fits[id] = sum(scores) / max(1, len(telling))
        return self.fits[id]

    def _best(self, ids: Iterable[str], least: float) -> str:
        """The one that fits best, unless another fits as well."""
        fits = {id: self.fit(id) for id in ids}
        best = [id for id, fit in fits.items() if fit >= max(least, *fits.values())]
        return best[0] if len(best) == 1 else ""

    @cached_property
    def near(self) -> list[str]:
        """“Skaven” is the whole name of one type, and part of another's."""
        matches = (self.names.find(self.name), self.names.partial(self.name))
        return list(dict.fromkeys(id for match in matches if match for id in match.ids))

    @cached_property
    def sharing_a_word(self) -> list[str]:
        own = set(words(self.name)) - {"and"}
        named = {id for plain, known in self.names.words.items() if own & known for id in self.names.ids[plain]}
        return [id for id, kind in self.rules.warbands.items() if id in named or own & {*words(" ".join(kind.tags))}]

    def match(self) -> Found | None:
        named = self.names.find(self.name)
        if named and named.sure and len(named.ids) == 1:
            fit = self.fit(named.ids[0])
            if (fit >= SAME_NAME or len(self.types) < 2) and all(self.fit(id) <= fit for id in self.near):
                return Found(named.ids[0], "matched")
        if not self.name:
            best = self._best(self.rules.warbands, NO_NAME)
        elif self.near:
            best = self._best(self.near, NEAR_NAME)
        else:
            best = self._best(self.sharing_a_word, SHARED_WORD)
            best = best or (self._best(self.rules.warbands, OTHER_NAME) if len(self.types) > 2 else "")
        return Found(best, "guessed") if best else None

    def likeliest(self) -> tuple[str, ...]:
        def weight(id: str) -> float:
            return self.fit(id) + (0.5 if id in self.near else 0.35 if id in self.sharing_a_word else 0)

        ranked = sorted(self.rules.warbands, key=weight, reverse=True)
        return tuple(id for id in ranked[:MOST_SUGGESTED] if weight(id) >= 0.5)
