"""An entry being edited. It travels in the form, so that nothing is stored until it is saved."""

from dataclasses import dataclass, field
from typing import Any, Self

from django.core import signing
from django.core.exceptions import BadRequest
from django.http import QueryDict

from campaign.editor.forms.building import Builder
from campaign.editor.forms.fields import Node, Place, Sent, Text
from campaign.editor.forms.groups import Collection, Group
from campaign.editor.forms.shapes import Shape, Slot
from campaign.engine.packs.layers import Layer, differences

PLAINER = {
    "this is missing": "Fill this in.",
    "Input should be greater than or equal to 0": "This cannot be less than 0.",
}


@dataclass
class Paper:
    """`opened` is the entry as it was when the form was opened. `focus` is the one part of it on the page, if any."""

    shape: Shape
    rules: Layer
    address: str
    opened: Any
    working: Any
    focus: Place = ()
    spot: Place | None = None
    faults: list[tuple[Place, str]] = field(default_factory=list)
    unknown: frozenset[str] = frozenset()

    @property
    def sealed(self) -> str:
        return signing.dumps([self.opened, self.working, self.focus], salt=self.address, compress=True)

    @classmethod
    def returned(cls, shape: Shape, rules: Layer, address: str, data: QueryDict) -> Self:
        """With all that was typed, and with what the button that was pressed does."""
        try:
            opened, working, focus = signing.loads(str(data.get("paper", "")), salt=address)
        except signing.BadSignature:
            raise BadRequest("That form was incomplete. Reload the page and try again.") from None
        paper, sent = cls(shape, rules, address, opened, working, tuple(focus)), Sent(data)
        read = paper._root().read(sent)
        if paper.focus:
            working[focus[0]][focus[1]] = read or {}
        else:
            paper.working = shape.blank() if read is None else read
        paper.spot, paper.faults = sent.spot, sent.complaints
        if data.get("act") == "close":
            paper.spot, paper.focus = paper.focus, ()
        elif sent.focus:
            paper.spot, paper.focus = None, sent.focus
        return paper

    @property
    def part(self) -> Any:
        return self.working[self.focus[0]][self.focus[1]] if self.focus else self.working

    @property
    def unsaved(self) -> bool:
        return bool(differences({"": self.opened}, {"": self.working}))

    def _root(self) -> Node:
        shape = self.shape.at(self.focus[0]).at(self.focus[1]) if self.focus else self.shape
        root = Builder(self.rules, self.working, self.unknown).node(Slot(shape), self.part, self.focus)
        root.label = root.help = ""
        return root

    def turn_to_fault(self) -> None:
        """Show the page that the first fault is on."""
        place = self.faults[0][0]
        self.focus, self.spot = (), None
        near = self._root().find(place[:2])
        holder = self._root().find(place[:1])
        on_the_list = len(place) < 3 or any(child.place == place[:3] for child in near.children)
        if isinstance(holder, Collection) and holder.apart and isinstance(near, Group) and not on_the_list:
            self.focus = near.place

    def form(self) -> Node:
        """The fields, with each fault beside its own."""
        root = self._root()
        for place, message in self.faults:
            if place[: len(self.focus)] != self.focus:
                root.faults.append(f"Elsewhere in this entry: {message}")
                continue
            node = root.find(place)
            empty = isinstance(node, Text) and not node.value
            plainer = next((said for start, said in PLAINER.items() if message.startswith(start)), message)
            if node.place != place and message == "this is missing" and not empty:
                plainer = f"“{place[-1]}” is missing."
            node.faults.append("Fill this in." if empty else plainer[:1].upper() + plainer[1:])
        if self.spot is not None:
            root.find(self.spot).spot = True
        return root
