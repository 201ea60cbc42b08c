"""A roster as the pages show it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from django.template.loader import render_to_string

from campaign.engine.packs.tables import row_at
from rosters.presenters import quotes
from rosters.presenters.track import TRACK_ROW, Track
from rosters.rules import legality, market, outfitting, recruiting
from rosters.rules.sheet import Sheet
from rosters.rules.state import Effect, Item, Warrior
from rosters.schema.fighters import Skill, SpecialRule, Spell
from rosters.schema.items import Keyword

TONES = {"boon": "good", "curse": "curse", "injury": "bad", "burden": "warn"}
SECTIONS = {"hero": "$Heroes", "henchman": "Henchmen", "hired": "Hired swords", "persona": "Dramatis Personae"}


@dataclass(frozen=True)
class Tally:
    """A number in the purse row. `parts` are what it is made of."""

    id: str
    name: str
    value: int
    of: int | None = None
    text: str = ""
    parts: tuple[tuple[str, int], ...] = ()


@dataclass(slots=True)
class Score:
    """One characteristic. `changes` take it from `base` to `value`."""

    id: str
    name: str
    base: int | None
    changes: list[tuple[str, int]]
    suffix: str = ""
    lower_is_better: bool = False

    @property
    def value(self) -> int | None:
        if self.base is None or not self.changes:
            return self.base
        return max(0, self.base + sum(amount for _, amount in self.changes))

    @property
    def shift(self) -> str:
        gain = len(self.changes) and ((self.value or 0) - (self.base or 0)) * (-1 if self.lower_is_better else 1)
        return "raised" if gain > 0 else "lowered" if gain < 0 else ""

    @property
    def shown(self) -> str:
        return "–" if self.base is None else f"{self.value}{self.suffix}"

    @property
    def reasons(self) -> list[tuple[str, int, bool]]:
        """Each change, and whether it is for the better."""
        return [(name, amount, (amount > 0) != self.lower_is_better) for name, amount in self.changes]


@dataclass(frozen=True)
class Lasting:
    effect: Effect
    tone: str
    ends: str
    count: int

    @property
    def label(self) -> str:
        ends = f" ({self.ends.lower().replace('.', '')})" if self.effect.times > 1 else ""
        return f"{self.effect.name}{f' ×{self.count}' * (self.count > 1)}{ends}"


@dataclass(frozen=True)
class KnownSpell:
    spell: Spell
    difficulty: int | None

    @property
    def label(self) -> str:
        return f"{self.spell.name} ({self.difficulty}+)" if self.difficulty else self.spell.name


def lasting(sheet: Sheet, holder: Warrior | None) -> list[Lasting]:
    """Effects that read alike are counted. What was due to pass is not shown on one who has gone."""
    alike: dict[tuple[str, str, str], list[Effect]] = {}
    for effect in sheet.roster.effects_on(holder):
        if not holder or holder.alive or effect.kind != "burden":
            alike.setdefault((effect.name, effect.text, _ends(sheet, effect)), []).append(effect)
    return [Lasting(same[0], TONES.get(same[0].kind, ""), ends, len(same)) for (_, _, ends), same in alike.items()]


def _lifts(written: object) -> bool:
    """Whether steps, as written, can end an effect before its time."""
    if isinstance(written, dict):
        return "lift" in written or any(map(_lifts, written.values()))
    return isinstance(written, list) and any(map(_lifts, written))


def _ends(sheet: Sheet, effect: Effect) -> str:
    moments = sheet.rules.moments
    starts = f"Starts with {moments.get(effect.starts, effect.starts)}. " if effect.starts else ""
    if not effect.until:
        return (starts + ("Until lifted." if effect.kind == "curse" else "")).strip()
    if effect.until.startswith("next ") and (effect.times > 1 or starts):
        left = f"{effect.times} {effect.until.removeprefix('next ')}{'s' * (effect.times > 1)} left."
        return f"{starts}{'Up to ' * _lifts(effect.definition)}{left}"
    if effect.until in effect.text and not starts:
        return ""
    return f"{starts}Ends with {moments.get(effect.until, effect.until)}."


def _held(sheet: Sheet, id: str, word: str) -> Tally:
    """A table with a resource's id says what so much of it means."""
    amount, table = sheet.roster.purse.get(id, 0), sheet.rules.tables.get(id)
    row = row_at(table.rows, amount) if table else None
    return Tally(id, word, amount, text=f"{row.name}. {row.text or ''}".strip() if row and row.name else "")


