from django.urls import URLPattern, URLResolver, include, path

from campaign.editor.views import home

pages: list[URLPattern | URLResolver] = [
    path("", home.home, name="editor"),
    path("yaml/", home.home, name="editor-yaml"),
    path("", include("campaign.editor.publishing.urls")),
    path("", include("campaign.editor.trying.urls")),
    path("", include("campaign.editor.sheets.urls")),
    path("section/<slug:section>/<path:id>/", home.home, name="editor-entry"),
]

# `Desk.url` picks between the two. A slug and a pack id look alike, so the site's names need a namespace.
urlpatterns = [
    path("campaigns/<slug:slug>/house-rules/edit/", include(pages)),
    path("site/packs/<slug:pack>/", include((pages, "packs"))),
]
