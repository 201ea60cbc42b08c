"""Armies, tasks and realms as the pages list them."""

from dataclasses import dataclass

from django.urls import reverse

from events.drawing import army_url, condition_of, side_of
from events.land.picture import Side
from events.rules.ground import allowance, pace
from events.rules.routes import besieges, why_still
from events.rules.state import Army, Task
from events.rules.tasks import title_for
from events.vantage import Vantage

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


def army_card(vantage: Vantage, army: Army) -> ArmyCard:
    orders = ""
    if army.route or army.attack:
        to = [army.at, *army.route][-1]
        verb = "Attacks" if army.attack else "Besieges" if besieges(vantage.world, army, to) else "Marches to"
        orders = f"{verb} {vantage.where(to)}"
    marches = vantage.commands(army.realm) and vantage.world.phase == "orders" and not why_still(army)
    moves = f"{pace(vantage.rules, army).name}, {allowance(vantage.rules, army):g} movement points"
    side, url, where = side_of(vantage, army), army_url(vantage, army), vantage.where(army.at)
    return ArmyCard(army, side, url, where, moves, condition_of(army), orders, marches)


def army_cards(vantage: Vantage, realm: str) -> list[ArmyCard]:
    return [army_card(vantage, army) for army in vantage.world.armies_of(realm)]


def task_cards(vantage: Vantage, realm: str = "") -> list[TaskCard]:
    """Those that hold up the turn first. With no realm, all that are in view."""
    slug, world = vantage.member.campaign.slug, vantage.world
    tasks = [task for task in world.tasks.values() if task.realms and (not realm or realm in task.realms)]
    return [
        TaskCard(
            task,
            title_for(world, task, realm or vantage.realm),
            reverse("task", args=[slug, realm or vantage.realm or task.realms[0], task.id]),
            ", ".join(world.realms[id].name for id in task.realms),
        )
        for task in sorted([] if vantage.past else tasks, key=lambda task: not task.holds)
    ]


def realm_rows(vantage: Vantage) -> list[dict[str, object]]:
    campaign = vantage.member.campaign
    return [
        {"realm": realm, "side": vantage.side(id), "entrant": entrant, "url": entrant.url_in(campaign)}
        for id, realm in vantage.world.realms.items()
        if (entrant := vantage.entrants.get(id))
    ]
