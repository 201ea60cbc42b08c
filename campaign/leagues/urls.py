from django.http import HttpRequest, HttpResponse
from django.urls import include, path


def _soon(request: HttpRequest, **arguments: object) -> HttpResponse:
    return HttpResponse(status=501)


in_campaign = [
    path("", _soon, name="campaign"),
    path("invite/", _soon, name="invite"),
    path("settings/", _soon, name="campaign-settings"),
    path("rounds/next/", _soon, name="next-round"),
    path("mine/", _soon, name="my-entrant"),
    path("log/", _soon, name="log"),
    path("log/<int:number>/", _soon, name="entry"),
    path("rules/", _soon, name="rules"),
    path("rules/<path:id>/", _soon, name="rules-table"),
]

urlpatterns = [
    path("", _soon, name="home"),
    path("new-campaign/", _soon, name="new-campaign"),
    path("join/<slug:token>/", _soon, name="join"),
    path("campaigns/<slug:slug>/", include(in_campaign)),
]
