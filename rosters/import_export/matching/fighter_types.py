"""Which types of fighter a description means. What a pack lacks is made up here."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from django.utils.text import slugify

from campaign.engine.prose.expressions import capital
from rosters.import_export.description import Fighter
from rosters.import_export.matching.names import Match, Spellings, without_brackets, words
from rosters.import_export.matching.warband_types import HOME_MADE, Found, fighter_names
from rosters.operations.amending import NAME_LENGTH
from rosters.schema.fighters import FighterType, WarbandType
from rosters.schema.sections import WarbandRules


@dataclass(frozen=True)
class FoundFighter:
    """`written` is the type of a home-made one. A `borrowed_cost` is that of some other type.

    `rivals` are the names of other types that the file could as well mean. `model` is the type that fills its gaps.
    """

    id: str
    kind: FighterType
    role: str
    status: str
    written: dict[str, Any] | None = None
    doubts: tuple[str, ...] = ()
    borrowed_cost: bool = False
    rivals: tuple[str, ...] = ()
    model: str = ""


def title(name: str) -> str:
    """A tool's id, made fit to read."""
    return capital(name.replace("-", " ") if name.islower() else name)[:NAME_LENGTH].strip()


def _distance(fighter: Fighter, kind: FighterType) -> int:
    return sum(abs(score - kind.profile.get(id, score)) for id, score in fighter.profile.items())


def home_made_warband(name: str, like: WarbandType, rules: WarbandRules) -> dict[str, Any]:
    """It has the limits and the standing of the type that it counts as, and none of that type's own rules."""
    kept = {
        field: value for field, value in like.written().items() if field in ("purse", "tags", "alignments", "names")
    }
    limits = {"min_size": like.min_size, "max_size": like.max_size, "max_heroes": like.max_heroes}
    text = f"A home-made type. Where a rule asks what it is, it counts as {like.name}."
    return {"name": title(name) or rules.terms.fill("Home-made $warband"), "text": text, "fighters": {}} | kept | limits


class FighterTypes:
    def __init__(self, rules: WarbandRules, warband: Found) -> None:
        self.rules, self.like, self.home_made = rules, rules.warbands[warband.id], warband.home_made
        own = {} if warband.home_made else self.like.fighters
        self.own = own | {id: kind for id, kind in rules.other_fighters.items() if id not in own}
        lists, spellings = {"own": self.own, "hired": rules.hirelings}, Spellings(rules.spellings)
        self.names = {id: fighter_names(each, spellings) for id, each in (lists | {"like": self.like.fighters}).items()}

    def choices(self) -> list[tuple[str, str]]:
        own = [(f"own:{id}", kind.name) for id, kind in self.own.items()]
        return own + [(f"hired:{id}", f"{kind.name} (hired)") for id, kind in self.rules.hirelings.items()]

    def special_lists(self, fighter: Fighter) -> list[str]:
        """What “Special” means: the lists of his like, or else of the leader, that most warbands lack."""
        twin = self.names["like"].exact(fighter.type)
        kinds = [self.like.fighters[twin.ids[0]]] if twin else [*self.like.fighters.values()][:1]
        bands = self.rules.warbands.values()
        users = Counter(id for band in bands for id in {id for f in band.fighters.values() for id in f.skill_lists})
        return [id for kind in kinds for id in kind.skill_lists if 2 * users[id] < len(bands)]

    def find(self, fighter: Fighter) -> FoundFighter:
        among, _, id = fighter.choice.partition(":")
        lists = {"own": self.own, "hired": self.rules.hirelings}
        if id in lists.get(among, ()):
            return self._ranked(fighter, id, lists[among][id], "chosen")
        if fighter.choice != HOME_MADE:
            among = "hired" if fighter.role == "hired" else "own"
            match = self.names[among].exact(fighter.type)
            if not match and not (self.home_made and fighter.role) and fighter.role != "hired":
                match = self.names["hired"].exact(fighter.type)
                among = "hired" if match else among
            if match := match or self.names[among].find(fighter.type) or self._leader(fighter):
                fitting = {id: lists[among][id] for id in match.ids}
                fitting = {id: kind for id, kind in fitting.items() if kind.role == fighter.role} or fitting
                id = min(fitting, key=lambda id: _distance(fighter, fitting[id]))
                sure = match.sure and len(fitting) == 1 and (among != "hired" or fighter.role in ("", "hired"))
                found = self._ranked(fighter, id, fitting[id], "matched" if sure else "guessed")
                return replace(found, rivals=tuple(kind.name for other, kind in fitting.items() if other != id))
        return self._made_up(fighter)

    def _leader(self, fighter: Fighter) -> Match | None:
        """Players write “Skaven leader” for whatever leads Skaven."""
        ids = [id for id, kind in self.own.items() if kind.leader]
        return Match(ids, False) if ids and fighter.role in ("", "hero") and "leader" in words(fighter.type) else None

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
        peer = model or min(peers, key=lambda kind: (kind.leader, _distance(fighter, kind)), default=None)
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
        kind, lender = (
            FighterType.model_validate(written),
            peer.name if peer and not (model or "profile" in fighter.usual) else "",
        )
        return FoundFighter(id, kind, role, status, written, tuple(doubts), unpriced, model=lender)
