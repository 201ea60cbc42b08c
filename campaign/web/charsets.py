"""Turning away a request that says it is not in UTF-8, as no browser's does."""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_ANOTHER = re.compile(r';\s*charset(?!="?utf-?8"?\s*(;|$))', re.IGNORECASE)


def in_utf_8_only(application: WSGIApplication) -> WSGIApplication:
    """Before any middleware, Django decodes with whichever codec is named. Some fail, and some make lone surrogates."""

    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if _ANOTHER.search(environ.get("CONTENT_TYPE", "")):
            start_response("400 Bad Request", [("Content-Type", "text/plain")])
            return [b"A request must be in UTF-8.\n"]
        return application(environ, start_response)

    return guarded
