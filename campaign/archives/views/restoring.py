"""Starting a new site from a backup, by the link that would make its first admin."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaign.accounts import first_admin
from campaign.archives.backups.restoring import restore
from campaign.archives.backups.summary import summary
from campaign.archives.container import MEGABYTE, SUFFIX
from campaign.editor.publishing.upgrading import upgrade_campaigns
from campaign.engine.errors import Refused
from campaign.leagues.access import FORM_METHODS
from campaign.web.progress import watched

LARGEST = 200 * MEGABYTE
TOO_LARGE = f"A backup of over {LARGEST // MEGABYTE} MB is restored on the server, with `wyrdledger restore`."


class RestoreForm(forms.Form):
    backup = forms.FileField(
        label="The backup",
        help_text=f"Its name ends in {SUFFIX}. Up to {LARGEST // MEGABYTE} MB.",
        widget=forms.FileInput({"data-largest": LARGEST, "data-too-large": TOO_LARGE}),
    )


@never_cache
@require_http_methods(FORM_METHODS)
def restore_page(request: HttpRequest, token: str) -> HttpResponse:
    if not first_admin.is_open(token):
        return render(request, "accounts/link_closed.html", status=404)
    form = RestoreForm(request.POST, request.FILES) if request.method == "POST" else RestoreForm()
    if form.is_valid():
        try:
            with watched(request) as progress:
                done = restore(form.cleaned_data["backup"].file, progress, replace=False, prepare=lambda: None)
        except Refused as refusal:
            form.add_error("backup", str(refusal))
        else:
            upgrade_campaigns()
            messages.success(request, f"Restored {summary(done.counts)}. Sign in as you did on the old site.")
            return redirect(settings.LOGIN_URL)
    return render(request, "archives/restore.html", {"form": form})
