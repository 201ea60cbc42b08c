"""Who can be hired now and for how much, and what hiring and dismissal do to a sheet."""

from dataclasses import dataclass, field, replace

from campaign.engine.errors import Refused
from rosters.rules import access, holds, market, outfitting, ranks
from rosters.rules.legality import is_draft, issued, supposing, why_locked, why_stuck
from rosters.rules.sheet import Sheet
from rosters.rules.state import Item, Warrior
from rosters.schema.fighters import FighterType
from rosters.schema.traits import Percent


@dataclass(frozen=True)
class Recruit:
    """A type of fighter on offer. `counts` are the numbers in which it can be hired now."""

    type: str
    kind: FighterType
    closed: str
    counts: list[int]
    have: int
    cost: int


@dataclass(frozen=True)
class Reinforcement:
    """The terms on which more models join a group."""

    group: Warrior
    hire: int
    kit: int
    veterans: int
    premium: int
    from_stash: list[Item] = field(default_factory=list)
    closed: str = ""

    @property
    def price(self) -> int:
        return self.hire + self.kit + self.premium


def recruits(sheet: Sheet) -> list[Recruit]:
    """The warband's own types and then the hirelings who would work for it, in the pack's order."""
    found = []
    willing = [each for each in sheet.rules.hirelings.items() if access.will_serve(sheet, *each) and not each[1].banned]
    for id, kind in (*sheet.type.fighters.items(), *willing):
        closed = why_not_hire(sheet, id, kind)
        # Some come only in numbers.
        larger = [] if closed and not kind.hire_limits else range(2, ranks.group_size(sheet, kind) + 1)
        counts = [*([] if closed else [1]), *(count for count in larger if not why_not_hire(sheet, id, kind, count))]
        closed = "" if counts else closed
        like = [w for w in sheet.roster.living if w.type == id and (w.role == "hired") == (kind.role == "hired")]
        found.append(Recruit(id, kind, closed, counts, sum(warrior.count for warrior in like), fee(sheet, id, kind)))
    return found


def fee(sheet: Sheet, type_id: str, kind: FighterType) -> int:
    """What one costs to hire now. Of several discounts the best applies. A percentage rounds up, and a half down."""
    recruit = ranks.newcomer(type_id, kind)
    cost = max(0, kind.cost + sheet.total("fee_change", recruit))
    best = max((bonus.value for bonus in sheet.bonuses("hire_discount", recruit)), default=0)
    return min(
        Percent(percent=min(100, max(0, best))).off(cost), cost // 2 if sheet.total("half_fee", recruit) else cost
    )


def type_on_offer(sheet: Sheet, type_id: str, role: str = "") -> FighterType:
    """`role` tells a hired sword from a type of the warband's own with the same id."""
    own = None if role == "hired" else sheet.type.fighters.get(type_id)
    if kind := own or sheet.rules.hirelings.get(type_id):
        return kind
    raise Refused(f"{sheet.type.name} have no such type of fighter.")


def why_not_hire(sheet: Sheet, type_id: str, kind: FighterType, count: int = 1) -> str:
    if locked := why_locked(sheet):
        return locked
    if not kind.for_hire:
        return "Cannot be hired: such fighters join in other ways."
    if kind is not sheet.type.fighters.get(type_id) and not access.will_serve(sheet, type_id, kind):
        return f"Will not work for {sheet.type.name}."
    if is_draft(sheet) and needs_procedure(sheet, kind):
        return "Can be looked for after the muster."
    most = ranks.group_size(sheet, kind)
    if not 1 <= count <= most:
        return f"A group holds 1 to {most} models." if most > 1 else "These are hired one at a time."
    if kind.leader and not is_draft(sheet) and "replaceable" not in kind.tags:
        return "No new leader can be hired."
    # A procedure names the price itself, and may take it in other ways.
    price = 0 if needs_procedure(sheet, kind) else fee(sheet, type_id, kind) * count
    return why_not_join(sheet, type_id, kind, count) or market.too_dear(sheet, price)


def needs_procedure(sheet: Sheet, kind: FighterType) -> bool:
    return bool(kind.engaged_by) and not (kind.at_founding and is_draft(sheet))


