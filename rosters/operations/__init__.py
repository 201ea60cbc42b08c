"""Everything that a player does to a roster without dice. Each operation checks control and logs one entry."""

from rosters.operations.copying import copy_warband
from rosters.operations.equipping import buy_for, move_item, return_item
from rosters.operations.founding import found_warband, muster, retire
from rosters.operations.hiring import dismiss, enlarge_group, hire
from rosters.operations.naming import describe_warband, describe_warrior

__all__ = [
    "buy_for",
    "copy_warband",
    "describe_warband",
    "describe_warrior",
    "dismiss",
    "enlarge_group",
    "found_warband",
    "hire",
    "move_item",
    "muster",
    "retire",
    "return_item",
]
