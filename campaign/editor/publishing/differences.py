"""What differs between two sets of rules, told in names and plain words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Any, Literal

from campaign.engine.packs.layers import ABOUT_THE_LAYER
from campaign.engine.packs.schema import Pack
from campaign.engine.packs.steps import Rule, Step
from campaign.engine.packs.tables import Row, Way
from campaign.engine.prose.points import as_text
from campaign.engine.prose.steps import in_words
from campaign.engine.verbs.choices import Choose

Rulebooks = Mapping[str, Pack]  # by setting
PROSE = {"name", "text", "about", "label", "roll", "role", "kind", "round", "also_called", "names", "ruling"}
PROSE |= {"resources", "words", "phrases"}
LABELS = {"do": "what happens", "choose": "the choice", "when": "at", "cost": "price", "cost_dice": "extra price"}


@dataclass(frozen=True)
class Detail:
    """Old and new are lines. One of them is empty where something has only come or gone."""

    label: str
    old: tuple[str, ...]
    new: tuple[str, ...]

    @property
    def brief(self) -> bool:
        return len(self.old) == len(self.new) == 1 and len(self.old[0] + self.new[0]) < 60

    @property
    def lines(self) -> Iterator[tuple[str, str]]:
        """Both, merged: each line with - if it goes, + if it comes, and nothing if it stays."""
        for kind, first, last, start, end in SequenceMatcher(None, self.old, self.new).get_opcodes():
            if kind != "equal":
                yield from (("-", line) for line in self.old[first:last])
            yield from (("" if kind == "equal" else "+", line) for line in self.new[start:end])

    def __str__(self) -> str:
        change = f"{self.old[0]} → {self.new[0]}" if self.brief else "changed" if self.new else "removed"
        return f"{self.label} {change if self.old else 'added'}".strip()


@dataclass
class Difference:
    """One entry of a section, or a section that has no entries. `only_in` names settings, unless it is in them all."""

    section: str
    id: str
    name: str
    kind: Literal["added", "changed", "removed"]
    details: list[Detail]
    only_in: list[str] = field(default_factory=list, compare=False)

    @property
    def heading(self) -> str:
        return _label(self.section).capitalize()

    def __str__(self) -> str:
        what = "; ".join(map(str, self.details)) if self.kind == "changed" and self.details else self.kind
        where = f" ({', '.join(self.only_in)})" if self.only_in else ""
        return f"{self.name}{where}: {what}."


def differences(old: Rulebooks, new: Rulebooks) -> list[Difference]:
    """In the order of the pack's sections. What is the same in several settings is told once."""
    shared = [setting for setting in new if setting in old]
    found: dict[tuple[str, str], list[Difference]] = {}
    for setting in shared:
        for difference in _between(old[setting], new[setting]):
            alike = found.setdefault((difference.section, difference.id), [])
            if difference not in alike:
                alike.append(difference)
            alike[alike.index(difference)].only_in.append(new[setting].name)
    listed = [difference for alike in found.values() for difference in alike]
    for difference in listed:
        if len(difference.only_in) == len(shared):
            difference.only_in = []
    order = list(dict.fromkeys(difference.section for difference in listed))
    return [
        *(Difference("settings", id, new[id].name, "added", []) for id in new if id not in old),
        *(Difference("settings", id, old[id].name, "removed", []) for id in old if id not in new),
        *sorted(listed, key=lambda difference: order.index(difference.section)),
    ]


def plain(value: Any) -> Any:
    """For comparing parts of packs. What is left unsaid equals its default."""
    if isinstance(value, Rule):
        return plain(vars(value))
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    return [plain(each) for each in value] if isinstance(value, list) else None if value is None else str(value)


def _between(old: Pack, new: Pack) -> Iterator[Difference]:
    if old is new:
        return
    reader = _Reader(old, new)
    for attribute in (name for name in type(new).model_fields if name not in ABOUT_THE_LAYER):
        if attribute == "switched_on":
            yield from _switched(old, new)
            continue
        section, was, now = attribute.removesuffix("_"), getattr(old, attribute, None), getattr(new, attribute)
        if not (isinstance(was, dict) and isinstance(now, dict)):
            if details := list(reader.details(was, now, section)):
                yield Difference(section, "", _label(section).capitalize(), "changed", details)
            continue
        for id in (id for id in now | was if now.get(id) is not was.get(id)):
            name = _name(now.get(id, was.get(id))) or _label(id).capitalize()
            if id not in now:
                yield Difference(section, id, name, "removed", [])
            elif section == "switches":  # its changes are written for the machine
                if was.get(id) is not now[id] and plain(was.get(id)) != plain(now[id]):
                    yield Difference(section, id, name, "changed" if id in was else "added", [])
            elif details := list(reader.details(was.get(id), now[id], section)):
                yield Difference(section, id, name, "changed" if id in was else "added", details)


