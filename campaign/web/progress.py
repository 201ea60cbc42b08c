"""Telling a browser how far the job that it waits for has got."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.hosting.progress import Progress


def _key(request: HttpRequest) -> str:
    """By browser, so that nobody else can read it and no database is needed: a restore locks every table."""
    return salted_hmac("progress", request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")).hexdigest()


class _Board:
    """Stands in for a terminal, and keeps its last line."""

    def __init__(self, request: HttpRequest) -> None:
        self.key = _key(request)

    def write(self, msg: str, *, style_func: type[str], ending: str) -> None:
        with suppress(OSError):  # the job itself reports a full disk
            caches["progress"].set(self.key, msg.strip())

    def flush(self) -> None:
        pass

    def isatty(self) -> bool:
        return True


@contextmanager
def watched(request: HttpRequest) -> Iterator[Progress]:
    try:
        yield Progress(_Board(request))
    finally:
        caches["progress"].delete(_key(request))


@never_cache
@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    return HttpResponse(caches["progress"].get(_key(request), ""), "text/plain; charset=utf-8")
