from django.http import Http404, HttpResponseRedirect, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from campaign.audit.exports import as_csv, as_json
from campaign.audit.filters import LogFilter
from campaign.leagues.access import CampaignRequest, members_only
from campaign.ledger.models import Entry


@members_only  # type: ignore[arg-type]  # the guard hands back any kind of response
@require_safe
def export_log(request: CampaignRequest, format: str) -> HttpResponseBase:
    campaign, filters = request.campaign, LogFilter(request.member, request.GET)
    if filters.errors:
        # The log's page says what is wrong, where a file would quietly hold the wrong entries.
        return HttpResponseRedirect(f"{reverse('log', args=[campaign.slug])}?{request.GET.urlencode()}")
    if format == "csv":
        response = StreamingHttpResponse(as_csv(campaign, filters.entries()), content_type="text/csv; charset=utf-8")
    elif format == "json":
        # The whole chain needs the headers of others' secrets. Under a filter, a match would give their content away.
        entries = filters.entries() if filters.chosen else Entry.objects.filter(chain_id=campaign.pk)
        response = StreamingHttpResponse(as_json(campaign, entries, filters.chosen), content_type="application/json")
    else:
        raise Http404
    response["Content-Disposition"] = content_disposition_header(True, f"{campaign.slug}-log.{format}") or ""
    return response
