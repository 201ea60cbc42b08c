from django.contrib import admin
from django.urls import include, path

admin.autodiscover()

urlpatterns = [
    path("admin/", admin.site.urls),
    path("accounts/", include("campaign.accounts.urls")),
    path("", include("campaign.leagues.urls")),
    path("", include("campaign.editor.urls")),
    path("campaigns/<slug:slug>/", include("rosters.urls")),
    path("campaigns/<slug:slug>/", include("exploration.urls")),
]
