from campaign.leagues.acting import Operation
from rosters.models import Warband
from rosters.operations.amending import Amendment, checked_name, numbered
from rosters.rules import market, recruiting
from rosters.rules.legality import is_draft
from rosters.rules.state import Warrior


def hire(
    operation: Operation,
    warband: Warband,
    type_id: str,
    *,
    role: str = "",
    count: int = 1,
    kit: int = 0,
    name: str = "",
) -> Warrior:
    """A Hero, a hired sword (`role="hired"`), or a new group of `count` henchmen."""
    change = Amendment(operation, warband)
    kind, leader = recruiting.type_on_offer(change.sheet, type_id, role), change.roster.leader
    warrior = recruiting.hire(change.sheet, type_id, kind, count, kit, name and checked_name(name))
    who = numbered(kind.name, count) if warrior.name.startswith(kind.name) else f"{warrior.name}, {kind.name}"
    takes_over = f"{warrior.name} takes over from {leader.name}." if leader and warrior.leader else ""
    change.log("hire", f"{change.roster.name} hire {who}", takes_over)
    return warrior


def enlarge_group(operation: Operation, warband: Warband, warrior_id: str, count: int = 1) -> None:
    change = Amendment(operation, warband)
    group, sheet = change.warrior(warrior_id), change.sheet
    terms = recruiting.enlarge(sheet, group, count)
    change.log(
        "hire",
        f"{change.roster.name} add {count} to {group.name}",
        f"Veterans: {terms.veterans} experience, for {market.money(sheet, terms.premium)}." if terms.veterans else "",
        f"From the stash: {', '.join(item.name for item in terms.from_stash)}." if terms.from_stash else "",
    )


def dismiss(
    operation: Operation, warband: Warband, warrior_id: str, models: int | None = None, *, keep_gear: bool = False
) -> None:
    """The whole of a group, unless `models` says how many. A draft gets its gold back."""
    change = Amendment(operation, warband)
    warrior, sheet = change.warrior(warrior_id), change.sheet
    models = warrior.count if models is None else models
    who = warrior.name if models == warrior.count else f"{models} of {warrior.name}"
    kept = recruiting.gear_left_behind(sheet, warrior) if keep_gear and not is_draft(sheet) else []
    recruiting.dismiss(sheet, warrior, models, keep_gear)
    stashed = ", ".join(numbered(item.name, models) for item in kept)
    verb = "strike off" if is_draft(sheet) else "dismiss"
    change.log("dismissal", f"{change.roster.name} {verb} {who}", stashed and f"To the stash: {stashed}.")
