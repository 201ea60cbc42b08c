"""Which type of warband a description means, and which types of fighter. What a pack lacks is made up here."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.utils.text import slugify

from campaign.engine.phrasing import capital
from rosters.exchange.description import Description, Fighter
from rosters.exchange.names import Names, key, without_brackets, words
from rosters.operations.amending import NAME_LENGTH
from rosters.schema import FighterType, WarbandRules, WarbandType

HOME_MADE = "home-made"


@dataclass(frozen=True)
class Found:
    """For a home-made warband, `id` is the type that it counts as."""

    id: str
    status: str
    home_made: bool = False


@dataclass(frozen=True)
class FoundFighter:
    """`written` is the type of a home-made one. A `borrowed_cost` is that of some other type."""

    id: str
    kind: FighterType
    role: str
    status: str
    written: dict[str, Any] | None = None
    doubts: tuple[str, ...] = ()
    borrowed_cost: bool = False


def title(name: str) -> str:
    """A tool's id, made fit to read."""
    return capital(name.replace("-", " ") if name.islower() else name)[:NAME_LENGTH].strip()


def _names(fighters: dict[str, FighterType]) -> Names:
    return Names((id, [kind.name, id]) for id, kind in fighters.items())


def _fit(kind: WarbandType, described: Description) -> float:
    """The share of the described types that a warband has."""
    names = _names(kind.fighters)
    types = {fighter.type for fighter in described.fighters if fighter.role != "hired"}
    scores = [1 if match.sure else 0.6 for each in types if (match := names.find(each))]
    return sum(scores) / max(1, len(types))


def warband_type(described: Description, rules: WarbandRules) -> Found:
    from rapidfuzz import fuzz  # here, as most workers never need its memory

    if described.choice in rules.warbands:
        return Found(described.choice, "chosen")
    if described.choice != HOME_MADE:
        names = Names((id, [id, kind.name, *re.findall(r"\((.*)\)", kind.name)]) for id, kind in rules.warbands.items())
        match = names.find(described.type)
        if match and match.sure and len(match.ids) == 1:
            return Found(match.ids[0], "matched")
        fits = {id: _fit(rules.warbands[id], described) for id in (match.ids if match else rules.warbands)}
        best = max(fits, key=lambda id: (fits[id], fuzz.partial_ratio(key(described.type), key(id))))
        # Against a name that suggests nothing, it takes several types of fighter, and all of them.
        varied = len({fighter.type for fighter in described.fighters if fighter.role != "hired"}) > 2
        if fits[best] >= 0.5 if match or not described.type else fits[best] == 1 and varied:
            return Found(best, "guessed")
    like = described.counts_as if described.counts_as in rules.warbands else most_like(described, rules)
    return Found(like, "chosen" if described.choice else "unknown", home_made=True)


def most_like(described: Description, rules: WarbandRules) -> str:
    """By the first word of its name, then by its fighters, and then by how many hired swords will serve it."""
    own = words(described.type)[:1]
    hires = Counter(id for hired in rules.hired_swords.values() for id in hired.hired_by)

    def likeness(id: str) -> tuple[bool, float, int, int]:
        kind = rules.warbands[id]
        named = any(word in words(f"{kind.name} {' '.join(kind.tags)}") for word in own)
        fit = _fit(kind, described)
        return named, fit if fit >= 0.4 else 0, hires[id], kind.max_size

    return max(rules.warbands, key=likeness)


def home_made_warband(name: str, like: WarbandType, rules: WarbandRules) -> dict[str, Any]:
    """It has the limits and the standing of the type that it counts as, and none of that type's own rules."""
    kept = {
        field: value for field, value in like.written().items() if field in ("purse", "tags", "alignments", "names")
    }
    limits = {"min_size": like.min_size, "max_size": like.max_size, "max_heroes": like.max_heroes}
    text = f"A home-made type. Where a rule asks what it is, it counts as {like.name}."
    return {"name": title(name) or rules.word("Home-made warband"), "text": text, "fighters": {}} | kept | limits


