"""Putting a wrong winner right, however much has been played since.

The fight is gone over twice on the map as it then stood, with the dice that were thrown: as it was entered, and as it
should have been. The difference is made to today's map. No turn is wound back, so no order is played or seen twice.
"""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace

from events.rules.combat import casualties
from events.rules.combat.losses import clear_the_dead, remove_army
from events.rules.combat.results import Outcome, carry_on, settle_fight, verdict
from events.rules.forces.units import counted, mourn, unmourn
from events.rules.movement.ground import impassable, landmark_at, open_near
from events.rules.random_events import cults
from events.rules.realms import change_hands
from events.rules.scene import EVERYONE, MapScene, action
from events.rules.schema import MapRules
from events.rules.state import Army, Side, Task, Unit, World
from events.terrain.hexes import Hex
from events.terrain.land import Land


@dataclass(frozen=True)
class Fought:
    """A fight with its result as it stands. The `land` and `world` are those of just before it was entered."""

    land: Land
    world: World
    task: Task
    outcome: Outcome
    thrown: Mapping[str, Sequence[int]]

    @property
    def armies(self) -> list[Army]:
        return [self.world.armies[id] for side in self.task.sides for id in side.armies]

    def ending(self, rules: MapRules, winner: int | None) -> World:
        """Whatever else this sets off, such as a search of ruins, is never copied, and so needs no fair dice."""
        world = deepcopy(self.world)
        world.markers = {id: each for id, each in world.markers.items() if each.kind != "aftermath"}
        world.tasks = {id: each for id, each in world.tasks.items() if each.kind != "held"}
        scene = MapScene(rules, self.land, world, lambda sides: 1)
        settle_fight(scene, world.tasks[self.task.id], replace(self.outcome, winner=winner), self.thrown)
        return world


@action
def rehearse(scene: MapScene, fought: Fought, winner: int | None) -> None:
    """For a preview: all of `overturn` that needs no new dice."""
    with scene.telling(fought.task.realms, "correction", fought.task.title):
        _Overturn(scene, fought, winner).mend()


@action
def overturn(scene: MapScene, fought: Fought, winner: int | None) -> None:
    with scene.telling(fought.task.realms, "correction", f"A result is put right: {fought.task.title}"):
        scene.say(f"It was entered in turn {fought.world.turn}, and is now this.")
        scene.say(verdict(fought.task, winner))
        overturning = _Overturn(scene, fought, winner)
        overturning.mend()
        overturning.roll_for_the_restored()
    carry_on(scene)


def _units(world: World) -> Iterator[tuple[Army, Unit]]:
    return ((army, unit) for army in world.armies.values() for unit in army.units)


def _find(world: World, id: str) -> tuple[Army, Unit] | None:
    return next(((army, unit) for army, unit in _units(world) if unit.id == id), None)


def _bearer(world: World, item: str) -> tuple[Army, Unit] | None:
    return next(((army, unit) for army, unit in _units(world) if item in unit.items), None)


def _holder(world: World, at: Hex) -> tuple[str, bool]:
    holding = world.holding_at(at)
    return (holding.realm, holding.cult) if holding else ("", False)


