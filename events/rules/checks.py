"""Faults in a map pack that do not stop it from loading."""

from collections.abc import Iterator, Sequence

from campaign.engine.errors import PackFault
from campaign.engine.packs.steps import Step
from campaign.engine.packs.tables import Row
from campaign.engine.packs.walking import Written
from campaign.engine.verbs.flow import Each, If, Repeat, Run, Say, Set
from campaign.engine.verbs.rolls import LookUp, RollDice, RollOnTable, RollUnder
from events.rules.schema import Levy, MapRules
from events.rules.verbs import MapStep
from events.terrain.land import PLAIN, SITE_KINDS, WATER

_PLAYABLE = (MapStep, Each, If, LookUp, Repeat, RollDice, RollOnTable, RollUnder, Run, Say, Set)
_NOBODY = "on the map there is nobody to ask in the middle of an event"


def steps_fit_the_game(pack: MapRules, parts: Sequence[Written]) -> Iterator[PackFault]:
    for part in parts:
        step = part.value
        if _asks(step):
            yield PackFault(f"this puts a choice, and {_NOBODY}", part.path)
        elif isinstance(step, Step) and not isinstance(step, _PLAYABLE):
            yield PackFault(f"“{step.verb}” cannot be used on the map", part.path)


def _asks(step: object) -> bool:
    if isinstance(step, RollOnTable):
        return bool(step.choice_of_two_if or step.may_reroll_if)
    return isinstance(step, Row) and bool(step.choose)


def map_is_playable(pack: MapRules, parts: Sequence[Written]) -> Iterator[PackFault]:
    if (table := pack.tables.get(pack.season.events)) and not table.dice:
        yield PackFault("the event table needs dice", ("season", "events"))
    for section, known, needed in (
        ("terrains", pack.terrains, (PLAIN, WATER)),
        ("landmarks", pack.landmarks, SITE_KINDS),
        ("place_names", pack.place_names.endings, SITE_KINDS),
    ):
        for id in needed:
            if id not in known:
                yield PackFault(f"maps are made with “{id}”, so it must be here", (section,))
    if not pack.sight.dice.terms:
        yield PackFault(f"“{pack.sight.dice}” is not dice", ("sight", "dice"))
    for id, troop in pack.troops.items():
        if troop.movement not in pack.movements:
            yield PackFault(f"“{troop.movement}” is not among the movements", ("troops", id))
    for part in parts:
        if isinstance(levy := part.value, Levy) and levy.troop in pack.troops:
            troop = pack.troops[levy.troop]
            for extra in (*levy.extras, *levy.extras_from_size):
                if extra not in troop.extras:
                    known_extras = ", ".join(troop.extras) or "none"
                    yield PackFault(f"“{extra}” is not an extra of {troop.name}, which has {known_extras}", part.path)
