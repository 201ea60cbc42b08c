"""A pack's items, skills, spells and injuries by name, and what a name in a file is taken to be."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from hashlib import sha256

from campaign.engine.packs.steps import rules_within
from campaign.engine.verbs.flow import Run
from rosters.import_export.description import Mention
from rosters.import_export.matching.names import Match, Names, key, without_brackets
from rosters.import_export.readers import phrases
from rosters.operations.correcting import ready_effects
from rosters.schema.sections import WarbandRules
from rosters.schema.traits import EffectRule, Trait
from rosters.verbs.effects import Lay

OWN = {"own-item": "A home-made item", "own-skill": "A home-made skill or rule", "own-injury": "A home-made injury"}
OTHERWISE = OWN | {"note": "Only a line in the notes"}
_SOUGHT_AMONG = {
    "item": ("item",),
    "skill": ("skill", "effect", "spell", "innate"),
    "spell": ("spell",),
    "injury": ("effect", "wound", "past"),
    "rule": ("skill", "effect", "innate", "spell", "wound", "past"),
    "any": ("skill", "effect", "innate", "spell", "wound", "past", "item"),
}
_IF_UNKNOWN = {"item": "own-item", "injury": "own-injury", "spell": "own-spell"}


@dataclass(frozen=True)
class Finding:
    """What a mention is taken to be: the `id` of a `sort` of thing, or one of `OTHERWISE` with no id."""

    mention: Mention
    sort: str
    id: str
    name: str
    status: str  # matched, guessed, unknown or chosen
    which: str = ""  # among several things of its name

    @property
    def key(self) -> str:
        return key_of(self.mention)


def key_of(mention: Mention) -> str:
    """The same for every mention of one thing, so that it is corrected once."""
    return sha256(f"{mention.kind == 'item'} {mention.name.casefold()}".encode()).hexdigest()[:10]


@dataclass(frozen=True)
class _ByIdentity:
    """A pack never changes, but cannot be hashed. Holding it keeps its id from being reused."""

    id: int
    rules: WarbandRules = field(compare=False)


@lru_cache(maxsize=16)
def _catalogue(pack: _ByIdentity) -> "Catalogue":
    return Catalogue(pack.rules)


def catalogue_of(rules: WarbandRules) -> "Catalogue":
    return _catalogue(_ByIdentity(id(rules), rules))


class Catalogue:
    """`readings` are a player's corrections, by `key_of`."""

    def __init__(self, rules: WarbandRules) -> None:
        self.rules, self.effects = rules, ready_effects(rules)
        innate = {id for id, category in rules.categories.items() if category.innate}
        self.labels = {
            "item": {id: item.name for id, item in rules.items.items()},
            "innate": {id: item.name for id, item in rules.items.items() if item.category in innate},
            "skill": {id: skill.name for id, skill in rules.skills.items()},
            "spell": {id: spell.name for lore in rules.lores.values() for id, spell in lore.spells.items()},
            "effect": {name: name for name in self.effects},
            "wound": {},
            "past": {},
        }
        self.wounds = dict(self._injury_rows())
        for name, lasts in self.wounds.items():
            self.labels["past" if lasts is None else "wound"][name] = name
        self.names = {
            sort: Names(
                (id, [name, id, *(rules.items[id].also_called if sort == "item" else ())])
                for id, name in labels.items()
            )
            for sort, labels in self.labels.items()
        }

    def _injury_rows(self) -> Iterator[tuple[str, str | None]]:
        """Each result on a table that mostly maims, with its gist if it can leave anything behind."""
        for table in self.rules.tables.values():
            lays = [step.effect for step in rules_within(table) if isinstance(step, Lay)]
            kinds = [(self.rules.effects[each] if isinstance(each, str) else each).kind for each in lays]
            if 2 * kinds.count("injury") > len(kinds) > 2:
                for row in table.rows:
                    lasts = any(isinstance(step, Lay | Run) for step in rules_within(row))
                    yield row.name, str(row.stakes or row.text or "") if lasts else None

    @cached_property
    def _definitions(self) -> set[str]:
        written = (rule.written() for rule in rules_within(self.rules) if isinstance(rule, EffectRule))
        kept = ({key: value for key, value in each.items() if key in Trait.model_fields} for each in written)
        return {json.dumps(each, sort_keys=True) for each in kept}

    def defines(self, definition: Mapping[str, object]) -> bool:
        """Whether a stored effect does nothing, or just what one of the pack's does."""
        return not definition or json.dumps(definition, sort_keys=True) in self._definitions

    def known(self, name: str, kind: str) -> bool:
        return any(self.names[sort].exact(name) for sort in _SOUGHT_AMONG[kind])

    def regrouped(self, mentions: Sequence[Mention], readings: Mapping[str, str]) -> list[Mention]:
        """Puts together a name that holds a comma, and takes apart several that were run together."""
        found: list[Mention] = []
        for each in (each for each in mentions if each.name.strip(" -")):
            if found and not self.known(each.name, each.kind) and self.known(f"{found[-1].name} {each.name}", "item"):
                found[-1] = replace(
                    found[-1], name=f"{found[-1].name}, {each.name}", count=found[-1].count * each.count
                )
            else:
                found.append(each)
        return [part for each in found for part in ([each] if key_of(each) in readings else self._parts(each))]

    def _parts(self, whole: Mention) -> list[Mention]:
        if self.known(whole.name, whole.kind) or whole.count > 1:
            return [whole]
        caster = re.fullmatch(r"(?i)(wizard|priest|prayers?|spells?) ?(?:\((.+)\)|: ?(.+))", whole.name)
        if caster and whole.kind != "item":
            return [Mention(name, "spell") for name in phrases.split_list(caster[2] or caster[3])]
        told = without_brackets(re.split(r" [-–] |:", whole.text)[0])
        if whole.kind == "rule" and told and self.known(told, "spell"):
            return [Mention(told, "spell")]
        parts = [phrases.mention(part, whole.kind) for part in re.split(r",? (?:and|&|\+|/) |, |/", whole.name)]
        if all(self.known(part.name, part.kind) and part.count < 10 for part in parts):
            return parts
        # The lines of one cell arrive joined by spaces. Two bare words are as likely to be one home-made thing.
        names = self._run_together(whole.name.split(), whole.kind) if 2 < len(whole.name.split()) <= 12 else None
        return [Mention(name, whole.kind) for name in names] if names and len(names) > 2 else [whole]

    def _run_together(self, words: list[str], kind: str) -> list[str] | None:
        names = []
        while words:
            longest = next((n for n in range(len(words), 0, -1) if self.known(" ".join(words[:n]), kind)), 0)
            if not longest:
                return None
            names.append(" ".join(words[:longest]))
            words = words[longest:]
        return names

    def _match(self, mention: Mention) -> tuple[str, Match] | None:
        name, sorts = mention.name, _SOUGHT_AMONG[mention.kind]
        bare = without_brackets(name)
        forms = list(dict.fromkeys([name, bare, bare.partition(": ")[2] or bare]))
        # Brackets can make an item another one: “Armour (heavy)”, “Sword (gromril)”.
        qualified = mention.kind == "item" and key(bare) != key(name)
        if qualified and (match := self.names["item"].exact(name) or self.names["item"].misspelt(name)):
            return "item", match
        for way in (Names.exact, Names.misspelt):
            for form in forms:
                for sort in sorts:
                    if match := way(self.names[sort], form):
                        return sort, Match(match.ids, match.sure and not qualified)
        return None

    def _which(self, sort: str, id: str) -> str:
        rules = self.rules
        if sort == "skill":
            return rules.skill_lists[rules.skills[id].list_]
        if sort == "spell":
            return next(lore.name for lore in rules.lores.values() if id in lore.spells)
        return rules.categories[rules.items[id].category].name if sort in ("item", "innate") else ""

    def find(self, mention: Mention, readings: Mapping[str, str], likely: Collection[str], of_group: bool) -> Finding:
        """Of several things with one name, one of the `likely` ids is taken. A group's rule is no mutation."""
        sort, _, id = readings.get(key_of(mention), "").partition(":")
        if id in self.labels.get(sort, ()):
            return Finding(mention, sort, id, self.labels[sort][id], "chosen")
        if sort in OTHERWISE:
            return Finding(mention, sort, "", mention.name, "chosen")
        if not (found := self._match(mention)) or (of_group and found[0] == "innate"):
            return Finding(mention, _IF_UNKNOWN.get(mention.kind, "own-skill"), "", mention.name, "unknown")
        sort, match = found
        ids = [id for id in match.ids if id in likely] or match.ids
        status = "matched" if match.sure and len(ids) == 1 else "guessed"
        which = f" ({among})" if len(ids) > 1 and (among := self._which(sort, ids[0])) else ""
        return Finding(mention, "item" if sort == "innate" else sort, ids[0], self.labels[sort][ids[0]], status, which)

    def _label(self, sort: str, id: str) -> str:
        namesakes = self.names[sort].exact(self.labels[sort][id])
        return (self._which(sort, id) if namesakes and len(namesakes.ids) > 1 else "") or sort

    def alternatives(self, mention: Mention) -> list[tuple[str, str]]:
        """What else it might be, as readings with their labels."""
        sorts = ("item",) if mention.kind == "item" else ("skill", "effect", "spell")
        name, most = without_brackets(mention.name), 6 // len(sorts)
        near = [(sort, id) for sort in sorts for id in self.names[sort].nearest(name, most)]
        return [(f"{sort}:{id}", f"{self.labels[sort][id]} ({self._label(sort, id)})") for sort, id in near]
