"""One side's page at the table: its briefing, and the tally of the battle."""

import json
from collections.abc import Callable, Iterable
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaign.engine.errors import Refused
from campaign.engine.prose.expressions import listed
from campaign.leagues.access import FORM_METHODS, CampaignRequest, attempt, members_only, perform
from campaign.leagues.acting import Operation, acting
from campaign.leagues.models import Side
from campaign.leagues.operations.battles import MOST_SIDES, outcome, sides_of
from campaign.ledger.hashing import digest
from campaign.web.forms import require_seen
from exploration.battles import fighting
from exploration.battles.briefing import briefing
from exploration.battles.recording import record_taps
from exploration.battles.tallies import MOST_AWARDED, MOST_KILLS, Field, Fighter
from exploration.models import Sequence


def _own_side(request: CampaignRequest, id: UUID) -> Side:
    sides = Side.objects.filter(campaign=request.campaign, entrant__kind="warband")
    side = get_object_or_404(sides.select_related("entrant", "battle"), uuid=id)
    if not (side.entrant and request.member.controls(side.entrant)):
        raise PermissionDenied(f"Only its player or an organiser can act for {side}.")
    return side


def _take_taps(request: CampaignRequest, id: UUID) -> str:
    """An operation of their own, so that they outlast a refusal of what follows. Returns why any was not stored."""
    with acting(request.member) as operation:
        return record_taps(operation, _own_side(request, id), request.POST)


def _require_as_sent(request: CampaignRequest, field: Field, own: Side) -> None:
    """Nobody reports or confirms a tally other than the one on their screen."""
    require_seen(request, outcome(field.sides), "The result")
    claimed = request.POST.get(f"result:{own.uuid}")
    if field.read(own, request.POST) != field.seen_by(own) or (own.result and claimed != own.result and claimed):
        raise Refused("The other side has entered something meanwhile. Check this page again, then go on.")


def _tally_page(request: CampaignRequest, id: UUID, onward: Callable[[Operation], str]) -> HttpResponse:
    typed = None
    if request.method == "POST":
        try:
            typed = request.POST.dict()
            problem, typed = _take_taps(request, id), None
            if problem:
                raise Refused(problem)
            return perform(request, onward)
        except Refused as refusal:
            messages.error(request, str(refusal))
    own = _own_side(request, id)
    field = Field(request.campaign, own.battle)
    context = _page(field, own, typed)
    context["may_take_back"] = not field.played_on and fighting.may_take_back_result(request.member, field.sides)
    return render(request, "exploration/side.html", context)


@members_only
@require_http_methods(FORM_METHODS)
def side(request: CampaignRequest, id: UUID) -> HttpResponse:
    begun = _own_side(request, id).sequences.filter(kind=Sequence.Kind.POST_BATTLE).first()
    if begun and "shown" not in request.POST:
        return redirect(begun)

    def begin(operation: Operation) -> str:
        current = _own_side(request, id)
        field = Field(operation.campaign, current.battle)
        if not field.begun(current):
            _require_as_sent(request, field, current)
        return fighting.finish_battle(operation, current).get_absolute_url()

    return _tally_page(request, id, begin)


@members_only
@require_http_methods(FORM_METHODS)
def amend(request: CampaignRequest, id: UUID) -> HttpResponse:
    """The same page, for a side whose post-battle has begun."""
    own, slug = _own_side(request, id), request.campaign.slug
    if request.method != "POST" and not own.sequences.filter(kind=Sequence.Kind.POST_BATTLE).exists():
        return redirect("side", slug, id)

    def done(operation: Operation) -> str:
        unfinished = own.sequences.filter(finished=None).exclude(kind=Sequence.Kind.ERRAND).first()
        return unfinished.get_absolute_url() if unfinished else reverse("battle", args=[slug, own.battle.uuid])

    return _tally_page(request, id, done)


@members_only
@require_http_methods(FORM_METHODS)
def tally(request: CampaignRequest, id: UUID) -> HttpResponse:
    """For the open page: saves each tap as it is made, and tells what is stored."""
    saving, problem, whole = request.method == "POST", "", True
    _own_side(request, id)
    try:
        problem = _take_taps(request, id) if saving else ""
    except Refused as refusal:
        problem, whole = str(refusal), False
    own = _own_side(request, id)
    field = Field(request.campaign, own.battle)
    layout = _layout(field, own)
    if problem and whole and request.POST.get("layout", layout) != layout:
        messages.error(request, problem)  # the page is about to load again
    marks = field.seen_by(own) if whole else None
    answer = {"saved": saving and not problem, "problem": problem, "marks": marks, "layout": layout}
    return JsonResponse(answer | {"token": get_token(request)})


