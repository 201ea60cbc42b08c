import tempfile

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from campaign.archives.campaigns.exporting import export_campaign
from campaign.archives.container import SUFFIX
from campaign.engine.errors import Refused
from campaign.leagues.access import CampaignRequest, members_only, organisers_only
from campaign.leagues.log import WHY_NOT_EVERYTHING, may_see_everything

BINARY = "application/octet-stream"


@members_only
@organisers_only
@require_safe
def download_page(request: CampaignRequest) -> HttpResponse:
    closed = "" if may_see_everything(request.member) else WHY_NOT_EVERYTHING
    return render(request, "archives/download.html", {"tab": "settings", "closed": closed})


@members_only
@organisers_only  # type: ignore[arg-type]
@require_safe
def download(request: CampaignRequest) -> HttpResponseBase:
    # By way of the disk, so that a slow phone holds no transaction open. The response closes it.
    spool = tempfile.TemporaryFile()  # noqa: SIM115
    try:
        export_campaign(request.campaign, spool, request.member)
    except Refused:
        spool.close()
        messages.error(request, "Nothing was downloaded.")
        return redirect("download-campaign", request.campaign.slug)
    spool.seek(0)
    name = f"{request.campaign.slug}-{timezone.localdate()}{SUFFIX}"
    # Or it would be compressed a second time, and lose the length by which a browser shows its progress.
    headers = {"Content-Encoding": "identity"}
    return FileResponse(spool, as_attachment=True, filename=name, content_type=BINARY, headers=headers)