def tallies(sheet: Sheet) -> list[Tally]:
    rules, roster = sheet.rules, sheet.roster
    found = [_held(sheet, id, word) for id, word in rules.resources.items()]
    extra = {bonus.name: bonus.value for bonus in sheet.bonuses("max_size")}
    most = sheet.max_size if extra else sheet.type.max_size
    heroes = f", with up to {sheet.type.max_heroes} Heroes" if sheet.type.max_heroes < most else ""
    text = f"From {sheet.type.min_size} to {most}{heroes}. Hired swords are not counted."
    parts = ((sheet.type.name, sheet.type.max_size), *extra.items()) if extra else ()
    found.append(Tally("size", rules.terms.warriors, sheet.size, most, text, parts))
    for id, figure in reversed(rules.figures.items()):
        shares = [(w.name, sheet.figure(id, w)) for w in roster.living] if id in rules.warrior_figures else []
        value = sheet.figure(id)
        rest = [("Besides", more)] if shares and (more := value - sum(share for _, share in shares)) else []
        found.append(Tally(id, figure.name, value, None, figure.text, (*shares, *rest)))
    return found


@lru_cache(maxsize=256)
def _profile(scores: tuple[tuple[str, str, str, str], ...]) -> str:
    """Many warriors have the same, and these tables would be half of a roster's template work."""
    return render_to_string("rosters/profile.html", {"scores": scores})