def _layout(field: Field, own: Side) -> str:
    """It changes when the page needs other fields, or other words."""
    return digest(json.dumps([field.open_fields(own), outcome(field.sides), field.begun(own)]))[:16]


@members_only
@require_POST
def take_back_result(request: CampaignRequest, id: UUID) -> HttpResponse:
    _own_side(request, id)
    page = reverse("side", args=[request.campaign.slug, id])

    def reopen(operation: Operation) -> str:
        own = _own_side(request, id)
        require_seen(request, outcome(sides_of(own.battle)), "The result")
        fighting.take_back_result(operation, own)
        return page

    return attempt(request, reopen, page)


@members_only
@require_POST
def make_ready(request: CampaignRequest, id: UUID) -> HttpResponse:
    own, back = _own_side(request, id), reverse("side", args=[request.campaign.slug, id])

    def begin(operation: Operation) -> str:
        sequence = fighting.make_ready(operation, own)
        return sequence.get_absolute_url() if sequence else back

    return attempt(request, begin, back)


def _changed(typed: dict[str, Any], fields: Iterable[str]) -> dict[str, Any]:
    """Only what the player changed is shown again, or the rest would write over the other side's taps."""
    try:
        shown = dict(json.loads(typed.get("shown", "")))
    except (ValueError, TypeError, RecursionError):
        shown = {}
    return {name: typed.get(name, "") for name in fields if typed.get(name, "") != shown.get(name, "")}


def _page(field: Field, own: Side, typed: dict[str, Any] | None) -> dict[str, Any]:
    """`typed` is a form that could not be saved, to be shown as it was sent."""
    seen, fields = field.seen_by(own), field.open_fields(own)
    marks = field.tally.marks | (_changed(typed, fields) if typed else {})

    def entry(name: str, label: object) -> dict[str, Any]:
        return {"name": name, "label": label, "value": marks.get(name, ""), "open": name in fields}

    def models_of(fighter: Fighter) -> Any:
        return [{"down": entry(f"down:{key}", name), "by": entry(f"by:{key}", name)} for key, name in fighter.models]

    def casualties(side: Side) -> dict[str, Any]:
        fighters = [{"name": each.name, "models": models_of(each)} for each in field.fighters(side)]
        return {
            "side": side,
            "singles": [each["models"][0] for each in fighters if len(each["models"]) == 1],
            "groups": [each for each in fighters if len(each["models"]) > 1],
            "attackers": field.attackers(side),
            "settled": bool(field.settled(side)),
        }

    others = [side for side in field.sides if side != own]
    return {
        "tab": "warband",
        "side": own,
        "battle": field.battle,
        "against": listed(own.enemies_among(field.sides)),
        "outcome": outcome(field.sides),
        "setting": field.rules.name,
        "briefing": briefing(field.sheets[own], own, field.sides),
        "briefings": [
            (side, briefing(field.sheets[side], side, field.sides)) for side in others if side in field.sheets
        ],
        "results": [
            {"result": entry(f"result:{side.uuid}", side), "alliance": entry(f"alliance:{side.uuid}", side)}
            for side in ([own, *others] if len(others) > 1 else [own])
        ],
        "result_choices": Side.Result.choices,
        "alliances": [str(number) for number in range(1, MOST_SIDES // 2 + 1)],
        "casualties": [casualties(side) for side in (own, *others) if side in field.sheets],
        "kills": [entry(f"kills:{f.id}", f.name) for f in field.fighters(own) if f"kills:{f.id}" in fields],
        "kill_counts": [str(number) for number in range(MOST_KILLS + 1)],
        "scenario": entry("scenario", "Scenario"),
        "treasure": entry(f"treasure:{own.uuid}", field.rules.resources.get("treasure", "")),
        "experience": [
            entry(f"xp:{fighter.id}", fighter.name) for fighter in field.fighters(own) if f"xp:{fighter.id}" in fields
        ],
        "hires_now": field.rules.numbers.get("hire_at_set_up"),
        "scenarios": field.rules.tables.get("scenarios"),
        "most_awarded": MOST_AWARDED,
        "shown": json.dumps(seen),
        "layout": _layout(field, own),
        "begun": field.begun(own),
    }
