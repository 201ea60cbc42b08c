from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign.engine.errors import Refused
from campaign.leagues.access import (
    FORM_METHODS,
    CampaignRequest,
    attempt,
    housekeeping,
    members_only,
    organisers_only,
    players_only,
    posted,
    submit,
)
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign, Member
from campaign.stories import operations
from campaign.stories.developing import LARGEST_FILE, TOO_LARGE, develop
from campaign.stories.models import LONGEST_CAPTION, Picture, pictures_in

SECONDS_KEPT = 24 * 3600


class PictureForm(forms.Form):
    # An iPhone hands over a JPEG when HEIC is not on this list.
    photo = forms.FileField(
        help_text=f"A JPEG, PNG or WebP of up to {LARGEST_FILE // 10**6} MB. Where and when it was taken is not kept.",
        widget=forms.FileInput(
            {"accept": "image/jpeg,image/png,image/webp", "data-largest": LARGEST_FILE, "data-too-large": TOO_LARGE}
        ),
    )
    caption = forms.CharField(max_length=LONGEST_CAPTION, required=False)


@require_safe
def picture(request: HttpRequest, slug: str, id: UUID) -> HttpResponse:
    """For members, and for anyone while the chronicle is public. A browser may keep it, and no proxy may."""
    seats = Member.objects.filter(user=request.user.pk or 0, left=False).values("campaign")
    readable = Campaign.objects.filter(Q(pk__in=seats) | Q(public=True, public_chronicle=True), slug=slug)
    copies = Picture.objects.filter(campaign__in=readable, uuid=id)
    data = get_object_or_404(copies.values_list("small" if "small" in request.GET else "large", flat=True))
    return HttpResponse(
        bytes(data), content_type="image/webp", headers={"Cache-Control": f"private, max-age={SECONDS_KEPT}"}
    )


@members_only
@players_only
@require_http_methods(FORM_METHODS)
def new_picture(request: CampaignRequest) -> HttpResponse:
    """Of the side, entrant or warrior that the address names."""
    if "of" not in request.GET:
        return redirect("pictures", request.campaign.slug)
    try:
        subject = operations.subject_of(request.campaign, forms.UUIDField().clean(request.GET.get("of")))
    except ValidationError:
        subject = None
    if not subject:
        raise Http404("There is nothing here to add a picture to.")
    if not request.member.controls(subject.entrant):
        raise PermissionDenied(f"Only its player or an organiser can add a picture for {subject.entrant}.")
    form = PictureForm(posted(request), request.FILES if request.method == "POST" else None)

    def keep(operation: Operation) -> str:
        operations.add_picture(operation, subject, developed, form.cleaned_data["caption"])
        return subject.url

    if form.is_valid():
        try:
            developed = develop(form.cleaned_data["photo"], subject.portrait)  # before the lock, as it takes a moment
        except Refused as refusal:
            form.add_error("photo", str(refusal))
    context = {"form": form, "subject": subject, "pictures": pictures_in(request.campaign).filter(subject=subject.id)}
    return submit(request, form, keep) or render(request, "stories/new_picture.html", context)


@members_only
@require_safe
def pictures(request: CampaignRequest) -> HttpResponse:
    """Those that the member has added, or for an organiser all."""
    found = pictures_in(request.campaign).reverse()
    context = {
        "tab": "league",
        "pictures": found if request.member.organises else found.filter(owner=request.member),
        "used": operations.room_used(request.campaign) / 10**6,
        "room": operations.ROOM // 10**6,
    }
    return render(request, "stories/pictures.html", context)


@housekeeping
@require_POST
def delete_picture(request: CampaignRequest, id: UUID) -> HttpResponse:
    found, back = (
        pictures_in(request.campaign).filter(uuid=id).first(),
        reverse("pictures", args=[request.campaign.slug]),
    )
    if not found:
        messages.success(request, "That picture has been deleted already.")
        return redirect(back)
    subject = operations.subject_of(request.campaign, found.subject)

    def delete(operation: Operation) -> str:
        operations.delete_picture(operation, found)
        messages.success(request, "The picture is deleted for good.")
        return subject.url if subject and "to_subject" in request.POST else back

    return attempt(request, delete, back)


@housekeeping
@organisers_only
@require_POST
def publish(request: CampaignRequest) -> HttpResponse:
    back = reverse("pictures", args=[request.campaign.slug])

    def save(operation: Operation) -> str:
        operations.set_public(operation, request.POST.get("public") == "yes")
        return back

    return attempt(request, save, back)
