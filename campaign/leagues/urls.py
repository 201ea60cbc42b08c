from django.urls import URLPattern, URLResolver, include, path

from campaign.leagues.members import urls as members
from campaign.leagues.views import battle, home, joining, overview, settings, starting

in_campaign: list[URLPattern | URLResolver] = [
    path("", overview.overview, name="campaign"),
    path("invite/", joining.invite, name="invite"),
    path("invite/change/", joining.change_invite, name="change-invite"),
    path("settings/", settings.campaign_settings, name="campaign-settings"),
    path("settings/public/", settings.public, name="set-public"),
    path("settings/archive/", settings.archive, name="archive"),
    path("mine/", home.my_entrant, name="my-entrant"),
    path("battles/<uuid:id>/", battle.battle, name="battle"),
    path("", include(members.in_campaign)),
    path("", include("campaign.leagues.season.urls")),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("new-campaign/", starting.new_campaign, name="new-campaign"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("", include("campaign.leagues.members.urls")),
    path("campaigns/<slug:slug>/", include(in_campaign)),
]
