"""A price list in a sheet: items by name or id, with price, rarity and category."""

import re
from copy import deepcopy
from typing import Any

from django import forms

from campaign.editor.sheets import cells
from campaign.editor.sheets.forms import SheetForm
from campaign.editor.sheets.proposal import Catalogue, Proposal, Reading, new_id
from campaign.engine.packs.layers import Layer
from campaign.spreadsheets.grid import Grid, Layout, Record, tidy
from campaign.spreadsheets.workbooks import workbook_of
from rosters.editor.columns import UNITS

Item = dict[str, Any]
LAYOUT = Layout(
    {
        "id": "(item )?id",
        "item": "(item |equipment )?name|items?|equipment|weapons?|armou?r|gear",
        "price": "(new )?(price|cost)s?( in)?( gc| gold| crowns)?|gc|gold( crowns)?",
        "rarity": "rarity|rare|availability|avail",
        "category": "category|type|kind|group|class",
        "text": "text|description|desc|(special )?rules?|effects?|notes?",
    },
    keys=("id", "item"),
    example="Item, Price, Rarity, Category, Text",
    prefers={"price": "new .*", "text": "text|description", "item": ".*name"},
)


def _cells_of(item: Item, rules: Layer) -> dict[str, str]:
    rarity = item.get("rarity", "0")
    return {
        "item": item["name"],
        "price": "+".join(filter(None, [item.get("cost", "0"), item.get("cost_dice")])),
        "rarity": "Common" if rarity == "0" else f"Rare {rarity}",
        "category": rules["categories"].get(item.get("category"), {}).get("name", ""),
        "text": item.get("text", ""),
    }


def template(rules: Layer) -> list[list[str]]:
    rows = [[*_cells_of(item, rules).values(), id] for id, item in rules.get("items", {}).items()]
    return [[*LAYOUT.example.split(", "), "Id"], *sorted(rows, key=lambda row: (row[3], row[0]))]


def propose(grid: Grid, rules: Layer, lists_too: bool = True) -> Proposal:
    """With `lists_too`, an equipment list that charged an item's old price charges its new one."""
    prices = _Prices(rules, Proposal(list(grid.notes)), lists_too)
    for record in grid.records:
        reading = Reading(record.number, record.cells.get("item") or record.cells.get("id", ""))
        prices.proposal.readings.append(reading)
        try:
            prices.read(record, reading)
        except ValueError as fault:
            reading.faults.append(str(fault))
    return prices.proposal


