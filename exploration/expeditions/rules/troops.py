"""What the sponsor provides: recruits, upgrades and replacements, as changes to a sheet."""

from dataclasses import dataclass, field, replace
from typing import Any

from campaign.engine.errors import Refused
from exploration.expeditions.rules import ratios
from exploration.expeditions.rules.gear import why_away
from exploration.expeditions.rules.schema import ExpeditionRules, Troop
from rosters.rules import outfitting, ranks
from rosters.rules.legality import is_draft
from rosters.rules.sheet import Sheet
from rosters.rules.state import Item, Warrior
from rosters.schema.fighters import FighterType


@dataclass(frozen=True)
class Recruit:
    """A troop as it would join. `key` names a listed one, and `type` is its id if it is of the sponsor's own list.

    `other_gear` is what the sponsor issues that the rules have no item for.
    """

    key: str
    troop: Troop
    allied: bool = False
    type: str = ""
    army: str = ""
    other_gear: list[str] = field(default_factory=list)

    @property
    def slot(self) -> ratios.Slot:
        return self.troop.tier, self.allied


def rules_of(sheet: Sheet) -> ExpeditionRules:
    if not isinstance(sheet.rules, ExpeditionRules):
        raise Refused(f"{sheet.rules.name} is not played with sponsored teams.")
    return sheet.rules


def slots(sheet: Sheet, without: Warrior | None = None) -> list[ratios.Slot]:
    return [(member.tier, member.allied) for member in sheet.roster.living if member is not without]


def rep_in_use(sheet: Sheet) -> int:
    return sum(member.points for member in sheet.roster.living)


def free_rep(sheet: Sheet) -> int:
    return sheet.roster.purse.get("rep", 0) - rep_in_use(sheet)


def breaches(sheet: Sheet) -> list[str]:
    """They stop a muster; later they only warn."""
    over = [f"The members cost {-free_rep(sheet)} Rep more than the team has."] * (free_rep(sheet) < 0)
    return over + ratios.shortfalls(rules_of(sheet), slots(sheet))


def on_offer(sheet: Sheet) -> list[Recruit]:
    """The sponsor's own list, the troops that this team has entered before, and then the allies."""
    listed = [
        Recruit(f"{army}.{id}", troop, not own, id if own else "", sponsor.name)
        for army, sponsor in rules_of(sheet).warbands.items()
        for own in [army == sheet.roster.type]
        for id, troop in sponsor.fighters.items()
        if troop.for_hire
    ]
    again: list[Recruit] = []
    for member in sheet.roster.warriors:
        if not member.type and member.tier in rules_of(sheet).tiers:
            like = _like(sheet, member)
            if all(replace(like, key=other.key) != other for other in again):
                again.append(like)
    return [*(each for each in listed if not each.allied), *again, *(each for each in listed if each.allied)]


def _like(sheet: Sheet, member: Warrior) -> Recruit:
    troop = Troop.model_validate(member.custom | {"name": member.title, "tier": member.tier, "cost": member.points})
    other_gear = [item.name for item in sheet.roster.gear(member) if item.issued and not item.type]
    return Recruit(member.id, troop, member.allied, other_gear=other_gear)


def find_recruit(sheet: Sheet, key: str) -> Recruit:
    if recruit := next((each for each in on_offer(sheet) if each.key == key), None):
        return recruit
    raise Refused("That troop is not on offer. Reload the page to see what is.")


def why_not_enlist(sheet: Sheet, recruit: Recruit, instead_of: Warrior | None = None) -> str:
    """Says all that is missing: the slot, and the Rep.

    A draft takes a typed-in troop before its slot, so that the typing is not lost. Its muster checks the ratios.
    """
    if away := why_away(sheet):
        return away
    if not instead_of and not sheet.room:
        return f"A team has at most {sheet.max_size} members."
    after = [*slots(sheet, instead_of), recruit.slot]
    lacking = recruit.troop.cost - free_rep(sheet) - (instead_of.points if instead_of else 0)
    reasons = [
        "" if is_draft(sheet) and not recruit.key else ratios.why_not_change(rules_of(sheet), slots(sheet), after),
        f"Needs {lacking} more Rep." * (lacking > 0),
    ]
    return " ".join(filter(None, reasons))


def why_not_upgrade(sheet: Sheet, member: Warrior, recruit: Recruit) -> str:
    if recruit.allied != member.allied:
        return "An upgrade stays within the sponsor's own list, or among the allies."
    if recruit.troop.cost <= member.points:
        return f"An upgrade costs more than the {member.points} Rep that {member.name} does now."
    return why_not_enlist(sheet, recruit, member)


