"""The organiser's turn desk. An organiser who plays sees here only what a player would, until they switch that."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaign.engine.errors import Refused
from campaign.engine.packs.tables import row_at
from campaign.engine.prose.expressions import listed
from campaign.leagues import polling
from campaign.leagues.access import FORM_METHODS, CampaignRequest, organisers_only
from campaign.leagues.acting import Operation
from campaign.leagues.operations.battles import outcome, sides_of
from events.league import disputed_battles
from events.models import Board
from events.operations import founding, oversight, umpiring
from events.presenters.cards import PHASES, realm_rows, task_cards
from events.presenters.viewpoint import Viewpoint, viewpoint_of
from events.rules import realms, turns
from events.rules.movement.ground import guarded
from events.store import load_world
from events.views.guards import on_a_map, page
from events.views.taps import Sent, tap

HIGHEST_RESULT = 666


@on_a_map
@organisers_only
@require_http_methods(FORM_METHODS)
def turn_desk(request: CampaignRequest) -> HttpResponse:
    if request.method == "POST":
        return _act(request)
    mark = polling.mark_of([request.campaign.chain])
    if unchanged := polling.nothing_new(request, mark):
        return unchanged
    viewpoint = viewpoint_of(request.member)
    if viewpoint is None:
        return page(request, "no_map", None)
    world, rules, land = viewpoint.world, viewpoint.rules, viewpoint.land
    gates = [at for at in sorted(guarded(rules, land, world)) if rules.landmark(land.sites[at].kind).bars_the_way]
    holding_up = turns.waiting_for(load_world(request.campaign, "task"))
    disputed = [(battle, outcome(sides_of(battle))) for battle in disputed_battles(request.campaign)]
    context: dict[str, Any] = {
        "mark": mark,
        "phase": PHASES[world.phase],
        "step": umpiring.step_of(world),
        "realms": realm_rows(viewpoint),
        "unready": [realm.name for realm in world.realms.values() if not realm.ready],
        "ready": [id for id, realm in world.realms.items() if realm.ready and world.phase != "battles"],
        "disputed": disputed,
        "unsettled": disputed and world.phase == "battles",
        "tasks": task_cards(viewpoint),
        "held_up": bool(holding_up),
        "shares_missing": any(task.kind == "horde" for task in holding_up),
        "last_turn": world.turn >= rules.season.turns,
        "free_starts": viewpoint.free_starts,
        "gates": [(str(at), viewpoint.where(at)) for at in gates],
        "events": _events(viewpoint),
        "runs": request.member.may_play and not request.campaign.closed,
        "has_played": oversight.realms_played(request.member).exists(),
        "revealed": Board.objects.filter(campaign=request.campaign, revealed=True).exists(),
    }
    response = page(request, "desk", viewpoint, **context)
    if polling.is_poll(request):
        response["HX-Reselect"] = "#live"
    return response


def _events(viewpoint: Viewpoint) -> dict[int, str]:
    """The first result that gives each row of the table."""
    rows, named = viewpoint.rules.tables[viewpoint.rules.season.events].rows, dict[int, tuple[int, str]]()
    for result in range(1, HIGHEST_RESULT + 1):
        if (row := row_at(rows, result)) and id(row) not in named:
            named[id(row)] = (result, row.name or f"Result {result}")
    return dict(named.values())


def _require_still_ready(operation: Operation, sent: Sent) -> None:
    """A realm that has become ready since is no reason to stop."""
    world = load_world(operation.campaign, "realm")
    umpiring.require_step(world, sent.text("step"))
    ready = sent.text("ready").split()
    if names := [realm.name for id, realm in world.realms.items() if id in ready and not realm.ready]:
        raise Refused(f"Nothing was done. Ready when you opened this page, but not now: {listed(names)}.")


def _act(request: CampaignRequest) -> HttpResponse:
    sent, slug = Sent(request), request.campaign.slug
    realm = sent.text("realm")

    def advance(operation: Operation) -> str | None:
        event, at = sent.number("event") if sent.text("event") else None, sent.hex() if sent.text("at") else None
        _require_still_ready(operation, sent)
        world = umpiring.advance(operation, sent.text("step"), event=event, at=at)
        if world.phase == "over":
            return reverse("finale", args=[slug])
        if world.phase == "battles" and sent.text("step").endswith("battles"):
            messages.warning(request, "The turn cannot end yet: there is more to be fought.")
            return None
        said = f"Turn {world.turn} begins: {world.event}." if world.phase == "orders" else "The armies have marched."
        messages.success(request, said)
        return None

    def permit(operation: Operation) -> None:
        umpiring.require_step(load_world(operation.campaign, "world"), sent.text("step"))
        umpiring.grant_permission(operation, realm, sent.hex())
        messages.success(request, "They may pass, this turn.")

    def roll_shares(operation: Operation) -> None:
        umpiring.require_step(load_world(operation.campaign, "world"), sent.text("step"))
        umpiring.roll_missing_shares(operation)

    def grant(operation: Operation) -> None:
        points = sent.number("points")
        umpiring.correct(operation, realm, lambda scene: realms.grant_points(scene, realm, points), sent.text("reason"))
        messages.success(request, "The points are changed.")

    taps = {
        "advance": advance,
        "permit": permit,
        "shares": roll_shares,
        "points": grant,
        "oversight": lambda operation: oversight.set_oversight(operation, sent.on()),
        "withdraw": lambda operation: founding.withdraw_realm(operation, realm),
        "reveal": oversight.lift_fog,
    }
    return tap(request, taps, request.path)
