"""The security headers that Django has no setting for."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin


class StrictHeadersMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.setdefault("Permissions-Policy", "camera=(), geolocation=(), microphone=(), payment=(), usb=()")
        response.setdefault("Cross-Origin-Resource-Policy", "same-origin")
        return response
