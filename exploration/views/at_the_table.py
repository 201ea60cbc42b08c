"""What the battle screen asks of the server while it stays open."""

from uuid import UUID

from django.http import Http404, HttpResponse, JsonResponse, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign.engine.errors import Refused
from campaign.leagues.access import FORM_METHODS, CampaignRequest, attempt, form_key, members_only
from campaign.leagues.acting import Operation, acting
from campaign.ledger.writing import AlreadyDone
from campaign.web.forms import INCOMPLETE
from exploration.battles import throwing
from exploration.battles.matchup import Matchup
from exploration.battles.recording import record_tap
from exploration.battles.screen import layout_of, rout_tests_in
from exploration.battles.tallies import MOST_TURNS, Field
from exploration.views.side import own_side, take_taps


def _number(sent: QueryDict, name: str, most: int) -> int:
    text = sent.get(name, "")
    if not (text.isascii() and text.isdigit() and len(text) < 5 and int(text) <= most):
        raise Refused("Tap every die that you rolled." if name.startswith("face") else INCOMPLETE)
    return int(text)


def _throw(request: CampaignRequest, operation: Operation, id: UUID) -> None:
    sent, own = request.POST, own_side(request, id)
    tapped = sorted(name for name in sent if name.startswith("face-"))
    faces = None if sent.get("dice") == "app" else [_number(sent, name, 1000) for name in tapped]
    if sent.get("throw") == "scenario":
        throwing.roll_for_scenario(operation, own, faces)
    else:
        throwing.take_rout_test(operation, own, faces, _number(sent, "turn", MOST_TURNS), _number(sent, "needs", 100))


def _take_queued(request: CampaignRequest, id: UUID) -> str:
    """One thing from a phone's queue. If it comes again, it gets the answer that it had, and changes nothing."""
    sent = request.POST
    try:
        with acting(request.member, form_key(request)) as operation:
            if "throw" in sent:
                _throw(request, operation, id)
                return ""
            problem = record_tap(operation, own_side(request, id), sent["tap"], sent.get("was", ""), sent.get("to", ""))
            operation.ledger.location = problem
            return problem
    except AlreadyDone as done:
        return done.location


@members_only
@require_http_methods(FORM_METHODS)
def tally(request: CampaignRequest, id: UUID) -> HttpResponse:
    """Saves a tap, a throw or the whole form, and tells what is stored."""
    saving, problem = request.method == "POST", ""
    own = own_side(request, id)
    if saving:
        try:
            problem = (_take_queued if request.POST.keys() & {"tap", "throw"} else take_taps)(request, id)
        except Refused as refusal:
            problem = str(refusal)
        own = own_side(request, id)
    field = Field(request.campaign, own.battle)
    stored = {"marks": field.seen_by(own), "tests": rout_tests_in(field), "layout": layout_of(field, own)}
    return JsonResponse(stored | {"saved": saving and not problem, "problem": problem, "token": get_token(request)})


@members_only
@require_POST
def throw(request: CampaignRequest, id: UUID) -> HttpResponse:
    own_side(request, id)
    page = reverse("side", args=[request.campaign.slug, id])

    def log_it(operation: Operation) -> str:
        _throw(request, operation, id)
        return page

    return attempt(request, log_it, page)


@members_only
@require_safe
def odds(request: CampaignRequest, id: UUID) -> HttpResponse:
    own = own_side(request, id)
    field = Field(request.campaign, own.battle)
    if not field.rules.combat:
        raise Http404
    context = {"tab": "warband", "side": own, "matchup": Matchup(field, own, request.GET)}
    return render(request, f"exploration/{'table/odds' if 'HX-Request' in request.headers else 'odds'}.html", context)