class FighterTypes:
    def __init__(self, rules: WarbandRules, warband: Found) -> None:
        self.rules, self.like, self.home_made = rules, rules.warbands[warband.id], warband.home_made
        own = {} if warband.home_made else self.like.fighters
        self.own = own | {id: kind for id, kind in rules.other_fighters.items() if id not in own}
        self.names = {"own": _names(self.own), "hired": _names(rules.hired_swords), "like": _names(self.like.fighters)}

    def choices(self) -> list[tuple[str, str]]:
        own = [(f"own:{id}", kind.name) for id, kind in self.own.items()]
        return own + [(f"hired:{id}", f"{kind.name} (hired)") for id, kind in self.rules.hired_swords.items()]

    def special_lists(self, fighter: Fighter) -> list[str]:
        """What “Special” means: the lists of his like, or else of the leader, that most warbands lack."""
        twin = self.names["like"].exact(fighter.type)
        kinds = [self.like.fighters[twin.ids[0]]] if twin else [*self.like.fighters.values()][:1]
        bands = self.rules.warbands.values()
        users = Counter(id for band in bands for id in {id for f in band.fighters.values() for id in f.skill_lists})
        return [id for kind in kinds for id in kind.skill_lists if 2 * users[id] < len(bands)]

    def find(self, fighter: Fighter) -> FoundFighter:
        among, _, id = fighter.choice.partition(":")
        lists = {"own": self.own, "hired": self.rules.hired_swords}
        if id in lists.get(among, ()):
            return self._ranked(fighter, id, lists[among][id], "chosen")
        if fighter.choice != HOME_MADE:
            among = "hired" if fighter.role == "hired" else "own"
            match = self.names[among].exact(fighter.type)
            if not match and not (self.home_made and fighter.role) and fighter.role != "hired":
                match = self.names["hired"].exact(fighter.type)
                among = "hired" if match else among
            if match := match or self.names[among].find(fighter.type):
                id = next((id for id in match.ids if lists[among][id].role == fighter.role), match.ids[0])
                sure = match.sure and (among != "hired" or fighter.role in ("", "hired"))
                return self._ranked(fighter, id, lists[among][id], "matched" if sure else "guessed")
        return self._made_up(fighter)

    def _ranked(self, fighter: Fighter, id: str, kind: FighterType, status: str) -> FoundFighter:
        """A henchman can have become a Hero, but only a hired sword's type is hired."""
        stated = fighter.role if "hired" not in (kind.role, fighter.role) else ""
        level = self.rules.numbers.get("promotion_level")
        if not stated and kind.role == "henchman" and kind.pace and level and (fighter.experience or 0) >= level:
            stated = "hero"
        return FoundFighter(id, kind, stated or kind.role, status)

    def _usual_kit(self) -> list[str]:
        """What most types of the warband come with free."""
        kinds = self.like.fighters.values()
        given = Counter(id for kind in kinds for id in dict.fromkeys(kind.items))
        return [id for id, types in given.items() if 2 * types > len(kinds)]

    def _made_up(self, fighter: Fighter) -> FoundFighter:
        rules, doubts = self.rules, []
        twin = self.names["like"].exact(without_brackets(fighter.type))
        model = self.like.fighters[twin.ids[0]] if twin and fighter.role != "hired" else None
        usual_role = str(fighter.usual.get("role") or (model.role if model else ""))
        if not (role := fighter.role or usual_role):
            nameless = not fighter.name or words(fighter.name) == words(fighter.type)
            role = "henchman" if fighter.count > 1 or (nameless and not fighter.traits) else "hero"
            doubts.append("rank")
        peers = [kind for kind in self.like.fighters.values() if (kind.role == "henchman") == (role == "henchman")]
        peer = model or next((kind for kind in peers if not kind.leader), None) or next(iter(peers), None)
        written: dict[str, Any] = {"name": title(fighter.type) or "Fighter", "role": role}
        borrowed = ("cost", "profile", "skill_lists", "maximums", *(("pace", "tags", "experience") if model else ()))
        written |= {name: value for name, value in (peer.written() if peer else {}).items() if name in borrowed}
        written |= {name: value for name, value in fighter.usual.items() if name != "role"}
        if not (model or "profile" in fighter.usual or fighter.profile.keys() >= written.get("profile", {}).keys()):
            doubts.append("profile")
        if fighter.cost is not None:
            written["cost"] = fighter.cost
        written["profile"] = {k: v for k, v in written.get("profile", {}).items() if k in rules.characteristics}
        written["skill_lists"] = [id for id in written.get("skill_lists", ()) if id in rules.skill_lists]
        told = {word for each in fighter.traits for word in words(each.name)[:1]}
        if "larg" in told and "large" in rules.tags:
            written["tags"] = list(dict.fromkeys([*written.get("tags", ()), "large"]))
        if "animal" in told:
            written["pace"] = 0
        elif role != "hired" and fighter.gear and not fighter.with_kit and (free := self._usual_kit()):
            written.setdefault("items", free)
        id, status = f"{HOME_MADE}-{slugify(written['name'])}"[:80], "chosen" if fighter.choice else "unknown"
        unpriced = not model and fighter.cost is None and "cost" not in fighter.usual
        return FoundFighter(id, FighterType.model_validate(written), role, status, written, tuple(doubts), unpriced)
