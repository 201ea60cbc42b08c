from django.contrib import admin
from django.urls import include, path

from campaign.faults import pages
from campaign.faults.health import health

admin.autodiscover()

handler400 = pages.bad_request
handler500 = pages.server_error

urlpatterns = [
    path("health/", health, name="health"),
    path("admin/", admin.site.urls),
    path("accounts/", include("campaign.accounts.urls")),
    path("", include("campaign.leagues.urls")),
    path("", include("campaign.editor.urls")),
    path("", include("campaign.archives.urls")),
    path("", include("campaign.offline.urls")),
    path("", include("rosters.exchange.site_urls")),
    path("campaigns/<slug:slug>/", include("rosters.urls")),
    path("campaigns/<slug:slug>/", include("rosters.exchange.urls")),
    path("campaigns/<slug:slug>/", include("rosters.printing.urls")),
    path("campaigns/<slug:slug>/", include("exploration.urls")),
    path("campaigns/<slug:slug>/", include("exploration.expeditions.urls")),
    path("campaigns/<slug:slug>/", include("events.urls")),
]
