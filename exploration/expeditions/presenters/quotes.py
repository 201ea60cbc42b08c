"""What a form's page showed, in words. The form sends them back, and is refused if they have changed."""

from exploration.expeditions.presenters.cards import MemberCard
from exploration.expeditions.presenters.table import Marker, Table
from exploration.expeditions.rules import gear
from rosters.rules import market, outfitting
from rosters.rules.legality import is_draft
from rosters.rules.sheet import Sheet
from rosters.rules.state import Item, Warrior


def marker(marker: Marker) -> str:
    states = {
        "hidden": "Hidden",
        "open": f"Being explored by {marker.side}",
        "resolved": f"Resolved by {marker.side}",
        "spent": f"Sprung by {marker.side}",
        "guarded": f"{marker.side} fell back from {marker.foe}, leaving {marker.foes}",
    }
    return states[marker.state]


def scores(table: Table) -> list[str]:
    return [f"{side}: {table.resolved_by(side)} resolved" for side in table.sides]


def member_at_table(sheet: Sheet, member: Warrior) -> str:
    carried = len(gear.valuables(sheet, member))
    burden = f", with {carried} valuable object{'s' * (carried > 1)}" * bool(carried)
    return f"{MemberCard(sheet, member).plight or 'unhurt'}{burden}"


def member(sheet: Sheet, member: Warrior) -> str:
    """What would be lost with him, or written over."""
    place = "in a draft" if is_draft(sheet) else f"{member.experience} XP spent"
    profile = " ".join(f"{id}{member.profile[id]}" for id in sheet.rules.characteristics if id in member.profile)
    return f"{member.title}, {member.points} Rep, {profile}, {place}"


def item(sheet: Sheet, item: Item) -> str:
    holder = sheet.roster.warrior(item.holder)
    price = "given back in full" if is_draft(sheet) else f"worth {market.money(sheet, gear.half_price(sheet, item))}"
    return f"{f'With {holder.name}' if holder else 'In the stash'}, {price}"


def prices(sheet: Sheet) -> list[str]:
    wares = (outfitting.ware(sheet, None, id) for id in sheet.rules.items)
    return [f"{ware.rule.name}: {ware.price}" for ware in wares if ware]
