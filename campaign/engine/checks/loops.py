"""Procedures and tables that come back to themselves whatever is rolled or chosen."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from campaign.engine.checks.ranges import totals_of
from campaign.engine.errors import PackFault
from campaign.engine.expressions.parsing import Expression
from campaign.engine.packs.schema import Pack
from campaign.engine.packs.steps import Step
from campaign.engine.packs.tables import Row, Way, row_at
from campaign.engine.packs.walking import Written
from campaign.engine.verbs.choices import Choose
from campaign.engine.verbs.flow import Errand, If, Next, Repeat, Run
from campaign.engine.verbs.rolls import LookUp, RollDice, RollOnTable, RollUnder

Entry = tuple[str, str]


def faults(pack: Pack, parts: Sequence[Written]) -> Iterator[PackFault]:
    leads_to = _Endings(pack).endless()
    visited: set[Entry] = set()
    for entry in leads_to:
        trail = []
        while entry not in visited:
            visited.add(entry)
            trail.append(entry)
            entry = leads_to[entry]
        loop = trail[trail.index(entry) :] if entry in trail else []
        for place, member in enumerate(loop):
            way = " → ".join(id for _, id in [*loop[place:], *loop[: place + 1]][:12])
            yield PackFault(f"this never ends, as it always comes back to itself: {way}", member)


def _always(condition: Expression | None) -> bool:
    return condition is None or condition.text in ("true", "yes") or bool(condition.constant)


class _Endings:
    """Starts from nothing being able to end, and frees each entry that has one way out."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.stuck: dict[Entry, list[Entry]] = {("procedures", id): [] for id in pack.procedures}
        self.stuck |= {("tables", id): [] for id in pack.tables}
        self.met: list[Entry] = []

    def endless(self) -> dict[Entry, Entry]:
        """Each that cannot end, with one such that it leads to."""
        waiting: dict[Entry, set[Entry]] = defaultdict(set)
        due = dict.fromkeys(self.stuck)
        while due:
            entry, self.met = due.popitem()[0], []
            if self._entry(*entry):
                del self.stuck[entry]
                due |= dict.fromkeys(other for other in waiting.pop(entry, ()) if other in self.stuck)
            else:
                self.stuck[entry] = self.met
                for other in self.met:
                    waiting[other].add(entry)
        return {entry: met[0] for entry, met in self.stuck.items()}

    def _entry(self, section: str, id: str) -> bool:
        if section == "procedures":
            return self._steps(self.pack.procedures[id].do)
        rows = self.pack.tables[id].rows
        return not any(_always(row.only_if) for row in rows) or any(map(self._row, rows))

    def _ends(self, entry: Entry) -> bool:
        if entry in self.stuck:
            self.met.append(entry)
        return entry not in self.stuck

    def _steps(self, steps: Sequence[Step]) -> bool:
        return all(self._step(step) for step in steps if _always(step.only_if))

    def _row(self, row: Row) -> bool:
        return self._steps(row.do) and self._ways(row.choose)

    def _ways(self, ways: Sequence[Way]) -> bool:
        forced = any(_always(way.only_if) and not way.hide_if for way in ways)
        return not forced or any(self._steps(way.do) for way in ways)

    def _step(self, step: Step) -> bool:
        match step:
            case Run(run=id) | Next(next=id) | Errand(errand=id):
                return self._ends(("procedures", id))
            case RollOnTable():
                return self._ends(("tables", step.table))
            case LookUp() if step.look_up in self.pack.tables and step.at.constant is not None:
                rows = self.pack.tables[step.look_up].rows
                return not row_at(rows, step.at.constant) or self._ends(("tables", step.look_up))
            case If():
                return self._steps(step.then) or (not _always(step.if_) and self._steps(step.else_))
            case Choose():
                return self._ways(step.choose)
            case RollUnder():
                return self._steps(step.passed) or self._steps(step.failed)
            case RollDice() if not any(map(self._row, step.results)):
                totals = totals_of(step)
                return not totals or not all(row_at(step.results, total) for total in totals)
            case Repeat() if (step.repeat.constant or 0) > 0 and _always(step.while_):
                return self._steps(step.do)
        return True