def why_not_join(sheet: Sheet, type_id: str, kind: FighterType, count: int = 1) -> str:
    """What would keep him out, whatever he cost."""
    if kind.banned:
        return "Banned by a house rule."
    recruit = replace(ranks.newcomer(type_id, kind), count=count)
    if reason := ranks.no_room(sheet, type_id, kind, count) or market.why_not_spend(sheet, recruit):
        return reason
    general = sheet.rules.hireling_limits if kind.role == "hired" else []
    if broken := sheet.broken([*kind.hire_limits, *general], warrior=recruit):
        return broken[0]
    if not kind.limits:
        return ""
    after = supposing(sheet, warriors=[replace(each) for each in sheet.roster.warriors], items=[*sheet.roster.items])
    after.roster.marks = dict(sheet.roster.marks)
    return next(iter(after.broken(kind.limits, warrior=sign_on(after, type_id, kind, count))), "")


def sign_on(sheet: Sheet, type_id: str, kind: FighterType, count: int = 1, kit: int = 0, name: str = "") -> Warrior:
    """A new warrior with his kit, unchecked and not yet paid for."""
    if not 0 <= kit < max(1, len(kind.kits)):
        raise Refused(f"{kind.name} does not come with that equipment.")
    warrior = ranks.enlist(sheet, type_id, kind, name, count, paid=fee(sheet, type_id, kind))
    warrior.marks["fresh"] = 1
    ranks.issue_kit(sheet, warrior, kit)
    return warrior


def hire(sheet: Sheet, type_id: str, kind: FighterType, count: int = 1, kit: int = 0, name: str = "") -> Warrior:
    if reason := why_not_hire(sheet, type_id, kind, count):
        raise Refused(f"{kind.name}: {reason}")
    if needs_procedure(sheet, kind):
        raise Refused(f"{kind.name} must be looked for, at the trading post.")
    warrior = sign_on(sheet, type_id, kind, count, kit, name)
    market.pay(sheet, warrior.paid * count, kind.name)
    return warrior


def _kit(sheet: Sheet, group: Warrior, count: int) -> tuple[list[Item], list[Item]]:
    """What `count` recruits need to be equipped like the rest: spares from the stash, and what it lacks."""
    free, spares, lacking = list(sheet.type_of(group).items), list[Item](), list[Item]()
    for item in sheet.roster.gear(group):
        if item.type in free:  # what came with the type comes free again
            free.remove(item.type)
            continue
        found = [other for other in outfitting.alike_in_stash(sheet, item) if other not in spares][:count]
        spares += found
        lacking += [item] * (count - len(found))
    return spares, lacking


def kit_for(sheet: Sheet, group: Warrior) -> tuple[int, list[Item]]:
    """The price of equipping one recruit, and the spares that he takes from the stash."""
    spares, lacking = _kit(sheet, group, 1)
    return sum(market.list_price(sheet, group, item) for item in lacking), spares


def reinforcement(sheet: Sheet, group: Warrior, count: int = 1) -> Reinforcement:
    kind, (spares, lacking) = sheet.type_of(group), _kit(sheet, group, count)
    closed = _why_not_enlarge(sheet, group, count)
    if is_draft(sheet):
        kit = sum(item.paid for item in sheet.roster.gear(group)) * count - sum(item.paid for item in spares)
        terms = Reinforcement(group, group.paid * count, kit, 0, 0, spares)
        return replace(terms, closed=closed or market.too_dear(sheet, terms.price))
    veterans = max(0, group.experience - kind.experience) * count
    premium = veterans * sheet.rules.numbers.get("veteran_price", 0)
    veterans = Percent(percent=min(100, max(0, sheet.total("veteran_surcharge", group)))).on(veterans)
    closed = closed or _why_no_veterans(sheet, group, veterans)
    rare = [item for item in lacking if not issued(sheet, item) and not outfitting.common(sheet, group, item)]
    if rare and not closed:
        closed = f"A recruit must be equipped like the rest, and the stash has no spare {rare[0].name}."
    kit = sum(market.list_price(sheet, group, item) for item in lacking if item not in rare)
    terms = Reinforcement(group, fee(sheet, group.type, kind) * count, kit, veterans, premium, spares)
    return replace(terms, closed=closed or market.too_dear(sheet, terms.price))


