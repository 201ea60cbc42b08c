"""What an undo would do to each roster, in words, for its preview."""

from collections.abc import Iterator, Sequence

from campaign.engine.changes import Change, Record
from campaign.engine.phrasing import capital
from campaign.leagues.undo import Rewinder
from rosters.models import Effect, Item, Part, Warband, Warrior
from rosters.schema import WarbandRules

PARTS: dict[str, type[Part]] = {"warrior": Warrior, "item": Item, "effect": Effect}
IF_MADE = {"warrior": "leaves the roster", "item": "taken away", "effect": "lifted"}
IF_DELETED = {"warrior": "rejoins", "item": "given back", "effect": "applies again"}
LEARNT = {"increases": "characteristics", "profile": "characteristics", "skills": "skills", "spells": "spells"}


class RosterOutlook(Rewinder):
    def outlook(self, changes: Sequence[Change]) -> Iterator[tuple[str, str]]:
        warbands = Warband.objects.filter(campaign=self.campaign)
        names = {str(id): name for id, name in warbands.values_list("uuid", "entrant__name")}
        rules = self.campaign.rules
        resources = rules.resources if isinstance(rules, WarbandRules) else {}
        for change in changes:
            if change.kind == "warband" and change.before and change.after:
                then, now = change.before.get("purse", {}), change.after.get("purse", {})
                for resource in now | then:
                    if (held := now.get(resource, 0)) != then.get(resource, 0):
                        word = capital(resources.get(resource, resource))
                        yield names[change.id], f"{word} {held} → {then.get(resource, 0)}"
        holders = {
            str(id): name for id, name in Warrior.objects.filter(campaign=self.campaign).values_list("uuid", "name")
        }
        for kind, model in PARTS.items():
            own = [change for change in changes if change.kind == kind]
            rows = model._default_manager.filter(campaign=self.campaign, uuid__in=[change.id for change in own])
            standing = {str(row.uuid): row for row in rows.select_related("warband")}
            for change in own:
                row, was = standing.get(change.id), change.before or {}
                name, warband = (row.name, str(row.warband.uuid)) if row else (was["name"], was["warband"])
                holder = holders.get(str(was.get("holder", getattr(row, "holder", None))))
                if warband in names and (words := rules.word(_words(change))):
                    yield names[warband], f"{name} ({holder}): {words}" if holder else f"{name}: {words}"


def _words(change: Change) -> str:
    if change.before is None:
        return IF_MADE[change.kind]
    if change.after is None:
        return IF_DELETED[change.kind]
    if change.kind == "warrior":
        return ", ".join(_of_warrior(change.after, change.before))
    return "moves back" if "holder" in change.before else ""


def _of_warrior(now: Record, then: Record) -> Iterator[str]:
    if "count" in then:
        if not now["count"]:
            yield "comes back"
        else:
            yield f"{now['count']} → {then['count']} models" if then["count"] else "gone again"
    if "experience" in then:
        yield f"{now['experience']} → {then['experience']} XP"
    if "role" in then:
        yield "earlier rank"
    if "leader" in then:
        yield "leads again" if then["leader"] else "no longer leads"
    if learnt := sorted({LEARNT[field] for field in then if field in LEARNT}):
        yield f"earlier {' and '.join(learnt)}"
