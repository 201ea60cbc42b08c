"""What the games' demos and simulated seasons have in common."""

from collections.abc import Sequence
from dataclasses import dataclass

DEMO_USERS = ["admin", "organiser", *(f"player{number}" for number in range(1, 9)), "outsider"]


class SeasonFault(Exception):
    """Something that went wrong in a simulated season."""


@dataclass(frozen=True)
class Trial:
    """What `simulate` was asked for. `pack` is the id of a stored pack; no `types` means all."""

    pack: str
    rounds: int
    seed: int
    types: Sequence[str] = ()
