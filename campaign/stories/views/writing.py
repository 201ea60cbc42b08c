from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_http_methods

from campaign.engine.decoding import with_plain_line_ends
from campaign.leagues.access import FORM_METHODS, CampaignRequest, housekeeping, submit
from campaign.leagues.acting import Operation
from campaign.leagues.models import Battle, Side
from campaign.leagues.operations.battles import sides_of
from campaign.leagues.season.history import Match
from campaign.stories import operations
from campaign.stories.chronicle import chapters
from campaign.stories.models import LONGEST_WRITE_UP, WriteUp
from campaign.stories.views.reading import page_context
from campaign.web.forms import EditForm


class _Prose(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line's end as one character, and sends it as two."""
        return with_plain_line_ends(super().to_python(value) or "")


class WriteUpForm(EditForm):
    text = _Prose(
        label="Your write-up", max_length=LONGEST_WRITE_UP, required=False, widget=forms.Textarea({"rows": 7})
    )


def _written(side: Side) -> dict[str, str]:
    found = WriteUp.objects.filter(campaign=side.campaign_id, side=side.uuid).first()
    return {"text": found.text if found else ""}


@housekeeping
@require_http_methods(FORM_METHODS)
def story(request: CampaignRequest, id: UUID) -> HttpResponse:
    """One battle's chapter, with a form for each side that the member answers for."""
    battle = get_object_or_404(Battle, campaign=request.campaign, uuid=id)
    sides, sent = sides_of(battle), request.POST.get("side")
    written = {
        side: WriteUpForm(
            request.POST if sent == str(side.uuid) else None, initial=_written(side), prefix=side.uuid.hex[:8]
        )
        for side in sides
        if side.entrant and (request.member.answers_for(side.entrant) or sent == str(side.uuid))
    }

    def save(operation: Operation) -> str:
        operations.write_up(operation, side, form.merged(_written(side))["text"])
        messages.success(request, "The write-up is saved.")
        return request.path

    for side, form in written.items():
        if form.is_bound and not (side.entrant and request.member.answers_for(side.entrant)):
            raise PermissionDenied(f"Only its player or an organiser can write for {side}.")
        if done := submit(request, form, save):
            return done
    if request.method == "POST" and not any(form.is_bound for form in written.values()):
        raise Http404("This battle has no such side.")
    told = chapters(request.campaign, [Match(battle.round, [], None, sides)])
    own_first = sorted(
        written.items(), key=lambda each: bool(each[0].entrant and each[0].entrant.player_id != request.member.pk)
    )
    return render(
        request, "stories/story.html", page_context(request.campaign, told) | {"battle": battle, "forms": own_first}
    )
