"""A form that is sent while signed out. Signing in leads back to its page, since its own address may show nothing."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme


class SignedOutMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.method == "GET" and response.status_code == 405:
            response.content = render(request, "405.html").content
        elif request.method == "POST" and response.get("Location", "").startswith(f"{reverse('login')}?next="):
            messages.warning(request, "You were signed out, so that was not saved. Sign in, and then try it again.")
            page = request.headers.get("Referer", "")
            if url_has_allowed_host_and_scheme(page, request.get_host()):
                return redirect_to_login(urlsplit(page)._replace(scheme="", netloc="").geturl())
        return response
