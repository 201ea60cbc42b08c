from campaign.leagues.acting import Operation
from rosters.models import Warband
from rosters.operations.amending import Amendment, numbered
from rosters.rules import outfitting


def buy_for(operation: Operation, warband: Warband, warrior_id: str | None, type_id: str) -> None:
    """Buy what needs no roll: one for each model of the warrior, or with None one for the stash."""
    change = Amendment(operation, warband)
    buyer = change.holder(warrior_id)
    bought = numbered(outfitting.buy(change.sheet, buyer, type_id).rule.name, buyer.count if buyer else 1)
    change.log("purchase", f"{change.roster.name} buy {bought} for {buyer.name if buyer else 'the stash'}")


def return_item(operation: Operation, warband: Warband, item_id: str) -> None:
    """Undo a purchase in a draft."""
    change = Amendment(operation, warband)
    item = change.item(item_id)
    outfitting.give_back(change.sheet, item)
    change.log("refund", f"{change.roster.name} give back {item.name}")


def move_item(operation: Operation, warband: Warband, item_id: str, to: str | None, *, override: str = "") -> None:
    """To a warrior, or with None to the stash. `override` is the reason for a move that the rules forbid."""
    change = Amendment(operation, warband)
    item, taker = change.item(item_id), change.holder(to)
    giver = change.roster.warrior(item.holder)
    against = outfitting.why_not_move(change.sheet, item, taker) if override.strip() else ""
    outfitting.move(change.sheet, item, taker, override=bool(against))
    item.flagged = item.flagged or bool(against)
    route = " to ".join(holder.name if holder else "the stash" for holder in (giver, taker))
    notes = [against, f"Reason: {override}"] if against else []
    sentence = f"{change.roster.name} move {item.name} from {route}"
    change.log("move", sentence, *notes, about=taker or giver, flagged=bool(against))
