"""Turning away a request that is too large, before its body is read."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.utils.deprecation import MiddlewareMixin

from campaign.hosting.intake import largest_body
from campaign.web.error_pages import cut_short, too_large


class LimitsMiddleware(MiddlewareMixin):
    """Goes before the CSRF middleware, whose check reads the whole body."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if request.path in settings.LARGEST_REQUESTS:
            return None  # its view says what the limit is for
        length = request.META.get("CONTENT_LENGTH", "")
        if str(length).isdecimal() and int(length) > (largest := largest_body(request.path)):
            return too_large(largest)
        try:
            request.POST.lists()  # the CSRF check would read it, and blame a broken connection on the token
        except UnreadablePostError:
            return cut_short()
        return None
