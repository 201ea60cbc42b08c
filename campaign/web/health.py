"""Whether the database is there."""

from collections.abc import Callable
from pathlib import Path

import psycopg
from django.contrib.sessions.models import Session
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.hosting.outages import LOST
from campaign.web.error_pages import unavailable

SECONDS_TO_PROBE = 2


@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    Session.objects.exists()  # if this fails, `unavailable` answers
    return HttpResponse("ok\n", "text/plain")


class LostDatabaseMiddleware:
    """Turns requests away at once while the database is known to be gone, and lets them in once it is back."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.lost = False
        file = Path(connection.settings_dict["NAME"])
        self.file = file if connection.vendor == "sqlite" and file.is_file() else None

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if trouble := self.trouble():
            return unavailable(request, LOST, trouble)
        response = self.get_response(request)
        if response.get("Wyrdledger-Cause") == LOST.cause:
            self.lost = True
        return response

    def trouble(self) -> str:
        # SQLite would go on writing to a deleted file, or start an empty one in its place.
        if self.file and not self.file.exists():
            return f"{self.file} is missing"
        if self.lost and connection.vendor == "postgresql":
            # Past the pool, which would make each request wait for its whole timeout.
            try:
                psycopg.connect(**connection.get_connection_params() | {"connect_timeout": SECONDS_TO_PROBE}).close()
            except psycopg.Error as error:
                return str(error)
            if pool := getattr(connection, "pool", None):
                pool.check()  # replaces the connections that died
        self.lost = False
        return ""
