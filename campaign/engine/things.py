from typing import Any


class Thing:
    """Something that a rule can ask about, pick or change, such as a warrior."""

    kind = ""

    @property
    def id(self) -> str:
        raise NotImplementedError

    @property
    def label(self) -> str:
        raise NotImplementedError

    @property
    def detail(self) -> str:
        """What helps when picking it."""
        return ""

    def fact(self, name: str) -> Any:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Thing) and (self.kind, self.id) == (other.kind, other.id)

    def __hash__(self) -> int:
        return hash(self.id)

    def __str__(self) -> str:
        return self.label
