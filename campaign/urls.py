from django.contrib import admin
from django.urls import include, path

from campaign.web import error_pages
from campaign.web.health import health
from campaign.web.progress import progress

handler400 = error_pages.bad_request
handler500 = error_pages.server_error

urlpatterns = [
    path("health/", health, name="health"),
    path("progress/", progress, name="progress"),
    path("admin/", admin.site.urls),
    path("accounts/", include("campaign.accounts.urls")),
    path("", include("campaign.leagues.urls")),
    path("", include("campaign.editor.urls")),
    path("", include("campaign.archives.urls")),
    path("", include("campaign.offline.urls")),
    path("", include("campaign.news.urls")),
    path("", include("campaign.stories.urls")),
    path("", include("rosters.import_export.site_urls")),
    path("campaigns/<slug:slug>/", include("campaign.audit.urls")),
    path("campaigns/<slug:slug>/", include("campaign.rulebook.urls")),
    path("campaigns/<slug:slug>/", include("rosters.urls")),
    path("campaigns/<slug:slug>/", include("rosters.import_export.urls")),
    path("campaigns/<slug:slug>/", include("rosters.printing.urls")),
    path("campaigns/<slug:slug>/", include("exploration.urls")),
    path("campaigns/<slug:slug>/", include("exploration.expeditions.urls")),
    path("campaigns/<slug:slug>/", include("events.urls")),
]
