"""A view looks its rows up before it has the campaign's lock, so someone's undo can remove them under it."""

from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

# What comes of a row that is missing, or of a list that is empty and never should be.
SIGNS_OF_A_RACE = (ObjectDoesNotExist, IntegrityError, LookupError, StopIteration, ValueError)


class OvertakenMiddleware(MiddlewareMixin):
    """Runs a campaign's view once more, so that it answers as if it had come a moment later.

    That is safe, as an operation that fails leaves nothing and one that succeeds has its receipt.
    A true fault happens again, and is then reported.
    """

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        match = request.resolver_match
        if not (isinstance(exception, SIGNS_OF_A_RACE) and match and hasattr(request, "member")) or request.FILES:
            return None
        response: HttpResponse = match.func(request, *match.args, **match.kwargs)
        return response
