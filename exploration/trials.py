"""Warbands for the editor to try a rule on. Each trial plays on a copy in memory, so nothing here writes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import count
from uuid import UUID, uuid5

from campaign.editor.trying.subjects import Candidate, Copy, Subject
from campaign.engine.packs.schema import Pack
from campaign.engine.packs.steps import rules_within
from campaign.engine.prose.expressions import capital
from campaign.engine.questions import Oracle
from campaign.engine.scene import Scene
from campaign.engine.story import Line, Tone, note
from campaign.leagues.models import Campaign, Entrant
from exploration.sequences.corrections import last_battle, make_able, table_agenda
from exploration.sequences.playing import NO_BATTLE, Agenda, play_task, task
from exploration.verbs.exploring import Explore
from rosters.models import Warband
from rosters.operations.uniques import found_in_campaign
from rosters.rules import ready_made
from rosters.rules.scene import RosterScene, Surroundings
from rosters.rules.sheet import Sheet
from rosters.rules.state import Roster, Warrior
from rosters.schema.sections import WarbandRules
from rosters.store import find_warband, load_roster

# A trial is replayed for each page, and its answers name warriors by id, so the ids must come out the same.
_IDS = UUID("5b0f4a52-6d3c-4f0e-9c57-1e8a7d2b9c41")
_SAVINGS = {"gold": 100, "treasure": 3}
_TONES: dict[str, Tone] = {"boon": "good", "curse": "curse"}


def candidates(rules: Pack, campaigns: Sequence[Campaign]) -> list[Candidate]:
    assert isinstance(rules, WarbandRules)
    playing = Warband.objects.filter(campaign__in=campaigns).exclude(entrant__status=Entrant.Status.RETIRED)
    found = [
        Candidate(
            f"{each.campaign.slug}.{each.uuid}", str(each), each.campaign.name, partial(stored_warband, rules, each)
        )
        for each in playing.select_related("entrant", "campaign").order_by("campaign", "entrant__name")
    ]
    for id, kind in sorted(rules.warbands.items(), key=lambda pair: pair[1].name):
        for tag in kind.alignments or [""]:
            label = f"{kind.name} ({rules.tags[tag].lower()})" if len(kind.alignments) > 1 else kind.name
            key = f"{id}.{tag}" if tag and tag != kind.alignments[0] else id
            found.append(Candidate(key, label, "Ready-made", partial(_ready_made, rules, id, tag)))
    return found


def stored_warband(rules: WarbandRules, warband: Warband) -> Subject:
    campaign = warband.campaign
    return WarbandOnTrial(
        rules,
        load_roster(warband),
        Surroundings(
            last_battle(warband),
            cache(lambda id: load_roster(find_warband(campaign, id))),
            found_in_campaign=cache(lambda: found_in_campaign(campaign)),
        ),
    )


def _ready_made(rules: WarbandRules, id: str, alignment: str) -> Subject:
    kind, numbers = rules.warbands[id], count()
    tags = list(dict.fromkeys(filter(None, [*kind.tags, alignment])))
    roster = Roster(str(uuid5(_IDS, id)), kind.name, id, tags=tags, purse=dict(kind.purse))
    ready_made.fill(Sheet(rules, roster, lambda: str(uuid5(_IDS, f"{id} {next(numbers)}"))))
    # It has spent all that it had, and with an empty purse no toll could be paid and no loss would show.
    roster.purse |= {id: amount for id, amount in _SAVINGS.items() if id in rules.resources}
    return WarbandOnTrial(rules, roster, Surroundings(NO_BATTLE))


class WarbandOnTrial(Subject):
    def __init__(self, rules: WarbandRules, roster: Roster, surroundings: Surroundings) -> None:
        roster.status = Entrant.Status.ACTIVE.value
        make_able(roster)
        self.rules, self.roster, self.surroundings = rules, roster, surroundings
        self.name = roster.name
        self.charts = {step.chart for step in rules_within(rules.procedures) if isinstance(step, Explore)}
        self.members = {warrior.id: warrior.name for warrior in sorted(roster.living, key=lambda w: not w.leader)}
        purse = ", ".join(f"{roster.purse.get(id, 0)} {word}" for id, word in rules.resources.items())
        self.standing = f"{sum(warrior.count for warrior in roster.living)} {rules.terms.warriors}, {purse}"

    def copy(self, table: str, row: str, member: str) -> Copy:
        agenda = table_agenda(self.rules, table, row, member)
        if table in self.charts:
            # In play an encounter is about no one warrior, so a step that assumes one must fail here too.
            del agenda[0]["values"]["warrior"]
        return _Copy(self, agenda)


class _Copy(Copy):
    def __init__(self, original: WarbandOnTrial, agenda: Agenda) -> None:
        self.original, self.rules, self.agenda = original, original.rules, agenda
        self.before, self.after = original.roster, original.roster.copy()

    def runs(self, oracle: Oracle) -> Iterator[Scene]:
        real, agenda = self.original.surroundings, self.agenda
        others = cache(lambda id: (found := real.roster_of(id)) and found.copy())
        surroundings = Surroundings(real.battle, others, found_in_campaign=real.found_in_campaign)
        for position in count():
            if not agenda or self.after.status == Entrant.Status.RETIRED:
                return
            scene = RosterScene(self.rules, self.after, uuid5(_IDS, str(position)), (), oracle, surroundings)
            play_task(scene, agenda[0])
            yield scene
            following, errands = (
                [task("", each.run, each.values) for each in tasks] for tasks in (scene.next, scene.errands)
            )
            agenda = following + agenda[1:] + errands

    def _pairs(self) -> list[tuple[Warrior, Warrior]]:
        return [(was, now) for was in self.before.living if (now := self.after.warrior(was.id))]

    def measures(self) -> dict[str, int]:
        purse = {
            capital(word): self.after.purse.get(id, 0) - self.before.purse.get(id, 0)
            for id, word in self.rules.resources.items()
        }
        pairs = self._pairs()
        return purse | {
            self.rules.terms.Experience: sum(now.experience - was.experience for was, now in pairs),
            "Deaths": sum(w.lost for w in self.after.warriors) - sum(w.lost for w in self.before.warriors),
        }

    def laid(self) -> list[Line]:
        known = {effect.id for effect in self.before.effects}
        return [
            Line("note", effect.name, effect.text, _TONES.get(effect.kind, "bad"))
            for effect in self.after.effects_in_force
            if effect.id not in known
        ]

    def changes(self) -> list[Line]:
        before, after = self.before, self.after
        lines = [
            _figure(capital(word), before.purse.get(id, 0), after.purse.get(id, 0))
            for id, word in self.rules.resources.items()
        ]
        for was, now in self._pairs():
            lines += self._of_warrior(was, now)
        lines += [note(f"Joins: {w.name}, {w.title}", "good") for w in after.living if not before.warrior(w.id)]
        owned, owns = _gear(before), _gear(after)
        for gear, word, sign in ((owns - owned, "Gained", 1), (owned - owns, "Lost", -1)):
            names = ", ".join(name if number == 1 else f"{name} ×{number}" for name, number in gear.items())
            lines.append(note(f"{word}: {names}", "good" if sign > 0 else "bad") if names else None)
        lines += [note(f"{line.text}: {line.detail}", line.tone) for line in self.laid()]
        remaining = {effect.id for effect in after.effects}
        lines += [note(f"Ended: {effect.name}") for effect in before.effects_in_force if effect.id not in remaining]
        ratings = (Sheet(self.rules, roster).rating for roster in (before, after))
        lines.append(_figure(self.rules.terms.Rating, *ratings))
        return [line for line in lines if line]

    def _of_warrior(self, was: Warrior, now: Warrior) -> list[Line | None]:
        if not now.alive:
            return [note(f"{was.name} is gone. {now.fate}", "bad")]
        then, sheet = Sheet(self.rules, self.before), Sheet(self.rules, self.after)
        skills = [self.rules.skills[id].name for id in now.skills if id not in was.skills]
        spells = [sheet.spell(id).name for id in now.spells if id not in was.spells]
        return [
            _figure(f"{was.name}, models", was.count, now.count),
            _figure(f"{was.name}, {self.rules.terms.experience}", was.experience, now.experience),
            *(
                _figure(f"{was.name}, {id}", then.characteristic(was, id), sheet.characteristic(now, id))
                for id in self.rules.characteristics
            ),
            *(note(f"{was.name} learns {name}", "good") for name in skills + spells),
            note(f"{was.name} now leads") if now.leader and not was.leader else None,
        ]


def _gear(roster: Roster) -> Counter[str]:
    return Counter(item.name for holder in (None, *roster.living) for item in roster.gear(holder))


def _figure(name: str, was: int, now: int) -> Line | None:
    return note(f"{name}: {was} → {now}", "good" if now > was else "bad") if now != was else None