def _switched(old: Pack, new: Pack) -> Iterator[Difference]:
    yield from (
        Difference("house rules", s, s.rstrip("."), "removed", []) for s in old.in_force if s not in new.in_force
    )
    yield from (Difference("house rules", s, s.rstrip("."), "added", []) for s in new.in_force if s not in old.in_force)


def _label(key: str) -> str:
    return key.replace("_", " ").replace("-", " ").strip()


def _name(value: Any) -> str:
    return str(getattr(value, "name", None) or getattr(value, "about", ""))


def _all(values: Any, kind: type) -> bool:
    return isinstance(values, list) and bool(values) and all(isinstance(each, kind) for each in values)


class _Reader:
    def __init__(self, old: Pack, new: Pack) -> None:
        self.old, self.new = old, new

    def details(self, was: Any, now: Any, key: str, trail: tuple[str, ...] = ()) -> Iterator[Detail]:
        """`key` is the nearest field's name, and `trail` the labels that lead here."""
        if was is now or plain(was) == plain(now):
            return
        if now is None and _name(was):
            yield Detail(" › ".join(trail), (_name(was),), ())
        elif isinstance(now, Rule):
            yield from self._fields(was if isinstance(was, Rule) else None, now, trail)
        elif _all(now or was, Row):
            before, after = ({row.roll: row for row in rows or ()} for rows in (was, now))
            for roll in after | before:
                label = f"{roll} {_name(after.get(roll) or before[roll])}".strip()
                if roll not in after:
                    yield Detail(" › ".join([*trail[:-1], f"row {roll}"]), (label,), ())
                else:
                    yield from self.details(before.get(roll), after[roll], key, (*trail[:-1], f"row {label}"))
        elif isinstance(now, dict):
            was = was or {}
            for id in now | was:
                label = _name(now.get(id) or was.get(id)) or self._named(id, key, self.new if id in now else self.old)
                yield from self.details(was.get(id), now.get(id), key, (*trail, label))
        else:
            old, new = self._lines(was, key, self.old), self._lines(now, key, self.new)
            if old == new:  # plain words leave out some of a step's settings
                old, new = (_written(was),), (_written(now),)
            yield Detail(" › ".join(trail), old, new)

    def _fields(self, was: Rule | None, now: Rule, trail: tuple[str, ...]) -> Iterator[Detail]:
        for name in type(now).model_fields:
            if was or (name in now.model_fields_set and name != "roll"):
                key = name.removesuffix("_")
                labels = (*trail, LABELS.get(key, _label(key)))
                yield from self.details(getattr(was, name, None), getattr(now, name), key, labels)
        if not was and now.model_fields_set <= {"roll"}:
            yield Detail(" › ".join(trail), (), ("Nothing happens",))

    def _lines(self, value: Any, key: str, pack: Pack) -> tuple[str, ...]:
        if _all(value, Way):
            value = [Choose(choose=value)]
        if _all(value, Step):
            return tuple(_worded(value, pack))
        if _all(value, Rule) or _all(value, list):
            return tuple(self._text(each, key, pack) for each in value)
        return (text,) if (text := self._text(value, key, pack)) else ()

    def _text(self, value: Any, key: str, pack: Pack) -> str:
        if isinstance(value, Rule):
            said = {name: each for name, each in vars(value).items() if name in value.model_fields_set}
            return ", ".join(f"{_label(name)} {self._text(each, name, pack)}" for name, each in said.items())
        if isinstance(value, dict):
            return ", ".join(
                f"{self._named(id, key, pack)} {self._text(each, key, pack)}" for id, each in value.items()
            )
        if _all(value, Step):
            return " ".join(_worded(value, pack))
        if isinstance(value, list):
            return ", ".join(self._text(each, key, pack) for each in value)
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, str) and key not in PROSE and value:
            return self._named(value, key, pack)
        return "" if value is None else str(value)

    def _named(self, id: str, key: str, pack: Pack) -> str:
        """If several sections have this id, the one that is called most like the field is meant."""
        sections = {name: part[id] for name, part in vars(pack).items() if isinstance(part, dict) and id in part}
        if not sections:
            return id
        found = sections[max(sections, key=lambda name: SequenceMatcher(None, name, key).ratio())]
        return _name(found) or (found if isinstance(found, str) and len(found) < 30 else _label(id))


def _worded(steps: list[Step], pack: Pack) -> list[str]:
    return as_text(in_words(steps, pack)).splitlines()


def _written(value: Any) -> str:
    if isinstance(value, Rule):
        value = value.written()
    if isinstance(value, dict):
        return ", ".join(f"{_label(key)}: {_written(each)}" for key, each in value.items())
    return f"({'; '.join(map(_written, value))})" if isinstance(value, list) else str(value)
