"""A plain table in a sheet: a dice range, a name, a text and simple effects for each row."""

import re
from copy import deepcopy

from campaign.editor.sheets import cells
from campaign.editor.sheets.columns import ALWAYS, Row, columns_of, headings_of
from campaign.editor.sheets.proposal import Proposal, Reading, folded, new_id
from campaign.engine.errors import Refused, RuleError
from campaign.engine.expressions.parsing import Expression
from campaign.engine.odds import ways
from campaign.engine.packs.layers import Layer
from campaign.engine.packs.tables import covers
from campaign.spreadsheets.grid import Grid, Record, tidy

EXAMPLE = [
    ("1-3", "Empty cellar", "Someone got here first."),
    ("4-5", "Strongbox", "The lock gives way."),
    ("6", "Glowing crater", "Something glints below."),
]


def _cells_of(row: Row, rules: Layer) -> dict[str, str]:
    effects = {id: column.read(row, rules) for id, column in columns_of(rules).items()}
    return {id: row.get(id, "") for id in ALWAYS} | effects


def template(rules: Layer, id: str) -> list[list[str]]:
    """The table as it stands, or for a new one an example."""
    headings, columns = headings_of(rules), columns_of(rules).values()
    if table := rules.get("tables", {}).get(id):
        return [list(headings.values()), *(list(_cells_of(row, rules).values()) for row in table["rows"])]
    rows = [[*row, *(column.examples[place] for column in columns)] for place, row in enumerate(EXAMPLE)]
    return [list((headings | {"roll": "D6"}).values()), *rows]


def propose(grid: Grid, rules: Layer, id: str, name: str = "", dice: str = "", learner: str = "") -> Proposal:
    """With no `id`, the table is called `name`."""
    proposal, target = Proposal(list(grid.notes)), id or new_id(name)
    before = rules.get("tables", {}).get(target)
    if before and not id:
        proposal.notes.append(f"There is already a table “{before['name']}”, and this would change it.")
    table = deepcopy(before) or {"name": name, "rows": []}
    in_heading = re.search(r"(?i)\b\d?d\d+\b", grid.headings.get("roll", ""))
    if dice := dice or (in_heading[0] if in_heading else ""):
        table["dice"] = _dice(dice)
    elif not before:
        raise Refused("Say which dice the table is rolled with, such as D6, 2D6 or D66.")
    if table.get("dice") != (before or {}).get("dice"):
        proposal.notes.append(f"{table['name']} would be rolled with {table['dice']}.")
    rows = _Rows(rules, table, learner)
    proposal.readings = rows.read(grid.records)
    table["rows"] = [row for row, _ in rows.landed]
    for place, (_, reading) in enumerate(rows.landed):
        if reading:
            reading.place = ("tables", target, "rows", place)
    if table != before:
        proposal.entries["tables", target] = table
    return proposal


def _dice(text: str) -> str:
    try:
        dice = Expression(cells.amount(text))
        if dice.sides and ways(dice):
            return dice.text
    except (ValueError, RuleError) as fault:
        raise Refused(f"The table's dice: {fault}") from None
    raise Refused(f"“{text}” has no dice in it. Write them like D6, 2D6 or D66.")


def _acts(row: Row) -> bool:
    return bool(row.get("do") or row.get("choose"))


def _lowest(roll: str) -> int:
    return int(re.split(r"\D", roll)[0])


