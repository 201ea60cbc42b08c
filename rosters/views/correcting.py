from collections.abc import Sequence
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaign.leagues.access import CampaignRequest, members_only, organisers_only, submit
from campaign.leagues.acting import Operation
from rosters.forms.corrections import Correction, WarriorEdit
from rosters.models import Warband
from rosters.store import load_sheet, roster_game


def _find(request: CampaignRequest, id: UUID) -> Warband:
    return get_object_or_404(Warband.objects.select_related("entrant"), campaign=request.campaign, uuid=id)


def _take(request: CampaignRequest, warband: Warband, forms: Sequence[Correction]) -> HttpResponse | None:
    if request.method == "POST" and not any(form.is_bound for form in forms):
        messages.error(request, "That form was incomplete. Reload the page and try again.")
    form = next((form for form in forms if form.is_valid()), None)
    if form is None:
        return None

    def correct(operation: Operation) -> str:
        form.apply(operation, warband)
        messages.success(request, "Done. It is in the log, with your reason.")
        return reverse("warband", args=[request.campaign.slug, warband.uuid])

    return submit(request, form, correct)


@members_only
@organisers_only
@require_http_methods(["GET", "HEAD", "POST"])
def correct_warband(request: CampaignRequest, id: UUID) -> HttpResponse:
    warband = _find(request, id)
    sheet = load_sheet(request.campaign, warband)
    forms = [form(request.POST, sheet) for form in roster_game(sheet.rules).corrections]
    context = {"tab": "warband", "warband": warband, "warriors": sheet.roster.warriors, "forms": forms}
    return _take(request, warband, forms) or render(request, "rosters/corrections/warband.html", context)


@members_only
@organisers_only
@require_http_methods(["GET", "HEAD", "POST"])
def correct_warrior(request: CampaignRequest, id: UUID, warrior_id: UUID) -> HttpResponse:
    warband = _find(request, id)
    sheet = load_sheet(request.campaign, warband)
    if (warrior := sheet.roster.warrior(str(warrior_id))) is None:
        raise Http404
    form = WarriorEdit(request.POST, sheet, warrior)
    context = {"tab": "warband", "warband": warband, "warrior": warrior, "form": form}
    return _take(request, warband, [form]) or render(request, "rosters/corrections/warrior.html", context)
