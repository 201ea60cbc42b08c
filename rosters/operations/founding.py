from collections.abc import Sequence

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign, Entrant
from campaign.leagues.reminders import reminders
from campaign.leagues.season.operations.withdrawing import withdraw
from rosters.models import Warband
from rosters.operations.amending import NAME_LENGTH, Amendment, checked_name, numbered
from rosters.rules import legality, perks
from rosters.rules.ready_made import fill
from rosters.store import new_warband, warband_rules


def names_in_use(campaign: Campaign) -> set[str]:
    playing = Entrant.objects.filter(campaign=campaign).exclude(status=Entrant.Status.RETIRED)
    return {name.casefold() for name in playing.values_list("name", flat=True)}


def require_unused(campaign: Campaign, name: str) -> None:
    if name.casefold() in names_in_use(campaign):
        raise Refused(f"This campaign already has a warband called {name}. Choose another name.")


def unused_name(campaign: Campaign, name: str) -> str:
    taken = names_in_use(campaign)
    choices = (name, *(f"{name[: NAME_LENGTH - 5]} {number}" for number in range(2, len(taken) + 3)))
    return next(choice for choice in choices if choice.casefold() not in taken)


def found_warband(
    operation: Operation,
    *,
    name: str,
    type_id: str,
    alignment: str = "",
    picks: Sequence[str] = (),
    ready_made: bool = False,
) -> Warband:
    """A draft for the acting member. With no name it is called after its type; a neutral one defaults to its first.

    `picks` are its perks. With none, it takes the first.
    """
    rules = warband_rules(operation.campaign.stack)
    kind = rules.warbands.get(type_id)
    if kind is None:
        raise Refused("These rules have no such type of warband.")
    if kind.banned:
        raise Refused(f"A house rule bans {kind.name} from this campaign.")
    name = checked_name(name.strip() or unused_name(operation.campaign, kind.name))
    require_unused(operation.campaign, name)
    if kind.alignments and alignment and alignment not in kind.alignments:
        raise Refused(f"{kind.name} must be {' or '.join(rules.tags[tag].lower() for tag in kind.alignments)}.")
    draft = Amendment(operation, new_warband(operation, operation.member, name, type_id).warband)
    if kind.alignments:
        draft.roster.tags = list(dict.fromkeys([*kind.tags, alignment or kind.alignments[0]]))
    if kind.perks:
        perks.take(draft.sheet, picks or kind.perks.among[: kind.perks.pick])
    if ready_made:
        fill(draft.sheet)
    picked = ", ".join(effect.name for effect in draft.roster.effects)
    hired = ", ".join(numbered(warrior.name, warrior.count) for warrior in draft.roster.living)
    draft.log(
        "founding", f"{name} are founded", f"{kind.name}{picked and f': {picked}'}.", hired and f"Ready-made: {hired}."
    )
    return draft.warband


def muster(operation: Operation, warband: Warband, *, override: str = "") -> None:
    """End the draft. `override` is the reason for doing so with rules broken, which flags the entry."""
    draft = Amendment(operation, warband)
    sheet, roster = draft.sheet, draft.roster
    if not legality.is_draft(sheet):
        raise Refused(f"{roster.name} have already mustered.")
    if not roster.living:
        raise Refused("Hire someone first.")
    broken = [str(breach) for breach in legality.breaches(sheet)]
    if broken and not override.strip():
        raise Refused(f"Not ready to muster. {' '.join(broken)}")
    roster.status = Entrant.Status.ACTIVE.value
    notes = [*broken, f"Reason: {override}"] if broken else []
    draft.log(
        "muster",
        f"{roster.name} muster",
        sheet.rules.terms.fill(f"{sheet.size} $warriors, $rating {sheet.rating}."),
        *notes,
        flagged=bool(broken),
    )


def retire(operation: Operation, warband: Warband) -> None:
    """The roster and its results stay on file."""
    leaving = Amendment(operation, warband)
    leaving.require_unlocked()
    if waiting := reminders(operation.campaign, [warband.entrant]):
        raise Refused(f"{waiting[0].text}. See to that before retiring.")
    leaving.roster.status = Entrant.Status.RETIRED.value
    leaving.log("retirement", f"{leaving.roster.name} retire")
    withdraw(operation.ledger, [leaving.warband.entrant])