def why_not_dismiss(sheet: Sheet, member: Warrior) -> str:
    """A draft may break its ratios for a while, as its muster checks them."""
    if is_draft(sheet):
        return ""
    broken = ratios.why_not_change(rules_of(sheet), slots(sheet), slots(sheet, member))
    return why_away(sheet) or (broken and f"Without {member.name}, {broken[0].lower()}{broken[1:]}")


def enlist(sheet: Sheet, recruit: Recruit, name: str = "") -> Warrior:
    if reason := why_not_enlist(sheet, recruit):
        raise Refused(f"{recruit.troop.name}: {reason}")
    return _sign_on(sheet, recruit, name)


def replace_member(sheet: Sheet, member: Warrior, recruit: Recruit, name: str = "") -> Warrior:
    if reason := why_not_enlist(sheet, recruit, member):
        raise Refused(f"{recruit.troop.name}: {reason}")
    _send_home(sheet, member, "Replaced.")
    return _sign_on(sheet, recruit, name)


def upgrade(sheet: Sheet, member: Warrior, recruit: Recruit) -> None:
    """He keeps what he has learnt, suffered and bought. The troop's profile, abilities and kit change."""
    if reason := why_not_upgrade(sheet, member, recruit):
        raise Refused(f"{recruit.troop.name}: {reason}")
    kind = sheet.type_of(member)
    innate = [*kind.skills, *getattr(kind, "abilities", ())]
    member.skills = [skill for skill in member.skills if skill not in innate]
    sheet.roster.items = [item for item in sheet.roster.items if not (item.issued and item.holder == member.id)]
    _become(sheet, member, recruit)


def dismiss(sheet: Sheet, member: Warrior) -> None:
    if reason := why_not_dismiss(sheet, member):
        raise Refused(reason)
    _send_home(sheet, member, "Sent home.")


def fill(sheet: Sheet) -> None:
    """The sponsor's ready-made team, as far as its Rep, ratios and gold allow."""
    listed = {recruit.type: recruit for recruit in on_offer(sheet)}
    for pattern in (each for each in sheet.type.ready_made for _ in range(each.count)):
        if (recruit := listed.get(pattern.type)) and not why_not_enlist(sheet, recruit):
            member = enlist(sheet, recruit)
            for id in pattern.items:
                if (ware := outfitting.ware(sheet, member, id)) and not ware.closed:
                    outfitting.buy(sheet, member, id)


def _sign_on(sheet: Sheet, recruit: Recruit, name: str) -> Warrior:
    # Only the sponsor's own people take their names from its list.
    name = name or ranks.fresh_name(sheet, recruit.troop.model_copy(update={"role": "hired"} if recruit.allied else {}))
    member = ranks.enlist(sheet, recruit.type, recruit.troop, name)
    member.marks["fresh"] = 1
    _become(sheet, member, recruit)
    return member


def _become(sheet: Sheet, member: Warrior, recruit: Recruit) -> None:
    troop = recruit.troop
    member.type, member.title, member.role, member.profile = recruit.type, troop.name, "hero", dict(troop.profile)
    member.tier, member.allied, member.points = troop.tier, recruit.allied, troop.cost
    member.skills = list(dict.fromkeys([*troop.skills, *troop.abilities, *member.skills]))
    member.custom = {} if recruit.type else _written(troop)
    for id in troop.items:
        if id in sheet.rules.items:
            ranks.add_item(sheet, id, member).issued = True
    sheet.roster.items += [
        Item(sheet.new_id(), "", name, member.id, custom={"name": name}, issued=True) for name in recruit.other_gear
    ]


def _written(troop: Troop) -> dict[str, Any]:
    """As a plain type of fighter, which is what a roster can carry by itself."""
    written = {key: value for key, value in troop.written().items() if key in FighterType.model_fields}
    return written | {"skills": [*troop.skills, *troop.abilities]}


def _send_home(sheet: Sheet, member: Warrior, fate: str) -> None:
    """The team keeps its own gear. A draft forgets him; afterwards he stays on file."""
    roster = sheet.roster
    roster.items = [
        replace(item, holder=None) if item.holder == member.id and not (item.issued or sheet.bound(item)) else item
        for item in roster.items
    ]
    if is_draft(sheet):
        roster.warriors = [other for other in roster.warriors if other is not member]
        roster.items = [item for item in roster.items if item.holder != member.id]
        roster.effects = [effect for effect in roster.effects if effect.holder != member.id]
    else:
        ranks.lose(member, fate)
