"""What a phone needs to install the site, and what its service worker asks of the server."""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from campaign.offline.keeping import kept_for, release

PAPER = "#f4eee1"
ICONS = [("icon-192.png", 192, "any"), ("icon-512.png", 512, "any"), ("maskable-512.png", 512, "maskable")]


@cache_control(no_cache=True)
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    home = reverse("home")
    described = {
        "id": home,
        "name": "Wyrdledger",
        "short_name": "Wyrdledger",
        "description": "Your roster, your battles and your league.",
        "lang": "en",
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": [
            {"src": static(f"icons/{file}"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for file, size, purpose in ICONS
        ],
    }
    return JsonResponse(described, content_type="application/manifest+json")


@cache_control(no_cache=True)
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker rules only the folder that it is served from, so this one at the root brings in the static files."""
    names = {"home": "home", "fallback": "offline", "list": "offline-pages", "ping": "ping", "signOut": "logout"}
    site = {key: reverse(name) for key, name in names.items()} | {"release": release()}
    scripts = ", ".join(json.dumps(static(f"offline/offline-{part}.js")) for part in ("store", "worker"))
    return HttpResponse(f"const SITE = {json.dumps(site)};\nimportScripts({scripts});\n", "text/javascript")


@never_cache
@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """It outlasts a sign-out on the phone, so it is made without the request and can name nobody."""
    return HttpResponse(render_to_string("offline/offline.html", {"stored": True}))


@never_cache
@require_safe
def pages(request: HttpRequest) -> HttpResponse:
    """The token lets the worker finish a sign-out that was tapped with no signal."""
    if not request.user.is_authenticated:
        return JsonResponse({"owner": "", "pages": []})
    kept = list(kept_for(request.user))
    return JsonResponse({"owner": str(request.user.pk), "token": get_token(request), "pages": kept})


@never_cache
@require_safe
def ping(request: HttpRequest) -> HttpResponse:
    """Tells a slow page from a dead connection. It touches no database."""
    return HttpResponse("here", "text/plain")
