"""A map campaign played at random, through the same operations as the pages."""

from collections.abc import Sequence
from random import Random

from campaign.leagues.acting import acting
from campaign.leagues.models import Member
from events.operations import umpiring
from events.operations.commanding import Deed, answer_task, command
from events.operations.founding import found_realm
from events.presenters import surveying
from events.rules.state import World
from events.simulation import players as at_random
from events.store import load_world, rules_of
from events.terrain import generator
from events.terrain.from_pack import name_parts
from events.terrain.heraldry import arms
from events.terrain.hexes import Grid
from events.terrain.land import DEFAULT_GRID


class RandomWar:
    """Decisions and dice both come from the seed."""

    def __init__(
        self, organiser: Member, players: Sequence[tuple[Member, str]], seed: int, grid: Grid = DEFAULT_GRID
    ) -> None:
        self.organiser, self.campaign, self.chance = organiser, organiser.campaign, Random(seed)
        rules = rules_of(self.campaign)
        land = generator.generate(str(seed), grid, len(players), name_parts(rules), rules.terrains)
        with acting(organiser) as operation:
            surveying.replace_land(operation, land, f"made a map from the seed “{seed}”")
        self.players: dict[str, Member] = {}
        for number, (member, name) in enumerate(players):
            with acting(member) as operation:
                self.players[str(found_realm(operation, name, *arms(number)).uuid)] = member
        for realm in self.players:
            self._muster(realm)

    @property
    def world(self) -> World:
        return load_world(self.campaign)

    def die(self, sides: int) -> int:
        return self.chance.randint(1, sides)

    def command(self, realm: str, deed: Deed) -> None:
        with acting(self.players[realm]) as operation:
            command(operation, realm, deed, die=self.die)

    def advance(self, event: int | None = None) -> World:
        with acting(self.organiser) as operation:
            return umpiring.advance(operation, event=event, die=self.die)

    def _muster(self, realm: str) -> None:
        self.command(realm, lambda scene: at_random.muster(scene, realm, self.chance))

    def give_orders(self, realm: str) -> None:
        self.command(realm, lambda scene: at_random.orders_at_random(scene, realm, self.chance))

    def _answer(self, realm: str, task: str) -> None:
        with acting(self.players[realm]) as operation:
            answer_task(
                operation, realm, task, lambda scene: at_random.answer_at_random(scene, task, self.chance), self.die
            )

    def answer_tasks(self) -> int:
        """Fights first, since they may hold up the rest. Returns how many there were."""
        fights = 0
        while due := [task for task in load_world(self.campaign, "task").tasks.values() if task.realms]:
            task = min(due, key=lambda task: not task.holds)
            fights += bool(task.sides)
            self._answer(task.realms[0], task.id)
        return fights

    def play_turn(self, next_event: int | None = None) -> int:
        """From a turn's orders to the next one's. Returns how many fights there were."""
        fights = self.answer_tasks()
        for realm in self.players:
            self.give_orders(realm)
        world = self.advance()
        while world.phase == "battles":
            fights += self.answer_tasks()
            world = self.advance(next_event)
        return fights