class Card:
    """One warrior or group. Each part is worked out when a template first asks for it."""

    def __init__(self, sheet: Sheet, warrior: Warrior) -> None:
        self.sheet, self.warrior = sheet, warrior
        self.kind = sheet.type_of(warrior)
        self.gear = sheet.roster.gear(warrior)
        self.effects = lasting(sheet, warrior)
        self.due = sheet.advances_due(warrior)
        self.next_advance = sheet.next_advance(warrior)

    @cached_property
    def scores(self) -> list[Score]:
        warrior, bonuses = self.warrior, self.sheet.profile_bonuses(self.warrior)
        scores = []
        for id, name in self.sheet.rules.characteristics.items():
            changes = [("Advances", warrior.increases[id])] if warrior.increases.get(id) else []
            if bonuses.get(id):
                changes += [(bonus.name, bonus.value) for bonus in bonuses[id]]
            scale = self.sheet.rules.scale(id)
            scores.append(Score(id, name, warrior.profile.get(id), changes, scale.suffix, scale.step < 0))
        return scores

    @property
    def explained(self) -> list[tuple[Score, int | None]]:
        """Each characteristic that he has, with its maximum."""
        return [(score, self.sheet.maximum(self.warrior, score.id)) for score in self.scores if score.base is not None]

    @property
    def profile(self) -> str:
        return _profile(tuple([(each.id, each.name, each.shift, each.shown) for each in self.scores]))

    @cached_property
    def track(self) -> Track | None:
        """A box for each point of experience, as far as the row that holds his next advance."""
        steps, experience = self.sheet.thresholds(self.warrior), self.warrior.experience
        if not steps or self.sheet.advances_by_level(self.warrior):
            return None
        rows = -(-(self.next_advance or max(1, experience)) // TRACK_ROW)
        return Track(min(rows * TRACK_ROW, max(steps)), experience, steps)

    @property
    def rank(self) -> str:
        warrior = self.warrior
        return " · ".join([*[warrior.title] * (warrior.title != warrior.name), *["leader"] * warrior.leader])

    @property
    def facts(self) -> list[tuple[str, str]]:
        """All that he has and knows, each as a style and a few words."""
        facts = [("", progress)] if (progress := self.progress) else []
        if self.due:
            facts.append(("good due", f"{self.due} advance{'s' * (self.due > 1)} due"))
        facts += [("", name) for name in self.gear_names]
        facts += [("learned", skill.name) for skill in self.skills]
        facts += [("curse", known.label) for known in self.spells]
        facts += [(each.tone, each.label) for each in self.effects]
        if self.wages:
            facts.append(("", f"Upkeep {self.wages}"))
        if flag := self.flag:
            facts.append(("warn", flag))
        return facts

    @property
    def progress(self) -> str:
        """Empty for one who gains no experience."""
        sheet, warrior = self.sheet, self.warrior
        if not sheet.thresholds(warrior):
            return ""
        on_the_way = self.next_advance and warrior.alive and not sheet.advances_by_level(warrior)
        ahead = f", next advance at {self.next_advance}" if on_the_way else ""
        return f"{warrior.experience} {sheet.rules.terms.xp}{ahead}"

    @property
    def gear_names(self) -> list[str]:
        names = [item.name for item in self.gear]
        return [f"{name} ×{count}" if (count := names.count(name)) > 1 else name for name in dict.fromkeys(names)]

    @property
    def returnable(self) -> list[tuple[Item, bool]]:
        return [(item, not outfitting.why_not_return(self.sheet, item)) for item in self.gear]

    @property
    def flag(self) -> str:
        parts: list[Warrior | Item] = [self.warrior, *self.gear]
        odd = [part for part in parts if part.flagged]
        return "" if not odd else "Home-made" if all(part.custom for part in odd) else "Override"

    @property
    def section(self) -> str:
        return (
            "persona" if self.kind is self.sheet.rules.dramatis_personae.get(self.warrior.type) else self.warrior.role
        )

    @cached_property
    def special_rules(self) -> list[SpecialRule]:
        return self.sheet.special_rules(self.warrior)

    @cached_property
    def keywords(self) -> list[Keyword]:
        """Those of his gear, each once."""
        known = self.sheet.rules.keywords
        ids = dict.fromkeys(id for _, rule in self.sheet.kit(self.warrior) for id in rule.keywords)
        return [known[id] for id in ids if id in known]

    @cached_property
    def skills(self) -> list[Skill]:
        known = self.sheet.rules.skills
        return [known.get(id) or Skill.model_construct(name=id, list_="") for id in self.warrior.skills]

    @property
    def skill_lists(self) -> list[str]:
        lists = self.sheet.skill_lists(self.warrior) if self.warrior.role != "henchman" else []
        return [self.sheet.rules.skill_lists.get(id, id) for id in lists]

    @cached_property
    def spells(self) -> list[KnownSpell]:
        ids = self.sheet.spells(self.warrior)
        times = [(self.sheet.spell(id), ids.count(id)) for id in dict.fromkeys(ids)]
        return [KnownSpell(spell, spell.difficulty and spell.difficulty - count + 1) for spell, count in times]

    @cached_property
    def spells_due(self) -> int:
        return self.sheet.spells_due(self.warrior)

    @cached_property
    def absences(self) -> list[str]:
        return self.sheet.absences(self.warrior) if self.warrior.alive else []

    @cached_property
    def breaches(self) -> list[str]:
        return list(legality.of_warrior(self.sheet, self.warrior))

    @cached_property
    def upkeep(self) -> int:
        return int(self.sheet.value(self.kind.upkeep, warrior=self.warrior))

    @cached_property
    def wages(self) -> str:
        """His upkeep in words."""
        gold = market.money(self.sheet, self.upkeep) if self.upkeep else ""
        return quotes.in_treasure(self.sheet, self.kind.treasure_upkeep) or gold

    @property
    def paid(self) -> int:
        return self.warrior.count * (self.warrior.paid + sum(item.paid for item in self.gear))

    @cached_property
    def reinforcement(self) -> recruiting.Reinforcement:
        return recruiting.reinforcement(self.sheet, self.warrior)

    @property
    def one_more(self) -> str:
        return quotes.of_reinforcement(self.sheet, self.reinforcement)

    @property
    def dismissal(self) -> str:
        return quotes.of_dismissal(self.sheet, self.warrior)

    @property
    def stash_places(self) -> list[str]:
        return [quotes.of_place(self.sheet, pile[0]) for pile in outfitting.piles(self.sheet)]


def sections(sheet: Sheet) -> list[tuple[str, list[Card]]]:
    """The living by rank, with the leader first."""
    cards = [Card(sheet, warrior) for warrior in sorted(sheet.roster.living, key=lambda warrior: not warrior.leader)]
    ranked = ((title, [card for card in cards if card.section == section]) for section, title in SECTIONS.items())
    return [(sheet.rules.terms.fill(title), cards) for title, cards in ranked if cards]
