"""The pages for a request that failed. They are made without the request, so that they need no database."""

import re
import sys
from contextlib import suppress

from django.conf import settings
from django.contrib.messages import get_messages
from django.core.exceptions import BadRequest, DisallowedHost, RequestDataTooBig, SuspiciousOperation
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.cache import add_never_cache_headers

from campaign.hosting.outages import SAID, Outage, outage_behind

SECONDS_TO_RETRY = 10


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this for an error in any view or middleware, while that error is being handled."""
    with suppress(DatabaseError):
        list(get_messages(request))  # a "Saved" may have been queued for something that then was not
    error = sys.exception()
    if outage := outage_behind(error):
        return unavailable(request, outage, error)
    return _page("500.html", 500)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if outage_behind(exception):  # Django reports a session that it could not save as a bad request
        return server_error(request)
    if isinstance(exception, RequestDataTooBig):
        return too_large(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    return _page("400.html", 400, unknown_host=isinstance(exception, DisallowedHost))


def too_large(largest: int) -> HttpResponse:
    return _page("413.html", 413, megabytes=largest / 1_000_000)


def cut_short() -> HttpResponse:
    return _page("408.html", 408)


def unavailable(request: HttpRequest, outage: Outage, detail: object) -> HttpResponse:
    """`detail` is for the log alone."""
    if request.path == reverse("health"):
        response = HttpResponse("unavailable\n", "text/plain", status=503)
        add_never_cache_headers(response)
    else:
        again = re.sub("^//", "/%2F", request.get_full_path())  # or it would name another site
        sent = request.method == "POST"
        response = _page("503.html", 503, outage=outage, again=again, sent=sent, fields=_fields_to_resend(request))
    response["Retry-After"] = SECONDS_TO_RETRY
    response["Wyrdledger-Cause"] = outage.cause  # for a form that was sent in the background
    request.META[SAID] = f"{outage.cause} ({' '.join(str(detail).split())})"
    return response


def _fields_to_resend(request: HttpRequest) -> list[tuple[str, str]]:
    """The form as it came, with its own token and one-time key. A file cannot go in a page, and a password must not."""
    if request.content_type != "application/x-www-form-urlencoded":
        return []
    try:
        fields = [(name, value) for name, values in request.POST.lists() for value in values]
    except (BadRequest, SuspiciousOperation, UnreadablePostError):
        return []
    return [] if any("password" in name for name, _ in fields) else fields


def _page(template: str, status: int, **context: object) -> HttpResponse:
    response = HttpResponse(render_to_string(template, context), status=status)
    add_never_cache_headers(response)
    return response
