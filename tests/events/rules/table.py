"""A map to set armies on, with dice that fall as a test says."""

from functools import cache
from random import Random

from django.conf import settings

from campaign.engine.packs.loading import build_pack, parse_files, read_folder
from events.rules import realms, tasks, turns
from events.rules.movement import routes
from events.rules.scene import MapScene
from events.rules.state import Army, Unit, World
from events.terrain.hexes import Hex
from events.terrain.land import Land, Site, Start

RED, BLUE, GREEN = "red", "blue", "green"
QUIET = 52


@cache
def shipped():
    return parse_files(read_folder(settings.ASSETS / "fixtures" / "map-campaign"))


@cache
def rules(edits=""):
    return build_pack([shipped(), *([parse_files({"edits.yaml": f"amends: map-campaign\n{edits}"})] if edits else [])])


class Table:
    """Plains. Red holds 1,1 and 2,1; Blue 22,17 and 21,17; Green 22,1 and 21,1.

    Supply reaches everywhere, unless a test gives `edits` of its own.
    """

    def __init__(self, edits="supply: {reach: 99}", players=(RED, BLUE)):
        self.land, self.world, self.due, self.rest, self.told = Land.blank(), World("world"), [], None, []
        for city, fort in (((1, 1), (2, 1)), ((22, 17), (21, 17)), ((22, 1), (21, 1))):
            self.land.starts.append(Start(self.site("city", *city), self.site("fort", *fort)))
        self.rules = rules(edits)
        self.scene = MapScene(self.rules, self.land, self.world, self._die)
        for id in players:
            realms.found_realm(self.scene, id, id.title())

    def _die(self, sides):
        if self.due:
            return self.due.pop(0)
        assert self.rest, f"a D{sides} was rolled that the test did not expect"
        return min(self.rest, sides) if isinstance(self.rest, int) else self.rest.randint(1, sides)

    def do(self, act, *args, dice=(), rest=None, **more):
        """All of `dice` must be rolled. `rest` is the face of any more, or "any"."""
        self.due, self.rest = list(dice), Random(1) if rest == "any" else rest
        reports = act(self.scene, *args, **more)
        assert not self.due, f"{self.due} were never rolled"
        self.told += reports
        return reports

    def site(self, kind, column, row, owner=""):
        at = Hex(column, row)
        self.land.sites[at] = Site(kind, f"{kind.title()} {column}-{row}")
        if owner:
            realms.change_hands(self.scene, at, owner)
        return at

    def paint(self, terrain, *hexes):
        self.land.terrain.update({Hex(*at): terrain for at in hexes})

    def army(self, realm, column, row, *sizes, name="", **unit):
        id = self.scene.new_id()
        name = name or f"{realm.title()} army {len(self.world.armies) + 1}"
        unit = {"cost": 10} | unit
        units = [Unit(f"{id}-{n}", f"Pikes of {name}", "core", size, **unit) for n, size in enumerate(sizes or [30])]
        army = self.world.armies[id] = Army(id, name, Hex(column, row), realm, units=units)
        return army

    def begin(self, result=QUIET, at=(11, 9), **dice):
        return self.do(turns.begin_turn, result, Hex(*at), **dice)

    def order(self, army, column, row, attack=False):
        return self.do(routes.give_order, army.realm, army.id, Hex(column, row), attack)

    def route(self, army, column, row):
        return routes.plan_route(self.rules, self.land, self.world, army, Hex(column, row))

    def move(self, **dice):
        return self.do(turns.resolve_movement, **dice)

    def end(self, **dice):
        return self.do(turns.end_turn, **dice)

    def finish(self, rest=1):
        """The rest of the turn, with nobody sighting anybody."""
        if self.world.phase == "orders":
            self.move(rest=rest)
        self.end(rest=rest)

    def tasks(self, kind):
        return [task for task in self.world.tasks.values() if task.kind == kind]

    def task(self, kind):
        [task] = self.tasks(kind)
        return task

    def fight(self, winner, losses=(), task=None, dice=(), rest=None, **more):
        """`winner` is an army, a side's place or None; `losses` are pairs of a unit and a number."""
        task = task or next(each for each in self.world.tasks.values() if each.kind in ("battle", "skirmish"))
        if isinstance(winner, Army):
            winner = next(place for place, side in enumerate(task.sides) if winner.id in side.armies)
        outcome = tasks.Outcome(winner, {unit.id: number for unit, number in losses}, **more)
        return self.do(tasks.report_fight, task.realms[0], task.id, outcome, dice=dice, rest=rest)

    def others(self, kind):
        return [army for army in self.world.armies.values() if army.kind == kind]

    def holder(self, at):
        holding = self.world.holding_at(at)
        return holding and ("cult" if holding.cult else holding.realm)


def heard(reports, realm):
    """All that a realm is told, as one text."""
    own = [report for report in reports if report.audience is None or realm in report.audience]
    return "\n".join(f"{report.title} {[line.plain() for line in report.lines]}" for report in own)


def sizes(units):
    return [(unit.troop, unit.models) for unit in units]
