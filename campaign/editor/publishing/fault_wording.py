"""A pack's faults for someone who has only used the forms: by the names that those show, and not by path."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from campaign.editor.contents import words_for
from campaign.editor.forms.shapes import slots_along
from campaign.editor.forms.vocabulary import label_of
from campaign.editor.publishing.versions import Proposal
from campaign.engine.errors import PackError, PackFault
from campaign.engine.packs.labels import plain
from campaign.engine.packs.layers import Layer, Path, merge_layers
from campaign.engine.packs.loading import MISSING
from campaign.engine.packs.terms import terms_of
from campaign.engine.packs.walking import at
from campaign.engine.prose.expressions import capital
from campaign.games import game_of
from campaign.packs.store import layers_of

MOST_SHOWN = 30


@dataclass
class AtFault:
    """An entry, what is wrong with it, and the first line of the draft that is at fault, if that is known."""

    title: str
    line: int
    path: Path = ()
    problems: list[str] = field(default_factory=list)


class FaultWording:
    """For edits laid on these stacks. Where several settings have an entry, the first names it."""

    def __init__(self, stacks: Sequence[Sequence[Layer]], edits: Layer) -> None:
        self.beneath = [merge_layers(stack) for stack in stacks]
        self.edited = [merge_layers([*stack, edits]) for stack in stacks]

    def title(self, path: Path) -> str:
        """Such as: the skill “Acrobat”."""
        words = words_for(str(path[0]), self.beneath[0])
        if len(path) == 1:
            return words.text
        entry = at(self._rules_with(path), path[:2])
        return f"the {words.one} “{_name(entry) or plain(path[1])}”"

    def entries(self, faults: Sequence[PackFault], once_sound: bool = True) -> list[AtFault]:
        """If the edits were `once_sound`, what they lack is what the packs beneath used to give."""
        found: dict[Path, AtFault] = {}
        for fault in faults[:MOST_SHOWN]:
            title = capital(self.title(fault.path)) if fault.path else "The draft"
            entry = found.setdefault(fault.path[:2], AtFault(title, fault.line, fault.path[:2]))
            if (problem := self._problem(fault, once_sound)) not in entry.problems:
                entry.problems.append(problem)
        return list(found.values())

    def _problem(self, fault: PackFault, once_sound: bool) -> str:
        holder = fault.path[:-1]
        if once_sound and fault.message == MISSING and all(at(rules, holder) is None for rules in self.beneath):
            return f"You changed {', '.join(self._trail(holder)) or 'it'}, but the newer rules no longer have it."
        trail = ", ".join(self._trail(fault.path))
        said = capital(f"{trail}: {fault.message}" if trail else fault.message)
        return said if said.endswith((".", "?")) else f"{said}."

    def _rules_with(self, path: Path) -> Layer:
        return next((rules for rules in self.edited if at(rules, path[:2]) is not None), self.edited[0])

    def _trail(self, path: Path) -> Iterator[str]:
        """The way from an entry to a part of it. A list goes unnamed, as each of its parts says what it is."""
        rules = self._rules_with(path)
        slots, terms = list(slots_along(game_of(self.beneath[0]).schema, rules, path)), terms_of(self.beneath[0])
        for end, key in enumerate(path[2:], 3):
            part, holder = at(rules, path[:end]), str(path[end - 2])
            one = terms.fill(slots[end - 2].label.one) or ("step" if isinstance(part, dict) else "number")
            if name := _name(part):
                yield f"“{name}”"
            elif isinstance(key, int):
                yield f"{one} {(holder in ('rows', 'results') and at(part, ('roll',))) or key + 1}"
            elif end == len(path) or not isinstance(path[end], int):
                yield terms.fill(label_of(key, slots[end - 1]).text)


def wording_of(proposal: Proposal) -> FaultWording:
    stacks = [layers_of(stack) for stack in proposal.beneath.values()]
    try:
        return FaultWording(stacks, proposal.layer)
    except PackError:  # it cannot even be read, so its faults have lines and no paths
        return FaultWording(stacks, {})


def _name(part: Any) -> str:
    name = next((part[key] for key in ("name", "about", "label") if key in part), "") if isinstance(part, dict) else ""
    return name if isinstance(name, str) else ""
