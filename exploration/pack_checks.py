"""The sequences and procedures that the pages start by their ids, and the ids that no procedure may have."""

from collections.abc import Iterator, Sequence

from campaign.engine.errors import PackFault
from campaign.engine.packs.walking import Written
from campaign.ledger.undoing import UNDO
from rosters.schema.sections import WarbandRules

# A run's entries have its procedure's id as their kind, and the league acts on entries of these kinds.
LEAGUE_KINDS = (UNDO, "campaign", "round")


def started_by_pages(pack: WarbandRules, parts: Sequence[Written]) -> Iterator[PackFault]:
    if not any(stage.run for stage in pack.sequences.get("post-battle", {}).values()):
        yield PackFault("a battle is followed by the sequence “post-battle”", ("sequences", "post-battle"))
    if pack.entrant_kind != "warband":
        return
    for id, needed, use in [
        ("buy", pack.items, "buying at the trading post"),
        ("sell-item", pack.items, "selling an item"),
        ("veterans", "veteran_price" in pack.numbers, "looking for veterans"),
    ]:
        if needed and id not in pack.procedures:
            yield PackFault(f"{use} needs a procedure with the id “{id}”", ("procedures", id))


def told_apart_in_the_log(pack: WarbandRules, parts: Sequence[Written]) -> Iterator[PackFault]:
    for id in LEAGUE_KINDS:
        if id in pack.procedures:
            yield PackFault(f"the log keeps the id “{id}” for its own entries. Choose another.", ("procedures", id))
