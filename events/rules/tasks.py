"""Answering tasks. The realm is None when the organiser answers.

| Kind | Answered by |
|---|---|
| battle, skirmish | `report_fight`, with what `form_for` says to ask |
| aftermath | `report_aftermath` |
| horde | `bring_horde` or `roll_horde` |
| reinforce | `raise_reinforcements` or `replace_losses` |
| equipment | `upgrade_unit` |
| item | `name_item` or `reroll_item` |
"""

from campaign.engine.errors import Refused
from campaign.engine.prose.expressions import listed
from events.rules.combat.casualties import report_aftermath, settle_aftermath
from events.rules.combat.results import FightForm, Outcome, form_for, report_fight, settle_fight
from events.rules.forces.reinforcements import raise_reinforcements, replace_losses
from events.rules.random_events.hordes import bring_horde, roll_horde
from events.rules.random_events.stashes import name_item, reroll_item, upgrade_unit
from events.rules.scene import MapScene, action
from events.rules.state import Task, World

__all__ = [
    "FightForm",
    "Outcome",
    "bring_horde",
    "form_for",
    "name_item",
    "raise_reinforcements",
    "replace_losses",
    "report_aftermath",
    "report_fight",
    "reroll_item",
    "roll_horde",
    "title_for",
    "upgrade_unit",
    "waive",
]


def title_for(world: World, task: Task, realm: str = "") -> str:
    """One event can set several armies the same skirmish, so it is named with those of the realm, or with all."""
    armies = [world.armies[id] for side in task.sides for id in side.armies if id in world.armies]
    names = [army.name for army in armies if realm in ("", army.realm)]
    return f"{task.title}: {listed(names)} at {task.at}" if names and task.kind != "battle" else task.title


@action
def waive(scene: MapScene, realm: str | None, task: str) -> None:
    """A fight that is called off is a draw without losses. Casualties that waited are rolled for as usual."""
    due = scene.task(realm, task)
    if due.holds and realm is not None:
        raise Refused(f"Only the organiser can call off “{due.title}”.")
    scene.tell(due.realms, "waived", f"“{due.title}” is {'called off' if due.holds else 'given up'}.")
    if due.kind in ("battle", "skirmish"):
        settle_fight(scene, due, Outcome(None))
    elif due.kind == "aftermath":
        with scene.telling(due.realms, "casualties", due.title):
            settle_aftermath(scene, due, {}, rescued=False)
    else:
        del scene.world.tasks[due.id]
