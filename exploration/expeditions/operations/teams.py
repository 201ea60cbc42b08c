"""Operations on a team between expeditions."""

from typing import Literal

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation
from campaign.leagues.models import Entrant
from exploration.expeditions.rules import gear, troops
from exploration.expeditions.rules.troops import Recruit
from exploration.models import Sequence
from exploration.sequences import trading
from exploration.sequences.playing import task
from rosters import operations
from rosters.models import Warband
from rosters.operations.amending import Amendment, checked_name
from rosters.operations.founding import require_unused, unused_name
from rosters.rules import market
from rosters.rules.legality import is_draft
from rosters.store import new_warband, warband_rules

Way = Literal["enlist", "upgrade", "replace"]


def found_team(operation: Operation, *, name: str, sponsor: str, ready_made: bool = False) -> Warband:
    """A draft for the acting member. With no name it is called after its sponsor."""
    kind = warband_rules(operation.campaign.stack).warbands.get(sponsor)
    if kind is None:
        raise Refused("These rules have no such sponsor.")
    name = checked_name(name.strip() or unused_name(operation.campaign, kind.name))
    require_unused(operation.campaign, name)
    draft = Amendment(operation, new_warband(operation, operation.member, name, sponsor).warband)
    if ready_made:
        troops.fill(draft.sheet)
    members = ", ".join(member.title for member in draft.roster.living)
    draft.log("founding", f"{name} are founded", f"Sponsor: {kind.name}.", members and f"Ready-made: {members}.")
    return draft.warband


def muster(operation: Operation, team: Warband) -> None:
    draft = Amendment(operation, team)
    sheet, roster = draft.sheet, draft.roster
    if not is_draft(sheet):
        raise Refused(f"{roster.name} have already mustered.")
    if broken := troops.breaches(sheet) if roster.living else ["Enlist someone first."]:
        raise Refused(f"Not ready to muster. {' '.join(broken)}")
    roster.status = Entrant.Status.ACTIVE.value
    draft.log("muster", f"{roster.name} muster", f"Members: {sheet.size}. Rating: {sheet.rating}.")


def take_on(
    operation: Operation, team: Warband, wanted: Recruit | str, way: Way = "enlist", member: str = "", name: str = ""
) -> None:
    """Enlist a troop, or have it upgrade or replace a `member`. `wanted` is typed in, or the key of one on offer."""
    change = Amendment(operation, team)
    sheet, name = change.sheet, name.strip() and checked_name(name)
    recruit = troops.find_recruit(sheet, wanted) if isinstance(wanted, str) else wanted
    if way == "enlist":
        joined = troops.enlist(sheet, recruit, name)
        sentence = f"{joined.name} joins {change.roster.name}"
    elif way == "replace":
        leaving = change.warrior(member)
        joined = troops.replace_member(sheet, leaving, recruit, name)
        sentence = f"{joined.name} replaces {leaving.name} in {change.roster.name}"
    else:
        joined = change.warrior(member)
        sentence = f"{joined.name} is upgraded from {joined.title}"
        troops.upgrade(sheet, joined, recruit)
    tier = troops.rules_of(sheet).tiers[joined.tier].name
    terms = (
        f"{joined.title}, {'allied ' * joined.allied}{tier}, {joined.points} Rep. {troops.free_rep(sheet)} Rep free."
    )
    entered = ""
    if not isinstance(wanted, str):
        profile = " ".join(f"{id}{value}" for id, value in joined.profile.items())
        entered = f"Entered from the player's army book: {profile}."
    change.log(way, sentence, terms, entered, about=joined)


def dismiss(operation: Operation, team: Warband, member_id: str) -> None:
    change = Amendment(operation, team)
    member = change.warrior(member_id)
    troops.dismiss(change.sheet, member)
    change.log("dismissal", f"{member.name} leaves {change.roster.name}", f"{troops.free_rep(change.sheet)} Rep free.")


def _at_home(operation: Operation, team: Warband) -> Amendment:
    change = Amendment(operation, team)
    if away := gear.why_away(change.sheet):
        raise Refused(away)
    return change


def buy(operation: Operation, team: Warband, type_id: str, member_id: str | None) -> None:
    _at_home(operation, team)
    operations.buy_for(operation, team, member_id, type_id)


def move(operation: Operation, team: Warband, item_id: str, member_id: str | None) -> None:
    _at_home(operation, team)
    operations.move_item(operation, team, item_id, member_id)


def sell(operation: Operation, team: Warband, item_id: str) -> None:
    """A draft gets back what it paid."""
    change = _at_home(operation, team)
    sheet, item = change.sheet, change.item(item_id)
    if item not in gear.own_items(sheet):
        raise Refused(market.why_unsellable(sheet, item) or f"{item.name} is for the sponsor, and cannot be sold.")
    if is_draft(sheet):
        operations.return_item(operation, team, item_id)
        return
    price = gear.half_price(sheet, item)
    change.roster.items.remove(item)
    change.opening_gold = change.roster.purse["gold"] = market.gold(sheet) + price
    change.log("sale", f"{change.roster.name} sell {item.name}", f"+{market.money(sheet, price)}")


def offer_trade(operation: Operation, team: Warband, item_id: str, rival: Warband, swap: str = "") -> Sequence:
    """Offer an item for gold, or for the rival's item `swap`. It waits for their player."""
    change = _at_home(operation, team)
    item = change.item(item_id)
    if item not in gear.own_items(change.sheet):
        raise Refused(market.why_unsellable(change.sheet, item) or f"{item.name} cannot be traded.")
    if not swap.isprintable():  # PostgreSQL could not store the offer
        raise Refused("Pick one of their items from the list.")
    due = task("", "trade", {"item": {"kind": "item", "id": item.id}, "swap": swap})
    return trading.make_offer(operation, change.warband, rival, due, item.name)
