"""Where a name such as `warrior` or `rolled` means something. The editor's forms and the checks both ask."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from campaign.engine.expressions.parsing import Expression, Sentence
from campaign.engine.packs.layers import Path
from campaign.engine.packs.schema import Pack
from campaign.engine.packs.steps import Rule, Step
from campaign.engine.verbs.flow import Errand, Next, Run
from campaign.engine.verbs.rolls import LookUp, PickRow, RollOnTable

Names = frozenset[str]
_BEFOREHAND = ("only_if", "ask", "otherwise", "for", "hint")


def names_given(kind: type | None, written: Mapping[str, Any], key: str) -> set[str]:
    """The names that a step gives to one of its own keys."""
    if not (kind and issubclass(kind, Step)) or key in (*_BEFOREHAND, kind.verb):
        return set()
    return kind.names(written)


def names_left(kind: type[Step], written: Mapping[str, Any]) -> set[str]:
    """Those that it leaves for the steps after it."""
    return kind.names(written) if kind.names_last else set()


def entry_called(step: Step) -> tuple[str, str] | None:
    section = "procedures" if isinstance(step, Run | Next | Errand) else ""
    section = "tables" if isinstance(step, RollOnTable | LookUp | PickRow) else section
    return (section, getattr(step, step.verb)) if section else None


def _used(written: Expression | Sentence) -> set[str]:
    parts = written.parts if isinstance(written, Sentence) else [written]
    nodes = [node for part in parts if isinstance(part, Expression) for node in ast.walk(part.tree)]
    names = [node for node in nodes if isinstance(node, ast.Name)]
    return {name.id for name in names} - {name.id for name in names if isinstance(name.ctx, ast.Store)}


class Scopes:
    """Follows every branch from where a run begins, with the names that are `unknown` there.

    A name that only some branches give counts as known afterwards, so nothing that might work is reported.
    """

    def __init__(self, pack: Pack, unknown: Names) -> None:
        self.pack, self.at_the_start = pack, unknown
        self.strays: dict[Path, str] = {}  # each place that uses an unknown name
        self.steps: list[tuple[Step, Path, Names]] = []
        self._calls: dict[tuple[str, str], list[tuple[Path, Names]]] = defaultdict(list)
        self._entered: dict[tuple[str, str, Names], Names] = {}

    def unknown_in(self, section: str, id: str) -> set[str]:
        return {name for *entry, unknown in self._entered if entry == [section, id] for name in unknown}

    def enter(self, section: str, id: str, unknown: Names) -> Names:
        """Like the two below, it returns what is still unknown afterwards."""
        if (key := (section, id, unknown)) not in self._entered:
            self._entered[key] = unknown
            self._entered[key] = self.follow(getattr(self.pack, section).get(id), (section, id), unknown)
        return self._entered[key]

    def follow(self, value: Any, path: Path, unknown: Names) -> Names:
        if isinstance(value, Expression | Sentence):
            self.strays |= dict.fromkeys([path], min(stray)) if (stray := _used(value) & unknown) else {}
        elif isinstance(value, Step):
            return self._step(value, path, unknown)
        elif isinstance(value, list) and all(isinstance(each, Step) for each in value):
            for place, step in enumerate(value):
                unknown = self._step(step, (*path, place), unknown)
        elif isinstance(value, Rule | dict | list):
            return unknown.intersection(*(self.follow(inner, (*path, key), unknown) for key, inner in _parts(value)))
        return unknown

    def _step(self, step: Step, path: Path, unknown: Names) -> Names:
        self.steps.append((step, path, unknown))
        kind, written, after = type(step), {str(key): inner for key, inner in _parts(step)}, unknown
        for key, inner in written.items():
            given = names_given(kind, written, key) | (step.gives().keys() if key == "first" else set())
            after &= self.follow(inner, (*path, key), unknown - given) | (unknown & given)
        handed = frozenset(written.get("with", ()))
        if called := entry_called(step):
            there = (self.at_the_start if isinstance(step, Next | Errand) else unknown - kind.names(written)) - handed
            self._calls[called].append((path, there))
            left = self.enter(*called, there)
            after &= after if isinstance(step, Next | Errand) else left | (unknown - there)
        return after - names_left(kind, written) - (step.gives().keys() - kind.names(written) - handed)

    def blamed(self, path: Path, name: str, shared: Collection[tuple[str, str]]) -> Iterator[Path]:
        """Where a stray name is to be mended. A `shared` entry suits its other callers, so the call is at fault."""
        entry = (str(path[0]), str(path[1]))
        calls = [place for place, unknown in self._calls[entry] if name in unknown] if entry in shared else []
        for place in calls:
            yield from self.blamed(place, name, {*shared} - {entry})
        yield from [] if calls else [path]


def _parts(value: Rule | dict[str, Any] | list[Any]) -> Iterator[tuple[str | int, Any]]:
    """What a trait does later, or at any time, is no part of this run."""
    if isinstance(value, Rule):
        own = ((key.removesuffix("_"), inner) for key, inner in vars(value).items())
        return ((key, inner) for key, inner in own if key != "when" and key not in value.at_rest)
    return iter(value.items() if isinstance(value, dict) else enumerate(value))
