"""Middleware that is too small for a module of its own."""

from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

# What comes of a row that is missing, or of a list that is empty and never should be.
SIGNS_OF_A_RACE = (ObjectDoesNotExist, IntegrityError, LookupError, StopIteration, ValueError)


class OvertakenMiddleware(MiddlewareMixin):
    """Runs a campaign's view once more, so that it answers as if it had come a moment later.

    A view looks its rows up before it has the campaign's lock, so someone's undo can remove them under it.
    Running it again is safe, as an operation that fails leaves nothing and one that succeeds has its receipt.
    A true fault happens again, and is then reported.
    """

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        match = request.resolver_match
        if not (isinstance(exception, SIGNS_OF_A_RACE) and match and hasattr(request, "member")) or request.FILES:
            return None
        response: HttpResponse = match.func(request, *match.args, **match.kwargs)
        return response


class StrictHeadersMiddleware(MiddlewareMixin):
    """The security headers that Django has no setting for."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.setdefault("Permissions-Policy", "camera=(), geolocation=(), microphone=(), payment=(), usb=()")
        response.setdefault("Cross-Origin-Resource-Policy", "same-origin")
        return response
