"""The effects that a table pasted from a spreadsheet can give its rows."""

import re

from campaign.editor.sheets import cells
from campaign.editor.sheets.columns import Column, Row
from campaign.editor.sheets.proposal import Catalogue
from campaign.engine.packs.layers import Layer
from campaign.engine.packs.terms import terms_of

UNITS = r"(?:gold )?(?:crowns?|coins?|pieces?)|gcs?|gp|gold|xp|exp|experience|points?|pts|shards?|wyrdstone|treasures?"


def _plain_steps(row: Row, verbs: set[str], keys: set[str]) -> list[Row]:
    return [step for step in row.get("do", ()) if step.keys() & verbs and step.keys() <= verbs | keys]


class Amount(Column):
    """A resource that has a verb of its own name."""

    help = "10, -5, 2D6 or D6 x 10. A 0 takes the effect away."
    keys = {"for"}

    def __init__(self, id: str, pattern: str, examples: tuple[str, str, str]) -> None:
        self.id, self.pattern, self.examples, self.verbs = id, pattern, examples, {id}

    def heading(self, rules: Layer) -> str:
        return str(rules.get("resources", {}).get(self.id, ""))

    def steps(self, row: Row) -> list[Row]:
        return _plain_steps(row, self.verbs, self.keys)

    def read(self, row: Row, rules: Layer) -> str:
        return next((step[verb] for step in self.steps(row) for verb in self.verbs & step.keys()), "")

    def new_step(self, taker: str) -> Row:
        return {self.id: ""}

    def write(self, row: Row, text: str, rules: Layer, taker: str) -> None:
        amount, step = cells.amount(text, UNITS), next(iter(self.steps(row)), None)
        if amount == "0":
            if step:
                row["do"].remove(step)
            return
        if step is None:
            row.setdefault("do", []).append(step := self.new_step(taker))
        if "share_experience" in step and amount.startswith("-"):
            raise ValueError("a loss cannot be shared out. Change “Experience goes to”.")
        step[max(self.verbs & step.keys())] = amount


class Experience(Amount):
    keys = {"to", "among"}
    takers = {
        "shared": "The $heroes, shared out by the player",
        "leader": "The leader",
        "warrior": "The $warrior whom the table is rolled for",
    }

    def __init__(self) -> None:
        super().__init__("experience", "experience( points)?|xp|exp", ("", "", "1"))
        self.verbs.add("share_experience")

    def heading(self, rules: Layer) -> str:
        return terms_of(rules).experience

    def new_step(self, taker: str) -> Row:
        if taker in ("", "shared"):
            return {"share_experience": ""}
        return {"experience": ""} | ({"to": "leader"} if taker == "leader" else {})


class Items(Column):
    id, pattern = "item", "items?|equipment|gear"
    help = "Names, with a semicolon between them. A number or dice may go in front."

    def heading(self, rules: Layer) -> str:
        return "item" if rules.get("items") else ""

    def steps(self, row: Row) -> list[Row]:
        return _plain_steps(row, {"item"}, {"count"})

    def read(self, row: Row, rules: Layer) -> str:
        return "; ".join(
            (f"{step['count']} x " if "count" in step else "") + rules["items"][step["item"]]["name"]
            for step in self.steps(row)
        )

    def write(self, row: Row, text: str, rules: Layer, taker: str) -> None:
        items, steps = Catalogue(rules["items"]), []
        if text.casefold() not in ("0", "none", "nothing"):
            for part in filter(None, map(str.strip, text.split(";"))):
                steps += [_item(items, each) for each in ([part] if items.find(part) else re.split(", ?", part))]
        replaced = self.steps(row)
        place = row["do"].index(replaced[0]) if replaced else len(row.get("do", ()))
        kept = [step for step in row.get("do", ()) if step not in replaced]
        row["do"] = kept[:place] + steps + kept[place:]


def _item(items: Catalogue, text: str) -> Row:
    name, count = text, "1"
    if not items.find(text):
        number = r"(?P<count>\d*[dD]\d+(?:\+\d+)?|\d+)"
        counted = re.fullmatch(rf"{number} ?[x×]? (?P<name>.+)", text)
        if counted := counted or re.fullmatch(rf"(?P<name>.+) [x×] ?{number}", text):
            name, count = counted["name"], cells.amount(counted["count"])
    if not (id := items.find(name)):
        raise ValueError(f"there is no item “{name}”.{items.hint(name)}")
    return {"item": id} | ({"count": count} if count != "1" else {})


COLUMNS = (
    Amount("gold", "gold( crowns)?|gcs?|crowns|money", ("", "D6x10", "")),
    Amount("treasure", "treasures?|wyrdstones?( shards)?|shards?|valuables", ("", "", "D3")),
    Experience(),
    Items(),
)
