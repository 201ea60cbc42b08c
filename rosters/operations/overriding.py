"""What the rules do not offer. Each needs a reason, and is flagged on the roster and in the log."""

from typing import Any

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation
from rosters.models import Warband
from rosters.operations import uniques
from rosters.operations.amending import Amendment, checked_name, numbered
from rosters.rules import legality, market, ranks, recruiting
from rosters.rules.state import Item, Warrior
from rosters.schema.fighters import FighterType

LARGEST_GROUP = 50


class _Override(Amendment):
    def __init__(self, operation: Operation, warband: Warband, reason: str) -> None:
        super().__init__(operation, warband)
        self.require_unlocked()
        if not reason.strip():
            raise Refused("An override needs a reason, for the league to read.")
        self.reason = reason

    def charge(self, each: int, count: int, what: str) -> None:
        if each < 0:
            raise Refused("A price cannot be less than nothing.")
        market.pay(self.sheet, each * count, what)

    def flag(self, kind: str, deed: str, against: str = "") -> None:
        self.log(kind, f"{self.roster.name} {deed}", against, f"Reason: {self.reason}", flagged=True)

    def sign_on(self, type_id: str, kind: FighterType, count: int, price: int, name: str) -> Warrior:
        if not 1 <= count <= (LARGEST_GROUP if kind.role == "henchman" else 1):
            raise Refused(f"Only henchmen come in groups, of {LARGEST_GROUP} at most.")
        self.charge(price, count, kind.name)
        warrior = recruiting.sign_on(self.sheet, type_id, kind, count, name=name and checked_name(name))
        warrior.paid, warrior.flagged = price, True
        return warrior


def hire_anyway(
    operation: Operation, warband: Warband, *, type_id: str, role: str = "", count: int = 1, price: int, reason: str
) -> Warrior:
    change = _Override(operation, warband, reason)
    kind = change.sheet.fighter_type(type_id, role)
    if kind is None:
        raise Refused("These rules have no such type of fighter.")
    against = recruiting.why_not_hire(change.sheet, type_id, kind, count)
    warrior = change.sign_on(type_id, kind, count, price, "")
    change.flag("hire", f"take on {numbered(kind.name, count)}", against)
    return warrior


def hire_custom(
    operation: Operation,
    warband: Warband,
    *,
    name: str,
    title: str,
    role: str,
    profile: dict[str, int],
    price: int,
    reason: str,
    count: int = 1,
    **traits: Any,
) -> Warrior:
    """`traits` are further fields of a fighter type, such as `experience`, `upkeep` and `skill_lists`."""
    change = _Override(operation, warband, reason)
    written = {"name": checked_name(title), "role": role, "cost": price, "profile": profile} | traits
    kind = FighterType.model_validate(written)
    against = ranks.no_room(change.sheet, "", kind, count) if role != "hired" else ""
    warrior = change.sign_on("", kind, count, price, name)
    warrior.custom = written
    warrior.advances = change.sheet.advances_earned(warrior)
    change.flag("hire", f"take on {numbered(warrior.name, count)}, a home-made {title}", against)
    return warrior


def enlarge_anyway(operation: Operation, warband: Warband, *, warrior_id: str, price: int, reason: str) -> None:
    """In a draft he costs what the rest of the group did."""
    change = _Override(operation, warband, reason)
    group = change.warrior(warrior_id)
    if group.role != "henchman" or group.count >= LARGEST_GROUP:
        raise Refused(f"Only henchmen come in groups, of {LARGEST_GROUP} at most.")
    against = recruiting.reinforcement(change.sheet, group).closed
    change.charge(price, 1, group.title)
    group.count, group.flagged = group.count + 1, True
    change.flag("hire", f"add 1 to {group.name}", against)


def acquire_anyway(
    operation: Operation, warband: Warband, *, type_id: str, holder: str | None, price: int, reason: str
) -> Item:
    change = _Override(operation, warband, reason)
    bearer = change.holder(holder)
    uniques.require_unowned(operation.campaign, change.sheet, type_id)
    item = ranks.add_item(change.sheet, type_id, paid=price)
    return _hand_over(change, item, bearer)


def acquire_custom(
    operation: Operation,
    warband: Warband,
    *,
    name: str,
    category: str,
    text: str = "",
    modifies: dict[str, int] | None = None,
    holder: str | None,
    price: int,
    reason: str,
) -> Item:
    change = _Override(operation, warband, reason)
    rules = change.sheet.rules
    if category not in rules.categories or (modifies or {}).keys() - rules.characteristics:
        raise Refused("These rules have no such kind of item, or no such characteristic.")
    changes = {id: str(amount) for id, amount in (modifies or {}).items() if amount}
    custom = {"category": category, "text": text, "cost": price, "modifies": changes}
    item = Item(change.sheet.new_id(), "", checked_name(name), paid=price, custom=custom)
    change.roster.items.append(item)
    return _hand_over(change, item, change.holder(holder))


def _hand_over(change: _Override, item: Item, bearer: Warrior | None) -> Item:
    count = bearer.count if bearer else 1
    change.charge(item.paid, count, item.name)
    against = legality.why_not_carry(change.sheet, bearer, item) if bearer else ""
    item.holder, item.flagged = bearer.id if bearer else None, True
    change.flag("purchase", f"gain {numbered(item.name, count)} for {bearer.name if bearer else 'the stash'}", against)
    return item
