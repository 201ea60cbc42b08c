"""Loading the land and the world, and writing back what an operation changed."""

import json
from collections.abc import Callable, Iterable, Mapping

from campaign.engine.changes import Change, Record, difference
from campaign.engine.errors import Refused
from campaign.engine.questions import fair_die
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign
from events.models import Board, Patch, Piece, Snapshot
from events.rules.scene import MapScene
from events.rules.schema import MapRules
from events.rules.state import World
from events.terrain.land import PATCH_FIELDS, Land

Die = Callable[[int], int]
NO_MAP = "There is no map yet. An organiser makes one first."
# The field of each kind of part that is kept in a piece's `units`.
_UNITS = {"army": "units", "realm": "fallen"}


def rules_of(campaign: Campaign) -> MapRules:
    rules = campaign.rules
    if not isinstance(rules, MapRules):
        raise Refused(f"{rules.name} is not played on a map.")
    return rules


def land_from(board: Record, patches: Iterable[Record]) -> Land:
    return Land.from_json({**board, "patches": {patch["corner"]: patch for patch in patches}})


def load_land(campaign: Campaign) -> Land | None:
    board = next(iter(Board.records(campaign=campaign).values()), None)
    return land_from(board, Patch.records(campaign=campaign).values()) if board else None


def stored_pieces(campaign: Campaign, *kinds: str) -> dict[str, Record]:
    """By id, oldest first, as the ledger records them."""
    rows = Piece.objects.filter(campaign=campaign).order_by("pk")
    found = (rows.filter(kind__in=kinds) if kinds else rows).values_list("uuid", "kind", "state", "units")
    return {str(id): {"kind": kind, "state": state, "units": units} for id, kind, state, units in found}


def stored_rows(campaign: Campaign) -> dict[str, dict[str, Record]]:
    """All that a map is made of, by kind."""
    land = {model.record_kind: model.records(campaign=campaign) for model in (Board, Patch)}
    return land | {Piece.record_kind: stored_pieces(campaign)}


def take_snapshot(operation: Operation) -> None:
    rows = json.dumps(stored_rows(operation.campaign))
    Snapshot.objects.create(campaign=operation.campaign, entry=operation.ledger.chain.length, rows=rows)


def world_from(pieces: Mapping[str, Record]) -> World:
    def whole(piece: Record) -> Record:
        field = _UNITS.get(piece["kind"])
        return {**piece["state"], field: piece["units"]} if field else dict(piece["state"])

    return World.from_records(((piece["kind"], id), whole(piece)) for id, piece in pieces.items())


def pieces_of(world: World) -> dict[str, Record]:
    pieces = {}
    for (kind, id), state in world.records().items():
        units = state.pop(_UNITS[kind]) if kind in _UNITS else None
        pieces[id] = {"kind": kind, "state": state, "units": units}
    return pieces


def load_world(campaign: Campaign, *kinds: str) -> World:
    """The umpire's world, or with `kinds` only those parts of it. One query."""
    return world_from(stored_pieces(campaign, *(("world", *kinds) if kinds else ())))


def save_land(operation: Operation, land: Land) -> None:
    """Only the patches that differ. The caller logs it."""
    campaign, ledger, outline = operation.campaign, operation.ledger, land.outline()
    board = Board.objects.filter(campaign=campaign).first() or Board(campaign=campaign)
    board.columns, board.rows, board.starts = outline["columns"], outline["rows"], outline["starts"]
    ledger.save(board)
    stored = {patch.corner: patch for patch in Patch.objects.filter(campaign=campaign)}
    for corner, values in land.patches().items():
        patch = stored.pop(corner, None) or Patch(campaign=campaign, corner=corner)
        if patch.pk is None or any(getattr(patch, name) != values[name] for name in PATCH_FIELDS):
            for name in PATCH_FIELDS:
                setattr(patch, name, values[name])
            ledger.save(patch)
    for patch in stored.values():
        ledger.delete(patch)


class OpenMap:
    """The map, read under the campaign's lock. Play on `game`, then hand it to `dispatches.publish`."""

    def __init__(self, operation: Operation, die: Die = fair_die) -> None:
        campaign = operation.campaign
        rules, land = rules_of(campaign), load_land(campaign)
        if land is None:
            raise Refused(NO_MAP)
        self.operation, self.stored = operation, stored_pieces(campaign)
        self.world = world_from(self.stored) if self.stored else World(str(campaign.uuid))
        self.scene = MapScene(rules, land, self.world, die)

    def save(self) -> list[Change]:
        """The changes are the caller's to log, in a secret entry."""
        campaign, pieces = self.operation.campaign, pieces_of(self.world)
        before, after = ({(Piece.record_kind, id): row for id, row in each.items()} for each in (self.stored, pieces))
        changes, rows = difference(before, after), Piece.objects.filter(campaign=campaign)
        rows.filter(uuid__in=[change.id for change in changes if change.after is None]).delete()
        for change in changes:
            if change.before and change.after:
                rows.filter(uuid=change.id).update(**change.after)
        new = [change.id for change in changes if change.before is None]
        Piece.objects.bulk_create(Piece(campaign=campaign, uuid=id, **pieces[id]) for id in new)
        self.stored = pieces
        return changes
