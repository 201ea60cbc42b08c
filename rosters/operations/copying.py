from collections import defaultdict

from django.core.exceptions import PermissionDenied

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation
from campaign.leagues.models import Entrant, Member
from rosters.models import Warband
from rosters.operations import uniques
from rosters.operations.amending import Amendment
from rosters.operations.founding import unused_name
from rosters.rules import legality, market
from rosters.rules.sheet import Sheet
from rosters.rules.state import Part, Roster
from rosters.store import find_warband, load_roster, new_warband

# Every other mark is about a battle of the old campaign.
LASTING_MARKS = ("fresh", "welcomed")


def _raw(sheet: Sheet) -> bool:
    """It could have been built from nothing under these rules."""
    roster = sheet.roster
    as_founded = legality.supposing(sheet, status="draft")
    return (
        roster.purse == sheet.type.purse | {"gold": market.founding_gold(as_founded)}
        and not roster.custom
        and all(sheet.type.perks and effect.tag in sheet.type.perks.among for effect in roster.effects)
        and all(w.marks.get("fresh") and not (w.lost or w.flagged or w.increases) for w in roster.warriors)
        and all(w.experience == sheet.type_of(w).experience for w in roster.warriors)
        and all(not item.flagged and (item.paid or legality.issued(sheet, item)) for item in roster.items)
    )


def _carry_over(old: Roster, sheet: Sheet) -> None:
    new, old = sheet.roster, old.copy()
    ids: dict[str, str] = defaultdict(sheet.new_id)
    parts: list[Part] = [*old.warriors, *old.items, *old.effects]
    for part in parts:
        for name in ("id", "holder", "item"):
            if id := getattr(part, name, None):
                setattr(part, name, ids[id])
    for marks in (old.marks, *(warrior.marks for warrior in old.warriors)):
        for name in marks.keys() - LASTING_MARKS:
            del marks[name]
    new.tags, new.purse, new.marks, new.notes = old.tags, old.purse, old.marks, old.notes
    new.warriors, new.items, new.effects, new.custom = old.warriors, old.items, old.effects, old.custom


def copy_warband(operation: Operation, source: Warband) -> Warband:
    """Copy a warband of another campaign into the operation's. One that has never fought arrives as a draft."""
    source = find_warband(source.campaign, source.uuid)
    member = Member.objects.filter(campaign=source.campaign, user=operation.member.user).first()
    if not member or not member.answers_for(source.entrant):
        raise PermissionDenied(f"Only its player or an organiser can copy {source}.")
    if source.campaign_id == operation.campaign.pk:
        raise Refused("Choose a campaign other than its own.")
    old = load_roster(source)
    if old.marks.get("settling") or old.marks.get("afield"):
        raise Refused(source.campaign.rules.terms.fill("Finish the $post_battle first."))
    name = unused_name(operation.campaign, old.name)
    copy = Amendment(operation, new_warband(operation, operation.member, name, old.type).warband)
    if copy.sheet.type.banned and not old.custom:
        raise Refused(f"A house rule bans {copy.sheet.type.name} from that campaign.")
    _carry_over(old, copy.sheet)
    left_behind = uniques.settle_arrival(operation.campaign, copy.sheet)
    raw = _raw(copy.sheet)
    if raw:
        for warrior in copy.roster.warriors:
            warrior.spells = []  # rolled again, where the new league can see the dice
    elif old.status != Entrant.Status.DRAFT:
        copy.roster.status = Entrant.Status.ACTIVE.value
    copy.opening_gold = market.gold(copy.sheet)
    history = "As newly founded." if raw else "It brings its history from there."
    copy.log("founding", f"{name} are copied from another campaign", history, *left_behind, flagged=not raw)
    return copy.warband
