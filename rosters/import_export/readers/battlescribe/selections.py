"""A roster as a tree of selections, whichever container it came in."""

import re
from dataclasses import dataclass, field

from campaign.engine.errors import Refused
from campaign.engine.expressions.values import LARGEST_NUMBER

DEEPEST, MOST_SELECTIONS = 12, 5000
TOO_DEEP = f"That roster nests its selections more than {DEEPEST} deep, which no warband does."
TOO_MANY = f"A roster has at most {MOST_SELECTIONS:,} selections."


@dataclass
class Selection:
    """`number` and `cost` are totals. `heading` is where it stands in the catalogue, if the file says."""

    name: str
    number: int = 1
    type: str = ""
    category: str = ""
    heading: str = ""
    custom_name: str = ""
    notes: str = ""
    cost: int | None = None
    profile: dict[str, str] = field(default_factory=dict)
    children: list["Selection"] = field(default_factory=list)


@dataclass
class Force:
    name: str
    catalogue: str = ""
    selections: list[Selection] = field(default_factory=list)


@dataclass
class ArmyList:
    """`total` is the price of everything, and `limit` the most that it was allowed to be."""

    format: str
    name: str = ""
    notes: str = ""
    total: int | None = None
    limit: int | None = None
    rating: int | None = None
    forces: list[Force] = field(default_factory=list)


def amount(written: str, what: str) -> int:
    """The apps write 35 as `35.0`. A discount is a negative cost."""
    found = re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]{1,20})?", written.strip())
    if not found or abs(number := round(float(found[0]))) > LARGEST_NUMBER:
        raise Refused(f"{what[:60]}: “{written[:60]}” is not a number up to {LARGEST_NUMBER:,}.")
    return number


def is_rating(cost_name: str) -> bool:
    return "rating" in cost_name.casefold()
