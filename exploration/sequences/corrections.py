"""An organiser's corrections that may need dice: running any table on a warband, and giving it an item."""

import re
from typing import Any

from django import forms

from campaign.engine.errors import Refused
from campaign.engine.story import note
from campaign.leagues.acting import Operation
from exploration.models import Sequence
from exploration.sequences import running
from exploration.sequences.playing import NO_BATTLE, Agenda, agenda_of, task
from rosters.forms.corrections import Correction, GiveItem, holders, one_of
from rosters.models import Warband
from rosters.operations.correcting import give_item
from rosters.rules.state import Roster
from rosters.schema.sections import WarbandRules
from rosters.store import OpenRoster, load_sheet


def run_table(
    operation: Operation, warband: Warband, table_id: str, result: str, warrior: str, reason: str
) -> Sequence:
    """Roll on a table, or take the row `result`. It becomes an errand, which the player or an organiser answers."""
    operation.require_organiser()
    opened = OpenRoster(operation, warband.uuid)
    roster, rules = opened.sheet.roster, opened.sheet.rules
    table = rules.tables.get(table_id)
    if table is None or not (any(row.roll == result for row in table.rows) if result else table.dice):
        raise Refused("That table has no such result, or no dice to roll.")
    if roster.status != "active" or not any(each.id == warrior for each in roster.living):
        raise Refused(
            rules.terms.fill("A table can be run only on a mustered $warband, and on $a_warrior who is with it.")
        )
    make_able(roster)
    opened.save()
    operation.ledger.log(
        "correction",
        f"An organiser runs a table on {roster.name}: {table.name}",
        about=[warband.uuid],
        lines=[note(f"Reason: {reason}")],
        flagged=True,
    )
    agenda = table_agenda(rules, table_id, result, warrior)
    return running.start(operation, warband, Sequence.Kind.ERRAND, agenda, battle=last_battle(warband))


def give_and_play(operation: Operation, warband: Warband, type_id: str, holder_id: str, reason: str) -> None:
    """What the item does when it is gained, such as a map's roll for its worth, becomes an errand."""
    item = give_item(operation, warband, type_id, holder_id, reason)
    sheet = load_sheet(operation.campaign, warband)
    steps = [step.written() for step in sheet.rule_of(item).when.get("gained", ())]
    if not steps or sheet.roster.status != "active":
        return
    values = {kind: {"kind": kind, "id": id} for kind, id in (("item", item.id), ("warrior", item.holder)) if id}
    # The gift may be undone before anyone answers.
    written = {"title": "{warband.name} are given an item", "do": [{"if": "item", "then": steps}]}
    agenda = [task("", "by-hand", values) | {"written": written}]
    running.start(operation, warband, Sequence.Kind.ERRAND, agenda, battle=last_battle(warband))


def make_able(roster: Roster) -> None:
    """Before a warband's first battle, everyone counts as having come through one."""
    if not any(each.marks.get("fought") for each in roster.living):
        for each in roster.living:
            each.marks["able"] = each.count


def last_battle(warband: Warband) -> dict[str, Any]:
    last = warband.sequences.filter(kind=Sequence.Kind.POST_BATTLE).order_by("pk").last()
    return last.battle if last else NO_BATTLE


def table_agenda(rules: WarbandRules, table_id: str, result: str, warrior: str) -> Agenda:
    """The table, or its row `result`, and then the loose ends that it may leave."""
    lowest = re.fullmatch(r"(\d+)(?:\s*[-–+].*)?", result)
    values = {
        "warrior": {"kind": "warrior", "id": warrior},
        "multiple": int(lowest[1]) if lowest else result,
        "table": rules.tables[table_id].name,
        "table_id": table_id,
    }
    step = {"look_up": table_id, "at": "multiple"} if result else {"table": table_id}
    preamble = [{"run": "by-hand"}] if "by-hand" in rules.procedures else []
    first = task("", "by-hand", values) | {"written": {"title": "{warband.name}, {table}", "do": [*preamble, step]}}
    return [first, *agenda_of(rules, "by-hand")]


class RunTable(Correction):
    prefix, title, button = "table", "Run a table", "Run it"

    def ask(self) -> dict[str, forms.Field]:
        tables: list[Any] = []
        for id, table in self.sheet.rules.tables.items():
            rows = [(f"{id}|{row.roll}", f"{row.roll} {row.name}") for row in table.rows if row.name]
            if choices := [(f"{id}|", f"Roll {table.dice}")] * bool(table.dice) + rows:
                tables.append((table.name, choices))
        return {
            "result": one_of("Table and result", tables),
            "warrior": one_of("On whom, if it concerns one $warrior", list(holders(self.sheet, ""))[1:]),
        }

    def apply(self, operation: Operation, warband: Warband) -> None:
        data = self.cleaned_data
        table, _, result = data["result"].rpartition("|")
        run_table(operation, warband, table, result, data["warrior"], data["reason"])


class GiveAndPlay(GiveItem):
    def apply(self, operation: Operation, warband: Warband) -> None:
        data = self.cleaned_data
        give_and_play(operation, warband, data["item"], data["holder"], data["reason"])
