"""The prices of a category or of an equipment list, as cells that can be changed together."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from campaign.engine.packs.labels import name_of, plain
from campaign.engine.packs.layers import Layer

Place = Sequence[str | int]


@dataclass
class Cell:
    """One box. Equipment lists that charge the same for an item share one, so it has several `places`."""

    label: str
    places: list[Place]
    kind: str = "price"
    typed: str = ""
    standard: str = ""
    fault: str = ""

    @property
    def name(self) -> str:
        return "/".join(map(str, self.places[0]))


@dataclass
class Line:
    id: str
    name: str
    cells: list[Cell]
    url: str = ""


@dataclass
class Grid:
    name: str
    is_category: bool
    lines: list[Line] = field(default_factory=list)

    @property
    def cells(self) -> list[Cell]:
        return [cell for line in self.lines for cell in line.cells]


def amount_at(rules: Layer, place: Place) -> str:
    """Empty if what it belongs to is not there."""
    value: Any = rules
    try:
        for key in place[:-1]:
            value = value[key]
        value = value.get(place[-1], "0")
    except (LookupError, TypeError, AttributeError):
        return ""
    return str(value.get("cost", "0") if isinstance(value, dict) else value)


def set_amount(rules: Layer, place: Place, amount: str) -> None:
    holder: Any = rules
    for key in place[:-1]:
        holder = holder[key]
    if isinstance(holder.get(place[-1]), dict):
        holder[place[-1]]["cost"] = amount
    else:
        holder[place[-1]] = amount


def _on_sale(item: Layer) -> bool:
    return item.get("for_sale") not in ("false", "no")


def _item_cells(rules: Layer, id: str) -> list[Cell]:
    item = rules["items"][id]
    dice = f", plus {item['cost_dice']}" if "cost_dice" in item else ""
    where = "Trading post" if _on_sale(item) else "Worth (not on sale)"
    cells = [Cell(f"{where}{dice}", [("items", id, "cost")]), Cell("Rarity", [("items", id, "rarity")], "rarity")]
    by_price: dict[str, list[Place]] = {}
    for name, listed in rules.get("equipment_lists", {}).items():
        if id in listed:
            place = ("equipment_lists", name, id)
            by_price.setdefault(amount_at(rules, place), []).append(place)
    for places in sorted(by_price.values(), key=len, reverse=True):
        label = f"On {len(places)} lists" if len(places) > 1 else f"{plain(places[0][1])} list"
        cells.append(Cell(label, places, "listed"))
    for at, terms in enumerate(item.get("terms", [])):
        if "cost" in terms:
            buyers = rules.get("tags", {}).get(str(terms.get("if")).removeprefix("warband."), "some buyers")
            cells.append(Cell(f"For {buyers}", [("items", id, "terms", at, "cost")]))
    return cells


def category_grid(rules: Layer, category: str) -> Grid:
    items = {id: item for id, item in rules["items"].items() if item.get("category") == category}
    on_sale_first = sorted(items, key=lambda id: not _on_sale(items[id]))
    lines = [Line(id, name_of(id, items[id]), _item_cells(rules, id)) for id in on_sale_first]
    return Grid(name_of(category, rules["categories"][category]), True, lines)


def list_grid(rules: Layer, name: str) -> Grid:
    lines = [
        Line(id, name_of(id, rules["items"].get(id)), [Cell("Price", [("equipment_lists", name, id)])])
        for id in rules["equipment_lists"][name]
    ]
    return Grid(f"{plain(name)} list", False, lines)


def by_percent(price: int, percent: Fraction) -> int:
    """Rounded up, so that nothing becomes free by accident."""
    return math.ceil(price * (100 + percent) / 100)
