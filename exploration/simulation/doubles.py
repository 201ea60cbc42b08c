"""Warbands that were really played, as patterns for others that have the same roster and relive the same evenings."""

import json
import re
from collections.abc import Iterator
from copy import copy
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any
from uuid import UUID, uuid4

from campaign.engine.changes import Change, Record, Records, compare, difference
from campaign.leagues.models import Campaign, Entrant, Member
from campaign.ledger.hashing import canonical
from campaign.ledger.models import Entry
from exploration.battles.tallies import line_up
from exploration.models import Run, Sequence
from exploration.simulation.bulk import BATTLE, Draft, draft, record_of
from rosters.models import Warband
from rosters.store import TABLES, load_sheet

UUIDS = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
# What a warband does after its post-battle, before the league logs anything more of it.
TRADING = ("hire", "purchase", "move", "veterans", "buy", "sell-item")


@dataclass(frozen=True)
class Evening:
    """A post-battle and the trading after it. `entries` leave the roster as they found it, so they can be repeated."""

    sequence: Sequence
    runs: list[Run]
    entries: list[tuple[int, Draft]]


class Pattern:
    def __init__(self, campaign: Campaign, warband: Warband) -> None:
        self.warband, self.id = warband, str(warband.uuid)
        self.line_up = [asdict(fighter) for fighter in line_up(load_sheet(campaign, warband))]
        self.records: dict[tuple[str, str], Record] = {("entrant", self.id): record_of(warband.entrant)}
        for kind, table in TABLES.items():
            rows = table.records(**{"pk" if table is Warband else "warband": warband.pk})
            self.records |= {(kind, id): record for id, record in rows.items()}
        entries = list(Entry.objects.filter(chain_id=campaign.pk, mentions__subject=self.id).order_by("number"))
        played = warband.sequences.filter(kind=Sequence.Kind.POST_BATTLE, finished__isnull=False, side__isnull=False)
        self.evenings = [self._evening(sequence, entries) for sequence in played.order_by("pk")]

    def _evening(self, sequence: Sequence, entries: list[Entry]) -> Evening:
        assert sequence.side
        runs = list(sequence.runs.order_by("position"))
        numbers = {number for run in runs for number in run.entries}
        chosen = [entry for entry in entries if entry.number in numbers]
        for entry in (entry for entry in entries if entry.number > max(numbers)):
            if entry.kind == "battle":
                break
            if entry.kind in TRADING:
                chosen.append(entry)
        state, drafts, battle = dict(self.records), [], str(sequence.side.battle.uuid)
        for entry in chosen:
            changes = list(self._made_again(entry, state))
            if entry is chosen[-1]:
                changes += difference(state, self.records)
            about = [BATTLE if id == battle else id for id in entry.content["about"]]
            told = {name: entry.content[name] for name in ("lines", "packs")}
            drafts.append((entry.number, draft(entry.kind, entry.sentence, about=about, changes=changes, **told)))
        return Evening(sequence, runs, drafts)

    def _made_again(self, entry: Entry, state: dict[tuple[str, str], Record]) -> Iterator[Change]:
        """Its changes to this warband, as they would be if it met `state`."""
        for change in (Change(**each) for each in entry.content["changes"]):
            key = change.kind, change.id
            new = change.before is None and change.after and change.after.get("warband") == self.id
            if change.after and (key in state or new):
                before, state[key] = state.get(key), state.get(key, {}) | change.after
                if made := compare(*key, before, state[key]):
                    yield made


class Double:
    """An entrant with a pattern's roster under new ids, or the pattern's own entrant."""

    def __init__(self, pattern: Pattern, entrant: Entrant, table_dice: bool) -> None:
        self.pattern, self.entrant, self.table_dice = pattern, entrant, table_dice
        self.original = entrant.uuid == pattern.warband.uuid
        self.warband = pattern.warband
        self._ids = {pattern.id: str(entrant.uuid)}
        self._evenings: dict[int, list[tuple[int, Draft]]] = {}

    @classmethod
    def enlisted(cls, pattern: Pattern, player: Member, name: str, table_dice: bool) -> "Double":
        """Its entrant is not stored yet."""
        entrant = copy(pattern.warband.entrant)
        entrant.pk, entrant.uuid, entrant.name = None, uuid4(), name
        entrant.campaign, entrant.player = player.campaign, player
        return cls(pattern, entrant, table_dice)

    @property
    def actor(self) -> UUID:
        return self.entrant.player.uuid

    @cached_property
    def records(self) -> Records:
        own = self.own([[*key, record] for key, record in self.pattern.records.items()])
        return {(kind, id): record_of(self.entrant) if kind == "entrant" else record for kind, id, record in own}

    @cached_property
    def line_up(self) -> Any:
        return self.own(self.pattern.line_up)

    def entries_of(self, evening: Evening) -> list[tuple[int, Draft]]:
        """Each with the number of the entry that it repeats."""
        if evening.sequence.pk not in self._evenings:
            self._evenings[evening.sequence.pk] = [(number, self._own_draft(each)) for number, each in evening.entries]
        return self._evenings[evening.sequence.pk]

    def own(self, value: Any) -> Any:
        """Plain data about the pattern, as it reads for this warband."""
        return json.loads(self._own_text(json.dumps(value, ensure_ascii=False)))

    def _own_draft(self, drafted: Draft) -> Draft:
        tapped = self.table_dice and drafted.app_dice
        dice = (False, True) if tapped else (drafted.app_dice, drafted.table_dice)
        names = (entrant.name for entrant in (self.pattern.warband.entrant, self.entrant))
        old, new = (canonical({"sentence": name})[1:-2] for name in names)
        payload = self._own_text(drafted.payload).replace(old, new)
        payload = payload.replace('"source":"app"', '"source":"table"') if tapped else payload
        return Draft(drafted.kind, payload, [self._own_text(id) for id in drafted.about], (), *dice, False)

    def _own_text(self, text: str) -> str:
        if self.original:
            return text
        return UUIDS.sub(lambda found: self._own_id(found[0]), text)

    def _own_id(self, id: str) -> str:
        if id not in self._ids:
            self._ids[id] = str(uuid4())
        return self._ids[id]
