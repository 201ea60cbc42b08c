"""The sponsor's gear and the team's own."""

from rosters.rules import market
from rosters.rules.sheet import Sheet
from rosters.rules.state import Item, Warrior

VALUABLE = "valuable"


def why_away(sheet: Sheet) -> str:
    """Why the team's members and gear cannot change now, or ""."""
    roster = sheet.roster
    if roster.status == "retired":
        return "The team has retired."
    if roster.marks.get("afield"):
        return "The team is out on an expedition. Members and gear change after its aftermath."
    if roster.marks.get("settling"):
        return "Finish the aftermath first. Members and gear change once it is over."
    return ""


def valuables(sheet: Sheet, bearer: Warrior | None) -> list[Item]:
    """With no bearer, those that the team has dropped."""
    return [item for item in sheet.roster.gear(bearer) if VALUABLE in sheet.rule_of(item).tags]


def own_items(sheet: Sheet) -> list[Item]:
    """What the team may sell or trade: the stash first."""
    held = (item for holder in (None, *sheet.roster.living) for item in sheet.roster.gear(holder))
    return [
        item for item in held if not market.why_unsellable(sheet, item) and VALUABLE not in sheet.rule_of(item).tags
    ]


def half_price(sheet: Sheet, item: Item) -> int:
    """Nothing is rolled in a sale, so an item whose worth is dice goes by its list price."""
    worth = market.resale_value(sheet, item)
    share = sheet.rules.numbers.get("resale_percent", 0)
    return worth if isinstance(worth, int) else sheet.rule_of(item).cost * share // 100


def owed_for(ours: Sheet, given: Item, theirs: Sheet, wanted: Item | None) -> int:
    """The gold that the other team adds to what it gives in a trade. Below 0, it is ours to pay."""
    return half_price(ours, given) - (half_price(theirs, wanted) if wanted else 0)


def why_not_trade(ours: Sheet, given: Item, theirs: Sheet, wanted: Item | None = None) -> str:
    if away := [f"{each.roster.name}: {why}" for each in (ours, theirs) if (why := why_away(each))]:
        return away[0]
    owed = owed_for(ours, given, theirs, wanted)
    payer = theirs if owed > 0 else ours
    if abs(owed) > market.gold(payer):
        return f"{payer.roster.name} have only {market.money(payer, market.gold(payer))}."
    return ""
