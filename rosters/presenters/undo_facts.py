"""What an undo's preview compares on each roster that it touches."""

from collections.abc import Iterator, Sequence

from campaign.engine.prose.expressions import capital
from campaign.leagues.operations.differences import Fact
from campaign.leagues.operations.undo import Rewinder
from campaign.ledger.models import Entry
from campaign.ledger.undoing import changes_of
from rosters.models import Warband
from rosters.rules.sheet import Sheet
from rosters.rules.state import Warrior
from rosters.store import read_sheet


class RosterOutlook(Rewinder):
    def facts(self, entries: Sequence[Entry]) -> Iterator[Fact]:
        touched = {subject for entry in entries for subject in entry.content["about"]}
        touched |= {change.id for entry in entries for change in changes_of(entry)}
        for warband in Warband.objects.filter(campaign=self.campaign).select_related("entrant").order_by("pk"):
            if str(warband.uuid) in touched:
                yield from roster_facts(read_sheet(self.campaign, warband))


def roster_facts(sheet: Sheet) -> Iterator[Fact]:
    roster, band = sheet.roster, sheet.roster.name
    for id in dict.fromkeys([*sheet.rules.resources, *roster.purse]):
        yield Fact(band, (roster.id, "purse", id), capital(sheet.rules.resources.get(id, id)), roster.purse.get(id, 0))
    yield Fact(band, (roster.id, "notes"), "Notes:", roster.notes)
    yield Fact(band, (roster.id, "tags"), "Counts as:", ", ".join(sorted(roster.tags)))
    for warrior in roster.living:
        yield from _warrior(sheet, warrior)
    for holder in (None, *roster.living):
        whose = f" ({holder.name})" if holder else ""
        for item in roster.gear(holder):
            name, place = f"{item.name}{whose}:", holder.name if holder else "the stash"
            yield Fact(band, item.id, f"{item.name}:", place, gone=f"{name} taken away", new=f"{name} given back")
        for effect in roster.effects_on(holder):
            name, state = f"{effect.name}{whose}:", "yet to start" if effect.starts else "in force"
            yield Fact(band, effect.id, name, state, gone=f"{name} lifted", new=f"{name} applies again")
            yield Fact(band, (effect.id, "times"), name, effect.times, "times left")


def _warrior(sheet: Sheet, warrior: Warrior) -> Iterator[Fact]:
    band, id, name, rules = sheet.roster.name, warrior.id, f"{warrior.name}:", sheet.rules
    yield Fact(band, id, "Name:", warrior.name, gone=f"{name} leaves the roster", new=f"{name} comes back")
    counts = {
        "models": warrior.count,
        rules.terms.xp: warrior.experience,
        "advances due": sheet.advances_due(warrior),
    }
    yield from (Fact(band, (id, unit), name, value, unit) for unit, value in counts.items())
    values: dict[str, object] = {
        each: sheet.characteristic(warrior, each) for each in rules.characteristics if each in warrior.profile
    }
    values |= {
        "rank": "leader" if warrior.leader else rules.terms.get(warrior.role, warrior.role),
        "type": warrior.title,
        "skill lists": ", ".join(sorted(warrior.skill_lists)),
        "notes": warrior.notes,
    }
    yield from (Fact(band, (id, label), f"{name} {label}", value) for label, value in values.items())
    learnt = [rules.skills[each].name if each in rules.skills else each for each in warrior.skills]
    learnt += [sheet.spell(each).name for each in warrior.spells]
    for place, each in enumerate(learnt):
        key = (id, "learnt", each, learnt[:place].count(each))
        yield Fact(band, key, gone=f"{name} without {each}", new=f"{name} with {each}")
