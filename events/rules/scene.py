"""A world with its rules, land and dice, and the reports of what is done to it.

Every line is told to some audience. Outside `telling` that is the umpire alone, so a slip hides and never leaks.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from uuid import UUID, uuid4

from campaign.engine.errors import Refused, RuleError
from campaign.engine.expressions.effort import Effort
from campaign.engine.expressions.parsing import Expression
from campaign.engine.questions import Answer, Option, Question, Roll, fair_die
from campaign.engine.scene import Scene
from campaign.engine.story import Line, note
from events.rules.schema import MapRules
from events.rules.state import Army, Phase, Realm, Report, Task, World
from events.rules.things import ArmyThing, RealmThing, Secret
from events.terrain.hexes import Hex
from events.terrain.land import Land

P = ParamSpec("P")
T = TypeVar("T")
EVERYONE = None
_UNSEEN = ("umpire", "Out of sight")
_PHASES: dict[Phase, str] = {
    "muster": "the first turn has not begun",
    "orders": "orders are still being given",
    "battles": "the armies have already moved this turn",
    "ended": "the next turn has not begun",
    "over": "the campaign is over",
}

dice = lru_cache(maxsize=512)(Expression)


def _realms(audience: Iterable[str] | None) -> tuple[str, ...] | None:
    return None if audience is None else tuple(dict.fromkeys(filter(None, audience)))


class MapScene(Scene):
    def __init__(
        self, rules: MapRules, land: Land, world: World, die: Callable[[int], int] = fair_die, id: UUID | None = None
    ) -> None:
        super().__init__(rules, id or uuid4(), oracle=self._throw_die)
        self.rules, self.land, self.world, self.die = rules, land, world, die
        self.event_at: Hex | None = None
        self.place_used = False
        self.begin()

    def begin(self) -> None:
        self.effort, self._steps, self._depth = Effort(), 0, 0
        self.variables, self.answers, self.new_answers = {}, {}, []
        self._about = _UNSEEN
        self._reports: dict[tuple[Any, ...], Report] = {(*_UNSEEN, ()): Report(*_UNSEEN, (), [])}
        self.story = self._reports[*_UNSEEN, ()].lines

    def _throw_die(self, question: Question) -> Answer:
        if not isinstance(question, Roll):
            raise RuleError(f"“{question.prompt}” is a question, and on the map there is nobody to put it to.")
        return Answer(question.key, question.prompt, question.throw(self.die), "app")

    # Telling

    @contextmanager
    def telling(self, audience: Iterable[str] | None, kind: str = "", title: str = "") -> Iterator[None]:
        """Lines go to this audience, under the title so far unless another is given. Non-players are left out."""
        outer = self.story, self._about
        realms = _realms(audience)
        self._about = (kind, title) if kind else self._about
        about = _UNSEEN if realms == () else self._about
        self.story = self._reports.setdefault((*about, realms), Report(*about, realms, [])).lines
        try:
            yield
        finally:
            self.story, self._about = outer

    def tell(self, audience: Iterable[str] | None, kind: str, text: str) -> None:
        """A report that is one sentence."""
        self._reports[kind, text, len(self._reports)] = Report(kind, text, _realms(audience), [])

    def retitle(self, kind: str, title: str) -> None:
        self._reports = {
            key: replace(each, title=title) if each.kind == kind else each for key, each in self._reports.items()
        }

    def reports(self) -> list[Report]:
        told = [each for key, each in self._reports.items() if each.lines or isinstance(key[-1], int)]
        return sorted(told, key=lambda each: each.kind == _UNSEEN[0])

    def all_told(self) -> list[Line]:
        """For a trial, which has no secrets."""
        return [line for each in self.reports() for line in each.lines or [note(each.title)]]

    def _tell(self, line: Line, key: str) -> None:
        self.story.append(line)

    @contextmanager
    def given(self, /, **values: Any) -> Iterator[None]:
        owners = [value.owner for value in values.values() if isinstance(value, Secret)]
        with super().given(**values):
            if owners:
                with self.telling(owners if len(set(owners)) == 1 else ()):
                    yield
            else:
                yield

    @contextmanager
    def about(self, army: Army, **values: Any) -> Iterator[None]:
        """A pack's steps know the army and its realm by those names."""
        if army.realm:
            values["realm"] = RealmThing(self, self.world.realms[army.realm])
        with self.given(army=ArmyThing(self, army), **values):
            yield

    # Dice

    def d6(self, about: str) -> int:
        return self.amount(dice("D6"), about)

    def draw(self, about: str, among: Sequence[T]) -> T:
        """One die over the candidates."""
        options = [Option(str(place), "") for place in range(len(among))]
        return among[int(self.pick_at_random(about, options).key)]

    def draw_unseen(self, about: str, among: Sequence[T]) -> T:
        """The size of the die would tell how many there were to choose from."""
        with self.telling(()):
            return self.draw(about, among)

    # What steps see

    @property
    def place(self) -> Hex:
        if self.event_at is None:
            raise RuleError("A step needs the event's hex, and here there is none.")
        self.place_used = True
        return self.event_at

    def name(self, name: str) -> Any:
        if name in self.variables:
            return self.variables[name]
        if name in ("armies", "all_armies"):
            armies = (army for army in self.world.armies.values() if army.realm or name == "all_armies")
            return [ArmyThing(self, army) for army in armies if army.strength]
        if name == "realms":
            return [RealmThing(self, realm) for realm in self.world.realms.values()]
        return str(self.place) if name == "place" else super().name(name)

    # What players name

    def where(self, at: Hex) -> str:
        site = self.land.sites.get(at)
        return f"{site.name} ({at})" if site else str(at)

    def realm(self, id: str) -> Realm:
        if id not in self.world.realms:
            raise Refused("There is no such realm on this map.")
        return self.world.realms[id]

    def army(self, realm: str | None, id: str) -> Army:
        """A rival's army is refused in the same words as one that does not exist. None is the organiser."""
        army = self.world.armies.get(id)
        if army is None or (realm is not None and (not realm or army.realm != realm)):
            raise Refused("You have no such army. It may have merged, or been destroyed.")
        return army

    def task(self, realm: str | None, id: str, *kinds: str) -> Task:
        task = self.world.tasks.get(id)
        if task is None or task.kind == "held" or (realm is not None and realm not in task.realms):
            raise Refused("That is not waiting for you. It may have been dealt with already.")
        if kinds and task.kind not in kinds:
            raise Refused(f"“{task.title}” is not answered in that way.")
        return task

    def on_map(self, at: Hex) -> Hex:
        if not self.land.grid.holds(at):
            columns, rows = self.land.grid
            raise Refused(f"{at} is off the map, which has {columns} columns and {rows} rows.")
        return at

    def only_in(self, *phases: Phase) -> None:
        if self.world.phase not in phases:
            raise Refused(f"That cannot be done now: {_PHASES[self.world.phase]}.")

    def still_on(self) -> None:
        self.only_in("muster", "orders", "battles", "ended")

    def add_task(self, kind: Any, title: str, realms: Iterable[str], **more: Any) -> Task:
        task = Task(self.new_id(), kind, title, list(dict.fromkeys(filter(None, realms))), self.world.turn, **more)
        self.world.tasks[task.id] = task
        return task


def action(act: Callable[Concatenate[MapScene, P], None]) -> Callable[Concatenate[MapScene, P], list[Report]]:
    """Something that a player or organiser does. It returns its reports; if it is refused, discard the world."""

    @wraps(act)
    def reported(scene: MapScene, /, *args: P.args, **more: P.kwargs) -> list[Report]:
        scene.begin()
        try:
            act(scene, *args, **more)
        except RuleError as fault:
            raise Refused(f"A rule could not be carried out, so nothing was done. {fault}") from fault
        return scene.reports()

    return reported