class _Rows:
    """The sheet's rows laid over the table's. `landed` is the result, each row with its reading if it has one."""

    def __init__(self, rules: Layer, table: Row, learner: str) -> None:
        self.rules, self.learner, self.headings = rules, learner, headings_of(rules)
        self.columns = columns_of(rules)
        self.old: list[Row] = table["rows"]
        self.results = set(ways(Expression(table["dice"]))) if table.get("dice") else set()
        self.landed: list[tuple[Row, Reading | None]] = []

    def read(self, records: list[Record]) -> list[Reading]:
        readings, rolled = [], []
        for record in records:
            written = record.cells.get("roll") or "-".join(filter(None, map(record.cells.get, ("from", "to"))))
            reading = Reading(record.number, f"{written} {record.cells.get('name', '')}".strip())
            readings.append(reading)
            if record.fault:
                reading.faults.append(record.fault)
            elif len(record.cells) <= 1 and not re.match(r"\d", written):
                reading.title = reading.title or next(iter(record.cells.values()), "")
                reading.verdict, reading.details = "Skipped", ["It looks like a heading or a note."]
            elif not written:
                reading.faults.append("This row has no dice result.")
            else:
                try:
                    rolled.append((self._roll(written), record, reading))
                except ValueError as fault:
                    reading.faults.append(str(fault))
        unclaimed = dict(enumerate(self.old))
        claims = self._claim([(roll, record) for roll, record, _ in rolled], unclaimed)
        taken: dict[int | str, int] = {}
        for roll, record, reading in rolled:
            if clash := next((each for each in self._results_of(roll) if each in taken), None):
                reading.faults.append(f"{clash} is in row {taken[clash]} too.")
            taken |= dict.fromkeys(self._results_of(roll), record.number)
            old = claims.get(record.number)
            row = self._row(old or self._namesake(record), roll, record, reading)
            reading.verdict = reading.verdict if old else "New"
            reading.silences = [] if old or _acts(row) else self._acting_on(roll)
            self.landed.append((row, reading))
        for row in unclaimed.values():
            if any(each in taken for each in self._results_of(row["roll"])) or not self._results_of(row["roll"]):
                why = ["The sheet gives its results to other rows. Its effects go with it."]
                readings.append(Reading(None, f"{row['roll']} {row.get('name', '')}", "Removed", why))
            else:
                self.landed.append((row, None))
        order = {row["roll"]: place for place, row in enumerate(self.old)}
        if all(row["roll"] in order for row, _ in self.landed):
            self.landed.sort(key=lambda pair: order[pair[0]["roll"]])
        else:
            self.landed.sort(key=lambda pair: (pair[0]["roll"].count(" "), _lowest(pair[0]["roll"])))
        return readings

    def _namesake(self, record: Record) -> Row | None:
        """A second row of one name does what the first does."""
        name = folded(record.cells.get("name", ""))
        return next((row for row in self.old if name and folded(row.get("name", "")) == name), None)

    def _acting_on(self, roll: str) -> list[str]:
        """The old rows that did something on any of these results."""
        results = set(self._results_of(roll))
        overlapped = (row for row in self.old if _acts(row) and results & set(self._results_of(row["roll"])))
        return [f"{row['roll']} {row.get('name', '')}".strip() for row in overlapped]

    def _roll(self, written: str) -> str:
        """A multiple may be written 333 or 3,3,3 where the table has that row."""
        multiple = " ".join(re.sub(r"[ ,-]", "", written))
        if any(row["roll"] == multiple for row in self.old) and " " in multiple:
            return multiple
        return cells.span(written, self.results)

    def _results_of(self, roll: str) -> list[int | str]:
        if self.results:
            return [each for each in sorted(self.results) if covers(roll, each)]
        return [roll] if " " in roll else [each for each in range(1000) if covers(roll, each)] or [roll]

    def _claim(self, rolled: list[tuple[str, Record]], unclaimed: dict[int, Row]) -> dict[int, Row]:
        """Which old row each new one continues. Effects follow a name that moves, and stay with a renamed roll."""
        claims: dict[int, Row] = {}
        names = {place: folded(row.get("name", "")) for place, row in unclaimed.items()}
        for by_name, by_roll in ((True, True), (True, False), (False, True)):
            for roll, record in rolled:
                name = folded(record.cells.get("name", ""))
                fitting = (
                    place
                    for place, row in unclaimed.items()
                    if (not by_name or (name and name == names[place])) and (not by_roll or row["roll"] == roll)
                )
                if record.number not in claims and (place := next(fitting, None)) is not None:
                    claims[record.number] = unclaimed.pop(place)
        return claims

    def _row(self, old: Row | None, roll: str, record: Record, reading: Reading) -> Row:
        row = deepcopy(old or {}) | {"roll": roll}
        was = _cells_of(old or {}, self.rules)
        for column, text in record.cells.items():
            if column in ("roll", "from", "to") or text == tidy(was.get(column, "")):
                continue
            try:
                if column not in self.headings:
                    raise ValueError("this game has no such thing. Leave the cell empty.")
                if column in self.columns:
                    self.columns[column].write(row, text, self.rules, self.learner)
                else:
                    row[column] = text
            except ValueError as fault:
                reading.faults.append(f"{self._heading(column)}: {fault}")
        if not row.get("do") and row.get("do") != (old or {}).get("do"):
            del row["do"]
        reading.title = f"{roll} {row.get('name', '')}"
        reading.verdict = "New" if old is None else "Same" if row == old else "Changed"
        for column, now in _cells_of(row, self.rules).items():
            if now != was[column] and (old or column not in ("roll", "name")):
                before = f"{was[column]} → " if was[column] else ""
                reading.details.append(f"{self._heading(column)}: {before}{now or 'none'}")
        plain = sum(len(column.steps(row)) for column in self.columns.values())
        if row != old and (row.get("choose") or len(row.get("do", ())) > plain):
            reading.details.append("It keeps its other effects and choices.")
        return row

    def _heading(self, column: str) -> str:
        return self.headings.get(column, column.capitalize())
