"""Turning away a request that is too large, before its body is read, or one that comes too often."""

from math import ceil

from django.conf import settings
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from campaign.accounts.allowances import Throttled
from campaign.faults.pages import cut_short, too_large


def largest_body(path: str) -> int:
    return settings.LARGEST_REQUESTS.get(path, settings.LARGEST_REQUEST)


class LimitsMiddleware(MiddlewareMixin):
    """Goes before the CSRF middleware, whose check reads the whole body."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if request.path in settings.LARGEST_REQUESTS:
            return None  # its view says what the limit is for
        length = request.META.get("CONTENT_LENGTH", "")
        if str(length).isdecimal() and int(length) > settings.LARGEST_REQUEST:
            return too_large(settings.LARGEST_REQUEST)
        try:
            request.POST.lists()  # the CSRF check would read it, and blame a broken connection on the token
        except UnreadablePostError:
            return cut_short()
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Throttled):
            return None
        context = {"refusal": exception, "minutes": ceil(exception.seconds / 60)}
        response = render(request, "429.html", context, status=429)
        response["Retry-After"] = exception.seconds
        add_never_cache_headers(response)
        return response
