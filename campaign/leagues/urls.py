from django.urls import URLPattern, URLResolver, include, path

from campaign.leagues.people import urls as people
from campaign.leagues.views import back, battle, home, joining, log, overview, rules, settings, starting, undo

in_campaign: list[URLPattern | URLResolver] = [
    path("", overview.overview, name="campaign"),
    path("invite/", joining.invite, name="invite"),
    path("invite/change/", joining.change_invite, name="change-invite"),
    path("settings/", settings.campaign_settings, name="campaign-settings"),
    path("settings/public/", settings.public, name="set-public"),
    path("settings/archive/", settings.archive, name="archive"),
    path("mine/", home.my_entrant, name="my-entrant"),
    path("log/", log.log, name="log"),
    path("log/<int:number>/", log.entry, name="entry"),
    path("log/<int:number>/undo/", undo.undo_entry, name="undo-entry"),
    path("log/<int:number>/back/", back.take_back, name="take-back"),
    path("battles/<uuid:id>/", battle.battle, name="battle"),
    path("battles/<uuid:id>/undo/", undo.undo_battle, name="undo-battle"),
    path("rules/", rules.rules, name="rules"),
    path("rules/<path:id>/", rules.rules_table, name="rules-page"),
    path("", include(people.in_campaign)),
    path("", include("campaign.leagues.season.urls")),
    path("", include("campaign.leagues.trust.urls")),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("new-campaign/", starting.new_campaign, name="new-campaign"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("", include("campaign.leagues.people.urls")),
    path("campaigns/<slug:slug>/", include(in_campaign)),
]
