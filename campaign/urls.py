from django.urls import include, path

urlpatterns = [
    path("accounts/", include("campaign.accounts.urls")),
    path("", include("campaign.leagues.urls")),
    path("", include("campaign.editor.urls")),
    path("campaigns/<slug:slug>/", include("rosters.urls")),
    path("campaigns/<slug:slug>/", include("exploration.urls")),
]
