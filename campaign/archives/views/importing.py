from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods

from campaign.accounts.allowances import IMPORTS
from campaign.accounts.models import User
from campaign.archives.campaigns.importing import TOO_LARGE, AlreadyHere, import_campaign
from campaign.archives.forms import ImportForm
from campaign.editor.publishing.upgrading import upgrade_campaign
from campaign.engine.errors import Refused
from campaign.hosting.intake import largest_body
from campaign.leagues.access import FORM_METHODS, form_key
from campaign.web.progress import watched


@csrf_exempt  # put off until the size is known to be sound, as the check reads the whole upload
@never_cache
@login_required
@require_http_methods(FORM_METHODS)
def import_page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        IMPORTS.spend(str(request.user.pk))
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and int(length) > largest_body(request.path):
        return render(request, "archives/import.html", {"form": ImportForm(), "refusal": TOO_LARGE}, status=413)
    return _take_in(request)


@csrf_protect
def _take_in(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        given = form.cleaned_data
        try:
            with watched(request) as progress:
                member = import_campaign(
                    given["archive"].file,
                    cast(User, request.user),
                    same_seat=given["same_seat"],
                    copy=given["copy"],
                    key=form_key(request),
                    progress=progress,
                )
        except Refused as refusal:
            context |= {"refusal": str(refusal), "here": refusal if isinstance(refusal, AlreadyHere) else None}
        else:
            messages.success(request, f"{member.campaign} is imported, and its log checks out. You are its organiser.")
            if said := upgrade_campaign(member.campaign):
                messages.info(request, said)
            return redirect("hand-out-seats", member.campaign.slug)
    return render(request, "archives/import.html", context)
