"""The map as the league sees it. A realm's rating and points are its holdings, which everyone knows."""

from collections.abc import Iterator, Mapping, Sequence

from django.urls import reverse

from campaign.engine.changes import Record
from campaign.engine.prose.expressions import listed
from campaign.engine.story import note
from campaign.leagues.acting import Operation
from campaign.leagues.models import Award, Battle, Campaign, Entrant, Round, Side
from campaign.leagues.operations.battles import MOST_SIDES, open_battle, report_result, sides_of
from campaign.leagues.reminders import PrivateReminder, Reminder
from events.rules.realms import score
from events.rules.state import Task
from events.rules.tasks import title_for
from events.store import OpenMap, load_world
from events.terrain.hexes import Hex

REALM, HOLDINGS = "realm", "Holdings: "
BY_HOLDINGS = {"won": 0, "drew": 0, "bye": 0, "tie_breaks": []}
LONGEST_REASON = 200


def realms_of(campaign: Campaign) -> dict[str, Entrant]:
    """Withdrawn ones too, by id, oldest first."""
    entrants = Entrant.objects.filter(campaign=campaign, kind=REALM).select_related("player__user").order_by("pk")
    return {str(entrant.uuid): entrant for entrant in entrants}


def keep_score(opened: OpenMap, before: Mapping[str, Record]) -> None:
    """An award in each turn that changes a realm's holdings, so that the standings can be shown as of any turn."""
    operation, scene = opened.operation, opened.scene
    scores, lines, about = score(scene.rules, scene.land, scene.world), [], []
    for id, entrant in realms_of(operation.campaign).items():
        if points := scores.get(id, 0) - entrant.rating:
            had, has = (_held(id, pieces) for pieces in (before, opened.stored))
            deeds = [
                f"{verb} {listed([scene.where(at) for at in sorted(places)])}"
                for verb, places in (("gained", has - had), ("lost", had - has))
                if places
            ]
            reason = f"{HOLDINGS}{'; '.join(deeds) or 'valued afresh'}"[:LONGEST_REASON]
            entrant.rating += points
            operation.ledger.save(entrant)
            campaign = operation.campaign
            operation.ledger.save(
                Award(campaign=campaign, entrant=entrant, round=campaign.round, points=points, reason=reason)
            )
            lines.append(note(f"{entrant}: {points:+}, now {entrant.rating}", "good" if points > 0 else "bad"))
            about.append(id)
    if lines:
        operation.ledger.log("award", "Holdings are counted", about=about, lines=lines)


def _held(realm: str, pieces: Mapping[str, Record]) -> set[Hex]:
    holdings = (piece["state"] for piece in pieces.values() if piece["kind"] == "holding")
    return {Hex(*holding["at"]) for holding in holdings if holding["realm"] == realm}


def record_battle(operation: Operation, fight: Task) -> None:
    """The league learns who beat whom, and neither where nor with what."""
    campaign, realms = operation.campaign, realms_of(operation.campaign)
    teams = [side.realms[: MOST_SIDES // len(fight.sides)] for side in fight.sides]
    if not all(teams):
        return
    team_of = {realms[id].pk: place for place, team in enumerate(teams) for id in team}
    round = Round.objects.get(campaign=campaign, number=campaign.round)
    battle = open_battle(operation, [realms[id] for team in teams for id in team], round=round)
    sides = sides_of(battle)
    places = {side.pk: team_of[side.entrant_id or 0] for side in sides}
    alliances = {pk: place + 1 for pk, place in places.items() if len(teams[place]) > 1}
    report_result(operation, battle, results_of(fight, sides, fight.winner), alliances=alliances)


def results_of(fight: Task, sides: Sequence[Side], winner: int | None) -> dict[int, str]:
    """By the key of each of the league's sides."""
    if winner is None:
        return {side.pk: Side.Result.DREW.value for side in sides}
    won = {side.pk for side in sides if side.entrant and str(side.entrant.uuid) in fight.sides[winner].realms}
    return {side.pk: (Side.Result.WON if side.pk in won else Side.Result.LOST).value for side in sides}


def disputed_battles(campaign: Campaign) -> list[Battle]:
    return list(Battle.objects.filter(campaign=campaign, sides__dispute__gt="").distinct().order_by("pk"))


def map_reminders(campaign: Campaign) -> Iterator[Reminder]:
    """Who is ready is public. A task would show whom an event befell."""
    if campaign.closed:
        return
    world, slug = load_world(campaign, "realm", "task"), campaign.slug
    if any(task.sides and task.kind != "battle" for task in world.tasks.values()):
        world.armies = load_world(campaign, "army").armies
    for id, entrant in realms_of(campaign).items():
        if id not in world.realms:
            continue
        tasks = [task for task in world.tasks.values() if id in task.realms and task.kind != "held"]
        for task in sorted(tasks, key=lambda task: not task.holds):
            # Equipment keeps until it is needed, perhaps for the whole campaign.
            if task.kind != "equipment":
                action = "Enter the result" if task.sides else "Deal with it"
                url = reverse("task", args=[slug, id, task.id])
                yield PrivateReminder(entrant, title_for(world, task, id), action, url)
        if not world.realms[id].ready and world.phase == "muster":
            yield Reminder(entrant, "Still raising its armies", "Raise armies", entrant.url_in(campaign))
        elif not world.realms[id].ready and world.phase == "orders":
            yield Reminder(entrant, f"Orders for turn {world.turn}", "Give orders", reverse("map", args=[slug]))
