"""A figure that a pack cannot work out for some roster, such as one that divides by 0, gets a page that says so."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from campaign.engine.errors import RuleError


class BrokenRuleMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, RuleError):
            return None
        return render(request, "rulebook/broken.html", {"fault": exception}, status=409)
