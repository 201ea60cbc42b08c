"""Loading rosters, and writing back what an operation changed."""

import json
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import cache, partial
from typing import TYPE_CHECKING, Any, cast
from uuid import UUID, uuid4

from django.db import connection
from django.db.models import JSONField, UUIDField

from campaign.engine.changes import Change, difference
from campaign.engine.errors import Refused
from campaign.games import game_of
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign, Entrant, Member
from campaign.leagues.quotas import require_room_for_entrant
from campaign.packs.store import rules_for
from rosters import models
from rosters.rules.holds import StoredSheet
from rosters.rules.read_only_sheet import ReadOnlyStoredSheet
from rosters.rules.sheet import Sheet
from rosters.rules.state import PARTS, Roster
from rosters.schema.sections import WarbandRules

if TYPE_CHECKING:
    from rosters.game import RosterGame

TABLES: dict[str, Any] = {
    "warband": models.Warband,
    "warrior": models.Warrior,
    "item": models.Item,
    "effect": models.Effect,
}


def warband_rules(stack: Sequence[str]) -> WarbandRules:
    rules = rules_for(tuple(stack))
    if not isinstance(rules, WarbandRules):
        raise Refused(f"{rules.name} is not played with warbands.")
    return rules


def roster_game(rules: WarbandRules) -> "RosterGame":
    return cast("RosterGame", game_of(rules))


def load_roster(warband: models.Warband) -> Roster:
    """Three queries, whatever the size of the roster."""
    entrant = warband.entrant
    roster = Roster(str(warband.uuid), entrant.name, warband.type, entrant.status, notes=warband.notes)
    roster.tags, roster.purse, roster.marks = list(warband.tags), dict(warband.purse), dict(warband.marks)
    roster.custom = dict(warband.custom)
    with connection.cursor() as cursor:
        for kind, part in PARTS.items():
            query, readers = _reading(kind)
            cursor.execute(query, [warband.pk])
            for row in map(list, cursor.fetchall()):
                for place, read in readers:
                    row[place] = row[place] and read(row[place])
                roster.parts(kind).append(part(*row))
    return roster


@cache
def _reading(kind: str) -> tuple[str, list[tuple[int, Callable[[Any], Any]]]]:
    """The query for a roster's parts, and the columns that need reading. The ORM would take four times as long."""
    table, quote = TABLES[kind]._meta, connection.ops.quote_name
    columns = [table.get_field(name) for name in ("uuid", *(field.name for field in fields(PARTS[kind])[1:]))]
    query = (
        f"SELECT {', '.join(quote(each.column) for each in columns)} FROM {table.db_table} "
        f"WHERE warband_id = %s ORDER BY {'place' if kind == 'warrior' else 'id'}"
    )
    readers: dict[type, Callable[[Any], Any]] = {JSONField: json.loads, UUIDField: lambda id: str(UUID(str(id)))}
    return query, [(place, readers[type(each)]) for place, each in enumerate(columns) if type(each) in readers]


def load_sheet(campaign: Campaign, warband: models.Warband) -> Sheet:
    return stored_sheet(warband_rules(campaign.stack), load_roster(warband), warband)


def read_sheet(campaign: Campaign, warband: models.Warband) -> Sheet:
    """Quicker to ask than `load_sheet`'s, but nothing may change it."""
    rules = warband_rules(campaign.stack)
    return ReadOnlyStoredSheet(rules, load_roster(warband), partial(roster_game(rules).engagement, warband))


def stored_sheet(rules: WarbandRules, roster: Roster, warband: models.Warband) -> Sheet:
    return StoredSheet(rules, roster, partial(roster_game(rules).engagement, warband))


def find_warband(campaign: Campaign, id: UUID | str) -> models.Warband:
    """Raises `Warband.DoesNotExist` for one of another campaign."""
    warband = models.Warband.objects.select_related("entrant").get(campaign=campaign, uuid=id)
    warband.campaign = campaign
    return warband


class OpenRoster:
    """A roster read under the campaign's lock. Change `sheet.roster`, `save`, and then log an entry."""

    def __init__(self, operation: Operation, id: UUID | str, rules: WarbandRules | None = None) -> None:
        self.operation = operation
        self.warband = find_warband(operation.campaign, id)
        rules = rules or warband_rules(operation.campaign.stack)
        self.sheet = stored_sheet(rules, load_roster(self.warband), self.warband)
        self._stored = self.sheet.roster.records()

    def save(self) -> list[Change]:
        roster, ledger = self.sheet.roster, self.operation.ledger
        records = roster.records()
        changes = difference(self._stored, records)
        for kind, table in TABLES.items():
            if of_kind := [change for change in changes if change.kind == kind]:
                self._write(table, of_kind)
        ledger.unlogged += changes
        self._stored = records
        entrant = self.warband.entrant
        # A sequence may be finishing on older rules, but the league rates everyone by those in force.
        summary = (roster.name, roster.status, Sheet(warband_rules(self.operation.campaign.stack), roster).rating)
        if summary != (entrant.name, entrant.status, entrant.rating):
            entrant.name, entrant.status, entrant.rating = summary
            ledger.save(entrant)
        return changes

    def _write(self, table: Any, changes: Sequence[Change]) -> None:
        campaign_id, new = self.operation.campaign.pk, []
        for change in changes:
            if change.after is None:
                table.objects.filter(campaign_id=campaign_id, uuid=change.id).delete()
            elif change.before is None:
                values = change.after | {"warband": self.warband}
                new.append(table(campaign=self.operation.campaign, uuid=change.id, **values))
            else:
                table.objects.filter(campaign_id=campaign_id, uuid=change.id).update(**change.after)
        table.objects.bulk_create(new)


def new_warband(operation: Operation, player: Member, name: str, type_id: str) -> OpenRoster:
    """An empty draft with its type's tags and purse. The caller logs it."""
    campaign, id = operation.campaign, uuid4()
    rules = warband_rules(campaign.stack)
    kind = rules.warbands.get(type_id)
    if kind is None:
        raise Refused(f"There is no warband type “{type_id}” in these rules.")
    require_room_for_entrant(player)
    entrant = Entrant(
        campaign=campaign, uuid=id, kind=rules.entrant_kind, name=name, description=kind.name, player=player
    )
    operation.ledger.save(entrant)
    operation.ledger.save(
        models.Warband(campaign=campaign, uuid=id, entrant=entrant, type=type_id, tags=kind.tags, purse=kind.purse)
    )
    return OpenRoster(operation, id)


def subjects_of(warband: models.Warband, changes: Sequence[Change]) -> list[str]:
    """Whom an entry is about: the warband, and each warrior who changed by more than his marks."""
    about = [str(warband.uuid)]
    for change in changes:
        touched = (change.before or {}) | (change.after or {})
        if change.kind == "warrior" and touched.keys() - {"marks"}:
            about.append(change.id)
        about += [record["holder"] for record in (change.before, change.after) if record and record.get("holder")]
    return list(dict.fromkeys(about))
