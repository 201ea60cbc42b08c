"""Armies, tasks and realms as the pages list them."""

from dataclasses import dataclass

from django.urls import reverse

from events.presenters.drawing import army_url, condition_of, side_of
from events.presenters.viewpoint import Viewpoint
from events.rules.movement.ground import allowance, pace
from events.rules.movement.routes import besieges, why_still
from events.rules.state import Army, Task
from events.rules.tasks import title_for
from events.terrain.picture import Side

PHASES = {
    "muster": "Raising armies",
    "orders": "Giving orders",
    "battles": "Battles",
    "ended": "Between turns",
    "over": "The campaign is over",
}


@dataclass(frozen=True)
class ArmyCard:
    """`marches` is whether the member can give it an order now."""

    army: Army
    side: Side
    url: str
    where: str
    pace: str
    condition: list[str]
    orders: str
    marches: bool


@dataclass(frozen=True)
class TaskCard:
    task: Task
    title: str
    url: str
    who: str


def army_card(viewpoint: Viewpoint, army: Army) -> ArmyCard:
    orders = ""
    if army.route or army.attack:
        to = [army.at, *army.route][-1]
        verb = "Attacks" if army.attack else "Besieges" if besieges(viewpoint.world, army, to) else "Marches to"
        orders = f"{verb} {viewpoint.where(to)}"
    marches = viewpoint.commands(army.realm) and viewpoint.world.phase == "orders" and not why_still(army)
    moves = f"{pace(viewpoint.rules, army).name}, {allowance(viewpoint.rules, army):g} movement points"
    side, url, where = side_of(viewpoint, army), army_url(viewpoint, army), viewpoint.where(army.at)
    return ArmyCard(army, side, url, where, moves, condition_of(army), orders, marches)


def army_cards(viewpoint: Viewpoint, realm: str) -> list[ArmyCard]:
    return [army_card(viewpoint, army) for army in viewpoint.world.armies_of(realm)]


def task_cards(viewpoint: Viewpoint, realm: str = "") -> list[TaskCard]:
    """Those that hold up the turn first. With no realm, all that are in view."""
    slug, world = viewpoint.member.campaign.slug, viewpoint.world
    tasks = [task for task in world.tasks.values() if task.realms and (not realm or realm in task.realms)]
    return [
        TaskCard(
            task,
            title_for(world, task, realm or viewpoint.realm),
            reverse("task", args=[slug, realm or viewpoint.realm or task.realms[0], task.id]),
            ", ".join(world.realms[id].name for id in task.realms),
        )
        for task in sorted([] if viewpoint.past else tasks, key=lambda task: not task.holds)
    ]


def realm_rows(viewpoint: Viewpoint) -> list[dict[str, object]]:
    campaign = viewpoint.member.campaign
    return [
        {"realm": realm, "side": viewpoint.side(id), "entrant": entrant, "url": entrant.url_in(campaign)}
        for id, realm in viewpoint.world.realms.items()
        if (entrant := viewpoint.entrants.get(id))
    ]
