"""Choosing a field for each value, from its shape and the game's words."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from django.template.loader import render_to_string

from campaign.editor.forms import vocabulary as words
from campaign.editor.forms.conditions import Condition
from campaign.editor.forms.fields import Amount, Flag, Line, Node, Place, Raw, Select, Series, Text, Ticks
from campaign.editor.forms.groups import Group, Keyed, Listed
from campaign.editor.forms.shapes import SINGLE, Shape, Slot, slots_of, verb_of
from campaign.engine.checks.scope import names_given, names_left
from campaign.engine.packs.labels import Label, Options, name_of
from campaign.engine.packs.layers import Layer
from campaign.engine.packs.steps import VERBS
from campaign.engine.packs.terms import terms_of
from campaign.games import game_of

MOST_TICKS = 40
Keys = tuple[str, ...]


class Builder:
    """`rules` is the pack as written, which the lists of things to pick from are taken from.

    `entry` is the one being edited, with what has not been saved. `unknown` are the names that mean nothing where it
    begins, so nothing that uses one is offered until a step has given it.
    """

    def __init__(self, rules: Layer, entry: Any = None, unknown: Collection[str] = ()) -> None:
        self.unknown = set(unknown)
        self.rules, self.entry = rules, entry if isinstance(entry, dict) else {}
        self.game, self.terms = game_of(rules), terms_of(rules)
        self._options: dict[Shape, Options] = {}

    @cached_property
    def conditions(self) -> Mapping[str, Options]:
        return self.game.conditions(self.rules)

    @cached_property
    def menu(self) -> Mapping[str, Options]:
        groups = words.step_menu(self.game.schema).items()
        return {
            self.terms.fill(group): {key: self.terms.fill(label) for key, label in offers.items()}
            for group, offers in groups
            if offers
        }

    def options(self, shape: Shape) -> Options:
        if shape not in self._options:
            self._options[shape] = words.options_for(shape, self.rules)
        return self._options[shape]

    def _in_scope(self, options: Options, value: Any) -> Options:
        return {
            written: label
            for written, label in options.items()
            if not self.unknown & set(re.findall(r"\w+", written)) or written.removesuffix(" #") in (value or "")
        }

    def node(self, slot: Slot, value: Any, place: Place, label: str = "") -> Node:
        """With a `label`, it is one part of a collection, and no field of its own."""
        key = next((part for part in reversed(place) if isinstance(part, str)), "")
        node, named = self._node(slot, value, place, "" if label else key), words.label_of(key, slot)
        node.label, node.help = (label, "") if label else (self.terms.fill(named.text), self.terms.fill(named.help))
        return node

    def _node(self, slot: Slot, value: Any, place: Place, key: str) -> Node:
        shape = slot.shape
        if shape.kind == "either":
            fitting = (each for each in shape.inner if value is None or isinstance(value, type(each.blank())))
            shape = next(fitting, Shape("unknown"))
        if shape.kind == "step" and (verb := verb_of(value)):
            return self._step(verb, value, place)
        if shape.kind == "rule" and not isinstance(value, list):
            return self._group(shape, value, place, usual=slot.label.usual)
        if value is None or isinstance(value, type(shape.blank())):
            if shape.kind in SINGLE:
                return self._single(replace(slot, shape=shape), value, place, key)
            if shape.kind == "list":
                return self._list(shape.inner[0], value, place, slot.label)
            if shape.kind == "mapping":
                return self._mapping(shape, value, place, slot.label)
        return Raw(place=place, value=value)

    def _single(self, slot: Slot, value: Any, place: Place, key: str) -> Node:
        kind, default = slot.shape.kind, "" if slot.required or slot.default is None else str(slot.default)
        if kind == "flag":
            return Flag(place=place, value=value, default=slot.default is True)
        if kind == "expression" and words.is_condition(key):
            groups = {name: kept for name, each in self.conditions.items() if (kept := self._in_scope(each, value))}
            return Condition(place=place, value=value, groups=groups, required=slot.required)
        if within := slot.label.within:
            parts = self.entry.get(within)
            own = {id: name_of(id, part) for id, part in parts.items()} if isinstance(parts, dict) else {}
            return Select(place=place, value=value, options=own, placeholder="Pick…")
        named = slot.label.options
        usual = (slot.label.suggests or self.game.schema.suggestions.get(key)) if kind == "expression" else None
        if named or usual or kind in ("choice", "reference"):
            options = (
                named(self.rules)
                if named
                else {id: self.terms.fill(name) for id, name in (usual or {}).items()} or self.options(slot.shape)
            )
            options, needed = self._in_scope(options, value) if usual else options, self._needs_saying(slot)
            empty = f"{options[default]} (as usual)" if default in options else "Pick…" if needed else "—"
            empty = self.terms.fill(slot.label.unset) or empty
            select = Select(place=place, value=value, options=options, free=bool(usual), placeholder=empty)
            select.sections = slot.shape.among if kind == "reference" else ()
            return select
        written = value or ""
        long = key in ("text", "in_words", "ruling", "stakes", "risk") or len(written) > 45 or "\n" in written
        short = (kind in ("number", "expression") or key == "roll") and len(written) < 14
        size = "long" if long else "short" if short else "line"
        if kind not in ("number", "expression"):
            return Text(place=place, value=value, size=size, placeholder=default)
        return Amount(
            place=place, value=value, size=size, placeholder=default, is_price=(key, default) == ("cost", "0")
        )

    def _needs_saying(self, slot: Slot) -> bool:
        return slot.required or (slot.shape.kind == "expression" and str(slot.default) in self.unknown)

    def _step(self, verb: str, value: Any, place: Place) -> Group:
        group = self._group(Shape("rule", model=VERBS[verb]), value, place)
        shape = slots_of(VERBS[verb])[verb].shape
        offer = words.offer_of(verb)
        group.verb, group.title = verb, self.terms.fill(offer.label) if offer else verb
        group.kept = {verb: shape.blank()}
        if shape.kind == "either" and [each.kind for each in shape.inner] == ["reference", "rule"]:
            if isinstance(value[verb], str):
                named = self.rules.get(shape.inner[0].among[0], {}).get(value[verb], {})
                group.switch = "Write it out here instead", named
            else:
                group.switch, group.kept = ("Pick a ready-made one instead", ""), {verb: {}}
        return group

    def _group(self, shape: Shape, value: Any, place: Place, only: Keys = (), usual: Keys = ()) -> Group:
        slots, usual = slots_of(shape.model), usual or getattr(shape.model, "usual", ())
        short = next(iter(slots)) if isinstance(value, str) else ""
        written = {short: value} if short else value or {}
        strays = {key: Slot(Shape("unknown")) for key in written if key not in slots}
        group = Group(place=place, value=value, short=short)
        for key, slot in (slots | strays).items():
            lacking = key in self.game.schema.lacks and key not in written
            if lacking or (only and key not in only):
                continue
            around = self.unknown
            self.unknown = set() if key == "when" else around - names_given(shape.model, written, key)
            child = self.node(slot, written.get(key), (*place, key))
            self.unknown = around
            child.folded = not (only or self._needs_saying(slot) or key in usual or key in written or len(slots) < 3)
            if isinstance(child, Group):
                child.headed = key not in VERBS
            group.children.append(child)
        # What a rule leads to reads best after its own settings.
        group.children.sort(key=lambda child: isinstance(child, Listed | Keyed))
        return group

    def _part(self, shape: Shape, value: Any, place: Place, label: str, only: Keys, usual: Keys = ()) -> Node:
        if not (only and isinstance(value, dict)):
            part = self.node(Slot(shape, required=True, label=Label(usual=usual)), value, place, label=label)
            if isinstance(part, Group) and isinstance(value, dict):
                part.gist = str(value.get("label", ""))  # an option folds down to its button
            return part
        group = self._group(shape, value, place, only)
        ways = [str(way.get("label", "")) for way in value.get("choose", []) if isinstance(way, dict)]
        group.label, group.gist = label, " · ".join(ways) or str(value.get("stakes") or value.get("text") or "")
        return group

    def _list(self, inner: Shape, value: Any, place: Place, own: Label) -> Node:
        parts = value or []
        if all(isinstance(part, str) for part in parts):
            if inner.kind in ("number", "text"):
                size = "line" if inner.kind == "number" else "long"
                return Series(place=place, value=value, size=size, placeholder="One on each line" * (size == "long"))
            if inner.kind in ("choice", "reference") and not any(map(self._in_order, inner.among)):
                options = self.options(inner)
                if len(options) <= MOST_TICKS:
                    strays = {part: part for part in parts if part not in options}
                    return Ticks(place=place, value=value, options={**options, **strays})
        only = own.apart if len(place) == 1 and inner.kind == "rule" else ()
        one = "step" if inner.kind == "step" else self.terms.fill(own.one or "line")
        children, around = [], self.unknown
        for at, part in enumerate(parts):
            children.append(self._part(inner, part, (*place, at), f"{one.capitalize()} {at + 1}", only, own.usual))
            if inner.kind == "step" and (verb := verb_of(part)):
                self.unknown = self.unknown - names_left(VERBS[verb], part)
        self.unknown = around
        menu = self.menu if inner.kind == "step" else {}
        return Listed(place=place, value=value, inner=inner, one=one, apart=bool(only), children=children, menu=menu)

    def _in_order(self, section: str) -> bool:
        slot = slots_of(self.game.schema).get(section)
        return bool(slot and getattr(slot.label, "in_order", False))

    def _mapping(self, shape: Shape, value: Any, place: Place, own: Label) -> Node:
        (keys, inner), parts = shape.inner, value or {}
        options = self.options(keys) if keys.kind in ("choice", "reference") else None
        if own.one_line:
            ids = [*(options or {}), *(id for id in parts if id not in (options or {}))]
            boxes = [self.node(Slot(inner), parts.get(id), (*place, id), label=id) for id in ids]
            return Line(place=place, value=value, children=boxes)
        only = own.apart if len(place) == 1 and inner.kind == "rule" else ()
        children = []
        for id, part in parts.items():
            label = (options or {}).get(id) or name_of(id, part if isinstance(part, dict) else None)
            children.append(self._part(inner, part, (*place, id), label, only))
        left = None if options is None else {id: name for id, name in options.items() if id not in parts}
        one = self.terms.fill(own.one)
        return Keyed(place=place, value=value, inner=inner, one=one, apart=bool(only), children=children, options=left)


def draw(node: Node) -> str:
    """From the inside out, because templates that include one another so deeply would run out of stack."""
    for child in node.children:
        draw(child)
    node.html = render_to_string(f"editor/fields/{node.template}.html", {"node": node})
    return node.html