class _Overturn:
    """`was` is the map straight after the result that stands, and `right` what it should have been."""

    def __init__(self, scene: MapScene, fought: Fought, winner: int | None) -> None:
        self.scene, self.now, self.fought, self.winner = scene, scene.world, fought, winner
        self.was, self.right = (fought.ending(scene.rules, each) for each in (fought.outcome.winner, winner))
        self.turns_ended = self.now.turn - fought.world.turn + (self.now.phase in ("ended", "over"))
        marches = [world.turn - (world.phase == "orders") for world in (self.now, fought.world)]
        self.marched_since = marches[0] > marches[1]
        at = fought.task.at
        self.field_as_left = at is not None and _holder(self.now, at) == _holder(self.was, at)
        self.restored: list[tuple[Army, Unit]] = []

    def mend(self) -> None:
        for army in self.fought.armies:
            self._place(army.id)
        for army in self.fought.armies:
            for unit in army.units:
                self._recount(unit.id)
        self._relics()
        for army in [army for army in self.now.armies.values() if any(not unit.living for unit in army.units)]:
            clear_the_dead(self.scene, army)
        self._holding()
        self._digging()
        self._casualties_waiting()

    def _tell(self, army: Army, text: str) -> None:
        with self.scene.telling([army.realm] if army.realm else self.fought.task.realms):
            self.scene.say(text)

    def _place(self, id: str) -> None:
        """Once the armies have marched again, only one that has held the field by mistake is moved."""
        scene, now = self.scene, self.now
        army, was, right = (world.armies.get(id) for world in (now, self.was, self.right))
        if not (army and was):
            return
        if not right:
            if not army.realm:
                self._tell(army, f"{army.name}: beaten, and taken off the map.")
                remove_army(scene, army)
            return
        army.returning = right.returning if army.returning == was.returning else army.returning
        battles = [task for task in now.tasks.values() if task.kind == "battle"]
        battles = [task for task in battles if any(id in side.armies for side in task.sides)]
        if was.at == right.at:
            army.spent = right.spent if not self.turns_ended else army.spent
            return
        settled = self.marched_since and (battles or army.at != self.fought.task.at)
        if army.at != was.at or settled or impassable(scene.rules, scene.land, right.at):
            if army.realm:
                self._tell(army, f"{army.name} stays where it is now.")
            return
        for task in battles:
            del now.tasks[task.id]
        army.at, army.garrison, army.route, army.attack = right.at, right.garrison, [], False
        army.spent = right.spent and now.phase == "battles"
        if not self.turns_ended:
            army.came_from, army.route, army.attack = right.came_from, right.route, right.attack
        if army.realm:
            # Said whether or not it has orders, which the organiser may have no right to know.
            afresh = " Any orders that it had must be given again." * (now.phase == "orders")
            self._tell(army, f"{army.name} is at {scene.where(right.at)}, not {scene.where(was.at)}.{afresh}")
            now.realms[army.realm].ready &= not afresh

    def _recount(self, id: str) -> None:
        was, right = _find(self.was, id), _find(self.right, id)
        if not was:
            return self._restore(*right) if right else None
        kin = (each for each in _units(self.now) if each[1].origin == was[1].origin)
        if not (found := _find(self.now, id) or next(kin, None)):
            return None
        (army, unit), should = found, right[1] if right else replace(was[1], models=0, down=0, out=0, resting=0)
        living, recovering = unit.living, unit.recovering
        if self.turns_ended < 2:
            hurt = ("out", "resting")[self.turns_ended]
            more = max(should.out - was[1].out, -getattr(unit, hurt))
            setattr(unit, hurt, getattr(unit, hurt) + more)
            unit.models -= more
        unit.models += should.living - was[1].living
        for name in ("out", "resting", "down"):  # it may have had other losses since
            short = min(max(0, -unit.models), getattr(unit, name))
            setattr(unit, name, getattr(unit, name) - short)
            unit.models += short
        unit.models = max(0, unit.models)
        mourn(self.scene, army, unit, max(0, living - unit.living))
        unmourn(self.scene, army, unit, max(0, unit.living - living))
        said = [f"{counted(unit.living, 'model')}, not {living}"] * (unit.living != living)
        said += [f"{unit.recovering} out of action, not {recovering}"] * (unit.recovering != recovering)
        if said:
            with self.scene.telling([army.realm]):
                self.scene.say(f"{army.name}, {unit.name}: {'; '.join(said)}.")
        return None

    def _restore(self, home: Army, unit: Unit) -> None:
        """A unit that the wrong result wiped out, and if need be its army."""
        scene, now = self.scene, self.now
        if (home.realm and home.realm not in now.realms) or (home.kind == "defenders" and not self.field_as_left):
            return
        if _find(now, unit.id):
            return  # the organiser has put it back already
        if home.id not in now.armies:
            at = (
                open_near(scene.rules, scene.land, now, home.at)
                if impassable(scene.rules, scene.land, home.at)
                else None
            )
            spent = home.spent and now.phase == "battles"
            now.armies[home.id] = replace(home, at=at or home.at, units=[], route=[], attack=False, spent=spent)
            where = f", at {scene.where(at or home.at)}" * bool(home.realm)
            self._tell(home, f"{home.name} is back on the map{where}.")
            if home.kind in ("defenders", "raiders") and not now.marked("cult"):
                now.markers |= {each.id: each for each in self.right.marked("cult")}
        army, relics = now.armies[home.id], {each.name for each in self.fought.world.relics.values()}
        unit = replace(unit, items=[item for item in unit.items if item not in relics])
        army.units.append(unit)
        self.restored.append((army, unit))
        unmourn(scene, army, unit, unit.living)
        rolled = f" Its {counted(unit.down, 'model')} lost in the fight will be rolled for." * bool(unit.down)
        with scene.telling([army.realm]):
            scene.say(f"{army.name}, {unit.name}: back, with {counted(unit.living, 'model')}.{rolled}")

    def roll_for_the_restored(self) -> None:
        """An army that was destroyed outright never had its casualties rolled for."""
        for army, unit in self.restored:
            won = self.winner is not None and army.id in self.fought.task.sides[self.winner].armies
            casualties.roll_for(self.scene, Side("", armies=[army.id]), {unit.id: unit.down}, won)
            for _ in range(min(2, self.turns_ended)):
                unit.recover()

    def _relics(self) -> None:
        for relic in self.fought.world.relics.values():
            was, right, now = (_bearer(world, relic.name) for world in (self.was, self.right, self.now))
            if (was and was[1].id) == (right and right[1].id) or (now and now[0].realm) != (was and was[0].realm):
                continue
            if now:
                now[1].items.remove(relic.name)
                self._tell(now[0], f"{now[0].name} gives up {relic.name}.")
            self.now.relics = {id: each for id, each in self.now.relics.items() if each.name != relic.name}
            if heir := right and _find(self.now, right[1].id):
                self.now.relics[relic.id] = relic
                heir[1].items.append(relic.name)
                self._tell(heir[0], f"{heir[0].name} has {relic.name}.")

    def _holding(self) -> None:
        scene, at = self.scene, self.fought.task.at
        if at is None or _holder(self.was, at) == _holder(self.right, at):
            return
        (realm, cult), landmark = _holder(self.right, at), landmark_at(scene.rules, scene.land, at)
        if not (self.field_as_left and landmark and landmark.held):
            scene.tell(EVERYONE, "holding", f"{scene.where(at)} has changed hands since, and stays as it is.")
        elif cult:
            if not self.now.marked("cult"):
                self.now.markers |= {each.id: each for each in self.right.marked("cult")}
            cults.convert(scene, at)
        else:
            heir = self.now.realms.get(realm)
            change_hands(scene, at, heir.id if heir else "")
            scene.tell(EVERYONE, "holding", f"{scene.where(at)} is {f'held by {heir.name}' if heir else 'neutral'}.")

    def _digging(self) -> None:
        for find in self.now.marked("find"):
            was, right = self.was.markers.get(find.id), self.right.markers.get(find.id)
            if find.gone or not (was and right) or was.digger == right.digger:
                continue
            digger = self.now.armies.get(right.digger)
            if digger and digger.at == find.at:
                find.digger, find.dug = digger.id, right.dug + self.turns_ended
                self._tell(digger, f"{digger.name} goes on digging at {self.scene.where(find.at)}.")
            elif was.digger and find.digger == was.digger:
                self._tell(self.now.armies[find.digger], f"The digging at {self.scene.where(find.at)} is abandoned.")
                find.digger, find.dug = "", 0

    def _casualties_waiting(self) -> None:
        """Those that lie on the field for an aftermath are rolled for as the right side's."""
        fight = self.fought.task
        for task in self.now.tasks.values():
            if task.kind in ("held", "aftermath") and (task.at, task.turn) == (fight.at, fight.turn):
                for place, side in enumerate(fight.sides):
                    if side.name == task.sides[0].name:
                        task.winner = None if self.winner is None else int(self.winner != place)