def _why_not_enlarge(sheet: Sheet, group: Warrior, count: int) -> str:
    kind = sheet.type_of(group)
    if locked := why_locked(sheet) or holds.why_held(sheet, group):
        return locked
    if group.role != "henchman" or count < 1:
        return "Only a henchman group takes recruits."
    if not kind.for_hire:
        return "No more of these can be hired."
    if group.count + count > (most := ranks.group_size(sheet, kind)):
        return f"A group holds at most {most}."
    if reason := market.why_not_spend(sheet, replace(group, count=count)):
        return reason
    larger = replace(group, count=group.count + count)
    after = supposing(sheet, warriors=[larger if other is group else other for other in sheet.roster.warriors])
    return ranks.no_room(sheet, group.type, kind, count) or next(iter(after.broken(kind.limits, warrior=larger)), "")


def _more_veterans(sheet: Sheet, group: Warrior) -> int:
    """What is left of a third die, which only some groups may draw on."""
    return int(sheet.roster.marks.get("more_veterans", 0)) if sheet.total("veteran_die", group) else 0


def _why_no_veterans(sheet: Sheet, group: Warrior, needed: int) -> str:
    marks = sheet.roster.marks
    if needed and not marks.get("veterans_rolled"):
        return "An experienced group takes only veterans. Roll for them first."
    if needed > (pool := marks.get("veterans", 0) + _more_veterans(sheet, group)):
        return f"That takes {needed} experience from the veterans, and they have {pool} left."
    return ""


def enlarge(sheet: Sheet, group: Warrior, count: int = 1) -> Reinforcement:
    terms = reinforcement(sheet, group, count)
    if terms.closed:
        raise Refused(f"{group.name}: {terms.closed}")
    market.pay(sheet, terms.hire + terms.premium, group.title)
    if terms.kit:
        market.pay_for_equipment(sheet, terms.kit, "Their equipment")
    if terms.veterans:
        if drawn := min(terms.veterans, _more_veterans(sheet, group)):
            sheet.roster.marks["more_veterans"] -= drawn
        sheet.roster.marks["veterans"] -= terms.veterans - drawn
    sheet.roster.items = [item for item in sheet.roster.items if item not in terms.from_stash]
    group.count += count
    return terms


def why_not_dismiss(sheet: Sheet, warrior: Warrior) -> str:
    between_steps = sheet.roster.status == "active" and sheet.roster.marks.get("settling")
    leads = "The leader cannot be dismissed." if warrior.leader and not is_draft(sheet) else ""
    stays = "" if sheet.type_of(warrior).dismissable or is_draft(sheet) else f"{warrior.title} cannot be dismissed."
    return ("" if between_steps else why_locked(sheet)) or leads or stays or holds.why_kept(sheet, warrior)


def gear_left_behind(sheet: Sheet, warrior: Warrior) -> list[Item]:
    return [item for item in sheet.roster.gear(warrior) if not issued(sheet, item) and not why_stuck(sheet, item)]


def see_off(sheet: Sheet, warrior: Warrior, fate: str, models: int = 1, keep_gear: bool = False) -> list[Item]:
    """Take models off the roster. Returns what each of them left in the stash."""
    roster, kept = sheet.roster, gear_left_behind(sheet, warrior) if keep_gear else []
    roster.items += [replace(item, id=sheet.new_id(), holder=None) for item in kept for _ in range(models)]
    ranks.lose(warrior, fate, models)
    if not warrior.alive:
        roster.items = [item for item in roster.items if item not in kept]
    return kept


def dismiss(sheet: Sheet, warrior: Warrior, models: int, keep_gear: bool = False) -> None:
    """A draft forgets him altogether. Afterwards he stays on file, and nothing is refunded."""
    if reason := why_not_dismiss(sheet, warrior):
        raise Refused(reason)
    if not 1 <= models <= warrior.count:
        raise Refused(f"{warrior.name}: choose from 1 to {warrior.count} models.")
    if not is_draft(sheet):
        see_off(sheet, warrior, "Dismissed.", models, keep_gear)
    elif models < warrior.count:
        warrior.count -= models
    else:
        ranks.forget(sheet, warrior)
