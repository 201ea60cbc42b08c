from collections.abc import Callable
from uuid import UUID

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaign.engine.errors import Refused
from campaign.leagues.access import CampaignRequest, members_only, organisers_only, posted, submit
from campaign.leagues.acting import Operation
from campaign.leagues.log import entries_for, entry_for, readable_by
from campaign.leagues.models import Battle
from campaign.leagues.operations.battles import outcome, sides_of
from campaign.leagues.operations.differences import in_lines
from campaign.leagues.operations.undo import LONGEST_REASON, entries_of_battle, preview, undo
from campaign.web.forms import require_seen


class UndoForm(forms.Form):
    reason = forms.CharField(max_length=LONGEST_REASON, help_text="Everyone in the campaign will see it in the log.")


def undo_page(request: CampaignRequest, what: str, find: Callable[[], list[int]]) -> HttpResponse:
    """A preview of undoing the entries that `find` names, and on POST the undo itself."""
    form = UndoForm(posted(request))

    def take_back(operation: Operation) -> str:
        previewed = [int(n) for n in request.POST.get("previewed", "").split() if n.isdecimal() and len(n) < 10]
        entry, outlook = undo(operation, find(), what, form.cleaned_data["reason"], previewed)
        require_seen(request, in_lines(outlook), "What this undo would do")
        return reverse("entry", args=[request.campaign.slug, entry.number])

    if done := submit(request, form, take_back):
        return done
    context = {"tab": "log", "what": what, "form": form}
    try:
        plan, outlook = preview(request.member, find())
    except Refused as refusal:
        return render(request, "leagues/undo.html", context | {"refusal": refusal})
    readable = set(readable_by(request.member).filter(number__in=plan.numbers).values_list("number", flat=True))
    entries = [entry for entry in plan.entries if entry.number in readable]
    shown = {
        "asked": [entry for entry in entries if entry.number in plan.asked],
        "dependents": [entry for entry in entries if entry.number not in plan.asked],
        "hidden": len(plan.entries) - len(entries),
        "outlook": outlook,
        "confirms": in_lines(outlook),
        "count": len(plan.entries),
        "previewed": " ".join(map(str, plan.numbers)),
    }
    return render(request, "leagues/undo.html", {**context, **shown})


def gone(request: CampaignRequest, subject: UUID) -> HttpResponse:
    """For what an undo has removed, as a second tap finds it: its entries, or 404 if there never were any."""
    if not entries_for(request.member, about=subject, limit=1):
        raise Http404
    return redirect(f"{reverse('log', args=[request.campaign.slug])}?about={subject}")


@members_only
@organisers_only
@require_http_methods(["GET", "HEAD", "POST"])
def undo_entry(request: CampaignRequest, number: int) -> HttpResponse:
    if number > request.campaign.chain.length or not (shown := entry_for(request.member, number)):
        raise Http404
    return undo_page(request, f"secret entry {number}" if shown.entry.audience else shown.sentence, lambda: [number])


@members_only
@organisers_only
@require_http_methods(["GET", "HEAD", "POST"])
def undo_battle(request: CampaignRequest, id: UUID) -> HttpResponse:
    battle = Battle.objects.filter(campaign=request.campaign, uuid=id).first()
    if battle is None:
        return gone(request, id)
    return undo_page(
        request,
        f"{request.campaign.rules.terms.fill('the $battle')} “{outcome(sides_of(battle))}”",
        lambda: entries_of_battle(battle),
    )
