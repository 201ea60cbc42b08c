from django.contrib import messages
from django.http import HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from campaign.archives.campaigns.exporting import export_campaign
from campaign.archives.container import SUFFIX
from campaign.archives.spooling import Spool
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
    try:
        spool = Spool(lambda out: export_campaign(request.campaign, out, request.member))
    except Refused:
        messages.error(request, "Nothing was downloaded.")
        return redirect("download-campaign", request.campaign.slug)
    name = f"{request.campaign.slug}-{timezone.localdate()}{SUFFIX}"
    response = StreamingHttpResponse(spool, BINARY)  # which closes it
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    response["Content-Encoding"] = "identity"  # or it would be compressed a second time
    if spool.length is not None:
        response["Content-Length"] = spool.length
    return response
