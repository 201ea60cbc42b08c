from typing import cast

from django.http import FileResponse, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from campaign.accounts.forms import ConfirmedForm
from campaign.accounts.models import User
from campaign.accounts.site import admins_only
from campaign.archives.backups import folder
from campaign.archives.container import SUFFIX
from campaign.archives.views.downloading import BINARY
from campaign.leagues.access import FORM_METHODS


@admins_only  # type: ignore[arg-type]
@require_http_methods(FORM_METHODS)
def download(request: HttpRequest) -> HttpResponseBase:
    form = ConfirmedForm(cast(User, request.user), request.POST if request.method == "POST" else None)
    backup = folder.latest()
    if backup and form.is_valid():
        name = f"wyrdledger-{backup.made:%Y-%m-%d-%H%M%S}{SUFFIX}"
        response = FileResponse(backup.path.open("rb"), as_attachment=True, filename=name, content_type=BINARY)
        response["Content-Encoding"] = "identity"  # or it would be compressed a second time
        return response
    return render(request, "archives/backup.html", {"form": form, "backup": backup})
