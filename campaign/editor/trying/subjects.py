"""What a rule can be tried on. The editor knows no game, so each game has its own subjects."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from campaign.engine.questions import Oracle
from campaign.engine.scene import Scene
from campaign.engine.story import Line


class Copy(ABC):
    """A subject in memory, for one trial."""

    @abstractmethod
    def runs(self, oracle: Oracle) -> Iterator[Scene]:
        """Play each run that is due, and yield it. The caller stops at one that has not ended."""

    @abstractmethod
    def measures(self) -> dict[str, int]:
        """How far each thing worth charting has moved, by its name."""

    @abstractmethod
    def laid(self) -> list[Line]:
        """The lasting effects that it has gained."""

    @abstractmethod
    def changes(self) -> list[Line]:
        """All that differs from the original, in words."""


class Subject(ABC):
    """`members` names, by id, those whom a table may be about. The first is the usual one."""

    name: str
    standing: str
    members: dict[str, str]

    @abstractmethod
    def copy(self, table: str, row: str, member: str) -> Copy:
        """With no `row`, the table is rolled on."""


@dataclass(frozen=True)
class Candidate:
    """A subject as it is listed. Only the one that is picked is loaded."""

    key: str
    label: str
    group: str
    load: Callable[[], Subject]
