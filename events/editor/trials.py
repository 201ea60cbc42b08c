"""Trying a draft's tables on a made-up map. A real one is never offered, since a trial would show its secrets."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from copy import deepcopy
from dataclasses import replace
from functools import partial

from campaign.editor.trying.subjects import Candidate, Copy, Subject
from campaign.engine.errors import RuleError
from campaign.engine.expressions.effort import bounded
from campaign.engine.packs.schema import Pack
from campaign.engine.questions import Oracle, Pending
from campaign.engine.scene import Scene
from campaign.engine.story import Line, note
from campaign.engine.verbs.rolls import RollOnTable, take_row
from campaign.leagues.models import Campaign
from events.editor.proving_ground import proving_ground
from events.rules.forces.units import described
from events.rules.random_events.locating import roll_location
from events.rules.scene import EVERYONE, MapScene
from events.rules.schema import MapRules
from events.rules.state import World
from events.rules.things import UnitThing
from events.rules.turns import after_movement


def candidates(rules: Pack, campaigns: Sequence[Campaign]) -> list[Candidate]:
    assert isinstance(rules, MapRules)
    return [
        Candidate("rolled", "A made-up map, with the location rolled", "Ready-made", partial(_Map, rules, False)),
        Candidate("on-top", "A made-up map, with the event on the army", "Ready-made", partial(_Map, rules, True)),
    ]


class _Map(Subject):
    def __init__(self, rules: MapRules, on_top: bool) -> None:
        self.rules, self.on_top = rules, on_top
        self.land, self.world = proving_ground(rules)
        self.name = "a made-up map"
        self.standing = f"{len(self.world.realms)} realms and {len(self.world.armies)} armies"
        self.members = {
            id: f"{army.name}, unit strength {army.strength}, at {army.at}" for id, army in self.world.armies.items()
        }

    def copy(self, table: str, row: str, member: str) -> Copy:
        return _Copy(self, table, row, member)


class _Copy(Copy):
    def __init__(self, original: _Map, table: str, row: str, member: str) -> None:
        self.original, self.table, self.row, self.member = original, table, row, member
        self.before, self.after = original.world, deepcopy(original.world)

    def runs(self, oracle: Oracle) -> Iterator[Scene]:
        rules = self.original.rules
        scene = MapScene(rules, self.original.land, self.after)
        scene.oracle, scene.title = oracle, rules.tables[self.table].name
        try:
            with bounded(), scene.telling(EVERYONE, "event", scene.title):
                self._play(scene)
        except Pending as pending:
            scene.question = pending.question
        except RuleError as fault:
            scene.fault = str(fault)
        scene.story = scene.all_told()
        yield scene

    def _play(self, scene: MapScene) -> None:
        """In play an event is about no one army, so a step that assumes one must fail here too."""
        army, table = self.after.armies[self.member], scene.rules.tables[self.table]
        is_event = self.table == scene.rules.season.events
        scene.event_at = roll_location(scene) if is_event and not self.original.on_top else army.at
        with nullcontext() if is_event else scene.about(army, unit=UnitThing(army, army.units[0])):
            if row := next((row for row in table.rows if row.roll == self.row), None):
                take_row(row, scene, self.table)
            else:
                RollOnTable(table=self.table).perform(scene)
        after_movement(scene)

    def measures(self) -> dict[str, int]:
        before, after = _figures(self.before), _figures(self.after)
        return {name: after[name] - before[name] for name in before}

    def laid(self) -> list[Line]:
        lines = [note(marker.name) for marker in self.after.markers.values()]
        lines += [note(task.title, "bad" if task.holds else "good") for task in self.after.tasks.values()]
        return lines + [note("An army is lost", "bad") for army in self.after.armies.values() if army.lost]

    def changes(self) -> list[Line]:
        before, after, lines = self.before, self.after, []
        for id, was in before.armies.items():
            if (now := after.armies.get(id)) is None:
                lines.append(note(f"{was.name} is destroyed", "bad"))
            elif now.strength != was.strength:
                text = f"{was.name}, unit strength: {was.strength} → {now.strength}"
                lines.append(note(text, "good" if now.strength > was.strength else "bad"))
            if now and now.lost:
                lines.append(note(f"{was.name} is lost", "bad"))
        for army in (army for id, army in after.armies.items() if id not in before.armies):
            lines.append(note(f"{army.name} at {army.at}: {described(army.units) or 'still gathering'}", "bad"))
        for id, realm in after.realms.items():
            if realm.points != before.realms[id].points:
                lines.append(note(f"{realm.name}, points: {before.realms[id].points} → {realm.points}"))
        lines += [note(f"On the map: {marker.name} at {marker.at}") for marker in after.markers.values()]
        for task in after.tasks.values():
            names = " and ".join(after.realms[id].name for id in task.realms)
            lines.append(replace(note(f"For {names}: {task.title}"), detail=" ".join(task.notes)))
        return lines


def _figures(world: World) -> dict[str, int]:
    armies, tasks = world.armies.values(), world.tasks.values()
    generated = [unit for task in tasks for side in task.sides for unit in side.units]
    return {
        "The realms' models": sum(unit.models for army in armies if army.realm for unit in army.units),
        "Points for the realms": sum(realm.points for realm in world.realms.values())
        + sum(task.points for task in tasks if task.kind == "reinforce")
        + sum(marker.worth for marker in world.markers.values()),
        "Points of new foes": sum(army.points for army in armies if not army.realm)
        + sum(unit.points for unit in generated)
        + sum(task.points for task in tasks if task.kind == "horde"),
    }
