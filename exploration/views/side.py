"""One side's page at the table: its briefing, and the tally of the battle."""

import json
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaign.engine.errors import Refused
from campaign.leagues.access import CampaignRequest, attempt, members_only, perform
from campaign.leagues.acting import Operation, acting
from campaign.leagues.battles import MOST_SIDES, listed, outcome
from campaign.leagues.models import Side
from exploration import battles
from exploration.briefing import briefing
from exploration.models import Sequence
from exploration.tallies import MOST_AWARDED, MOST_KILLS, Field, Fighter, Marks, tap_in


def _own_side(request: CampaignRequest, id: UUID) -> Side:
    sides = Side.objects.filter(campaign=request.campaign, entrant__kind="warband")
    side = get_object_or_404(sides.select_related("entrant", "battle"), uuid=id)
    if not (side.entrant and request.member.controls(side.entrant)):
        raise PermissionDenied(f"Only its player or an organiser can act for {side}.")
    return side


def _take_taps(request: CampaignRequest, id: UUID) -> Marks | None:
    """Store the form's marks and return them, or None if this side's post-battle has begun."""
    with acting(request.member):
        own = _own_side(request, id)
        field = Field(request.campaign, own.battle)
        if field.begun(own):
            return None
        try:
            shown = dict(json.loads(request.POST.get("shown", "")))
        except (ValueError, TypeError, RecursionError):
            raise Refused("That form was incomplete. Reload the page and try again.") from None
        sent = field.read(own, request.POST)
        tap_in(field, own, shown, sent)
        return sent


def _require_as_sent(request: CampaignRequest, field: Field, own: Side) -> None:
    """Nobody reports or confirms a tally other than the one on their screen."""
    claimed = request.POST.get(f"result:{own.uuid}")
    if field.read(own, request.POST) != field.seen_by(own) or (own.result and claimed and claimed != own.result):
        raise Refused("The other side has entered something meanwhile. Check this page again, then go on.")


@members_only
@require_http_methods(["GET", "HEAD", "POST"])
def side(request: CampaignRequest, id: UUID) -> HttpResponse:
    own, typed = _own_side(request, id), None
    if begun := own.sequences.filter(kind=Sequence.Kind.POST_BATTLE).first():
        return redirect(begun)

    def begin(operation: Operation) -> str:
        current = _own_side(request, id)
        field = Field(operation.campaign, current.battle)
        if not field.begun(current):
            _require_as_sent(request, field, current)
        return battles.finish_battle(operation, current).get_absolute_url()

    if request.method == "POST":
        try:
            typed = request.POST.dict()
            _take_taps(request, id)  # apart from the operation, so that they outlast its refusal
            typed = None
            return perform(request, begin)
        except Refused as refusal:
            messages.error(request, str(refusal))
            own = _own_side(request, id)
    return render(request, "exploration/side.html", _page(Field(request.campaign, own.battle), own, typed))


@members_only
@require_POST
def tally(request: CampaignRequest, id: UUID) -> HttpResponse:
    """Saves each tap as it is made. A form with a fault in it is left for the full submit to explain."""
    with suppress(Refused):
        if (sent := _take_taps(request, id)) is not None:
            return render(request, "exploration/side.html#shown", {"shown": json.dumps(sent), "swap": True})
    return HttpResponse(status=204)


@members_only
@require_POST
def make_ready(request: CampaignRequest, id: UUID) -> HttpResponse:
    own, back = _own_side(request, id), reverse("side", args=[request.campaign.slug, id])

    def begin(operation: Operation) -> str:
        sequence = battles.make_ready(operation, own)
        return sequence.get_absolute_url() if sequence else back

    return attempt(request, begin, back)


def _page(field: Field, own: Side, typed: dict[str, Any] | None) -> dict[str, Any]:
    """`typed` is a form that could not be saved, to be shown as it was sent."""
    seen, fields = field.seen_by(own), field.open_fields(own)
    marks = field.tally.marks | ({name: typed.get(name, "") for name in fields} if typed else {})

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
            "settled": field.begun(side),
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
    }