class _Prices:
    def __init__(self, rules: Layer, proposal: Proposal, lists_too: bool) -> None:
        self.rules, self.proposal, self.lists_too = rules, proposal, lists_too
        self.items, self.categories = Catalogue(rules.get("items", {})), Catalogue(rules["categories"])
        self.rows: dict[str, int] = {}

    def read(self, record: Record, reading: Reading) -> None:
        if record.fault:
            raise ValueError(record.fault)
        given = record.cells.get("id") or reading.title
        known = self.items.find(given) if given else None
        if not known and len(record.cells) <= 1 and (given or "price" not in record.cells):
            reading.verdict, reading.details = "Skipped", [f"It has no price.{self.items.hint(given)}"]
            return
        if not given:
            raise ValueError("This row names no item.")
        id, old = known or new_id(given), self.items.entries.get(known or "")
        if id in self.rows:
            raise ValueError(f"Row {self.rows[id]} has this item too. Keep one of them.")
        if not old and (id in self.items.entries or self.items.find(reading.title)):
            raise ValueError("Another item has nearly this name or id. Use its name, or one that differs more.")
        if not old and not {"price", "category"} <= record.cells.keys():
            raise ValueError(
                f"There is no item “{given}”.{self.items.hint(given)} A new item needs a price and a category."
            )
        self.rows[id], reading.place = record.number, ("items", id)
        item = self._item(old, record, reading)
        was = _cells_of(old, self.rules) if old else {}
        reading.title, reading.verdict = item["name"], "Same" if item == old else "Changed" if old else "New"
        for column, now in _cells_of(item, self.rules).items():
            if now != was.get(column, "") and (old or column != "item"):
                before = f"{was[column]} → " if was.get(column) else ""
                reading.details.append(f"{column.capitalize()}: {before}{now}")
        if item != old:
            self.proposal.entries["items", id] = item
        if not old and (hint := self.items.hint(reading.title)):
            reading.details.append(f"There is a similar item.{hint}")
        if old and old.get("cost", "0") != item.get("cost", "0"):
            reading.details += self._relist(id, old.get("cost", "0"), item["cost"])
            if item.get("terms"):
                reading.details.append("Its special terms for some buyers stay as they are.")

    def _item(self, old: Item | None, record: Record, reading: Reading) -> Item:
        item = deepcopy(old) or {"name": reading.title}
        was = _cells_of(item, self.rules)
        for column, text in record.cells.items():
            if column == "id" or text == tidy(was[column]):
                continue
            if column == "price":
                cost, dice = price(text)
                _put(item, "cost", str(cost), "0")
                _put(item, "cost_dice", dice, "")
                if not dice:
                    item.pop("cost_dice", None)
            elif column == "rarity":
                _put(item, "rarity", str(rarity_in(text)), "0")
            elif column == "category":
                item["category"] = self._category(text)
            elif column == "text":
                item["text"] = text
            elif "id" in record.cells and self.items.find(text) != self.items.find(record.cells["id"]):
                item["name"] = text
        return item

    def _category(self, text: str) -> str:
        if not (id := self.categories.find(text) or self.categories.find(f"{text}s")):
            names = ", ".join(category["name"] for category in self.categories.entries.values())
            raise ValueError(f"“{text}” is not a category. They are: {names}.")
        return id

    def _relist(self, id: str, old: str, new: str) -> list[str]:
        followed = others = 0
        for list_id, listed in self.rules.get("equipment_lists", {}).items():
            if (listing := listed.get(id)) is None:
                continue
            if not self.lists_too or (listing["cost"] if isinstance(listing, dict) else listing) != old:
                others += 1
                continue
            followed += 1
            changed = self.proposal.entries.setdefault(("equipment_lists", list_id), dict(listed))
            changed[id] = listing | {"cost": new} if isinstance(listing, dict) else new
        counts = {"Equipment lists that follow": followed, "Equipment lists that keep their own price": others}
        return [f"{words}: {count}" for words, count in counts.items() if count]


def _put(item: Item, key: str, value: str, usual: str) -> None:
    """A value that goes without saying is not written, so that it makes no difference in the draft."""
    if value != item.get(key, usual):
        item[key] = value


def price(text: str) -> tuple[int, str]:
    """The fixed part, and the dice if it has any."""
    parts = cells.amount(text, UNITS).split("+")
    dice = [part for part in parts if not part.isdigit()]
    if not all(re.fullmatch(r"\d*D\d+(x\d+)?", part) for part in dice):
        raise ValueError(f"“{text}” is not a price. Write one such as 25 or 25+2D6.")
    return sum(int(part) for part in parts if part.isdigit()), "+".join(dice)


def rarity_in(text: str) -> int:
    """0 is common."""
    plain = cells.plain_text(text)
    if plain in ("common", "c"):
        return 0
    if not (match := re.fullmatch(r"(?:rare|rarity|r)? ?\(?(\d\d?)\+?\)?", plain)):
        raise ValueError(f"“{text}” is not a rarity. Write Common, or a number such as Rare 8.")
    return int(match[1])


class PriceSheet(SheetForm):
    layout = LAYOUT

    lists_too = forms.BooleanField(
        label="Also change equipment lists that charged the old price", required=False, initial=True
    )

    def propose(self, grid: Grid, rules: Layer) -> Proposal:
        return propose(grid, rules, self.cleaned_data["lists_too"])

    def template(self) -> tuple[str, bytes]:
        return "prices", workbook_of(template(self.bench.rules), [30, 12, 10, 18, 60, 24])
