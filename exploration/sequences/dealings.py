"""What a player does between battles that needs dice or questions."""

from typing import Any

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation
from campaign.leagues.models import Entrant
from exploration.models import Sequence
from exploration.sequences import running
from exploration.sequences.playing import dues_agenda, task
from rosters.models import Warband
from rosters.rules import actions, legality, market, recruiting
from rosters.rules.sheet import Sheet
from rosters.rules.state import Item
from rosters.store import find_warband, load_sheet

AT_THE_POST = "at_the_post"


def at_the_trading_post(sequence: Sequence) -> bool:
    """Whether a deal was begun there, and so leads back there."""
    agenda = sequence.runs.order_by("position").values_list("agenda", flat=True).first() or sequence.agenda
    return bool(agenda) and (agenda[0]["run"] in ("buy", "sell-item", "veterans") or AT_THE_POST in agenda[0])


def _item(sheet: Sheet, id: str) -> Item:
    owned = (item for holder in (None, *sheet.roster.living) for item in sheet.roster.gear(holder))
    if item := next((item for item in owned if item.id == id), None):
        return item
    raise Refused("The warband no longer has that item.")


def _procedure(sheet: Sheet, action: str, subject: str) -> tuple[str, dict[str, Any]]:
    if action == "buy":
        offer = market.offer_of(sheet, subject)
        if offer is None:
            raise Refused("That is not on sale to this warband.")
        if reason := market.why_not_spend(sheet):
            raise Refused(reason)
        price, gold = market.discounted(sheet, offer.type, offer.cost), market.gold(sheet)
        if price > gold and not market.haggles(sheet):
            raise Refused(f"{offer.name} costs at least {price} gold, and the warband has {gold}.")
        return "buy", {"wanted": subject}
    if action == "sell":
        if reason := market.why_unsellable(sheet, _item(sheet, subject)):
            raise Refused(reason)
        return "sell-item", {"item": {"kind": "item", "id": subject}}
    if action == "use":
        item = _item(sheet, subject)
        if reason := legality.why_not_use(sheet, item):
            raise Refused(reason)
        return str(sheet.rule_of(item).use), {"item": {"kind": "item", "id": subject}}
    if action == "engage" and (kind := sheet.rules.hirelings.get(subject)) and kind.engaged_by:
        if reason := recruiting.why_not_hire(sheet, subject, kind):
            raise Refused(f"{kind.name}: {reason}")
        return kind.engaged_by, {"candidate": {"kind": "candidate", "id": subject}}
    if action == "act":
        opening = next((each for each in actions.openings(sheet) if each.key == subject), None)
        if reason := legality.why_locked(sheet) or (opening.closed if opening else "Nobody can do that any more."):
            raise Refused(reason)
        assert opening
        return opening.action.run, {"warrior": {"kind": "warrior", "id": opening.warrior.id}}
    if action == "veterans" and "veterans" in sheet.rules.procedures:
        return "veterans", {}
    raise Refused("That form was incomplete. Reload the page and try again.")


def deal(operation: Operation, warband: Warband, action: str, subject: str = "") -> Sequence:
    """`action` is buy (with an item's type), sell or use (with an item's id), engage (with a hireling's type),
    act (with the key of an opening), veterans or dues.
    """
    warband = find_warband(operation.campaign, warband.uuid)
    operation.require_control(warband.entrant)
    if warband.entrant.status != Entrant.Status.ACTIVE:
        raise Refused(f"{warband} cannot do that: they are retired, or not mustered yet.")
    sheet = load_sheet(operation.campaign, warband)
    agenda = dues_agenda(sheet) if action == "dues" else [task("", *_procedure(sheet, action, subject))]
    if action in ("engage", "act"):
        agenda[0][AT_THE_POST] = True
    if not agenda:
        raise Refused("Nothing is due.")
    return running.start(operation, warband, Sequence.Kind.DEALING, agenda)
