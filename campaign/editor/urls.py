from django.urls import URLPattern, URLResolver, include, path

from campaign.editor.set_up.views import set_up
from campaign.editor.views import entry, home, section, text

pages: list[URLPattern | URLResolver] = [
    path("", home.home, name="editor"),
    path("yaml/", text.text, name="editor-yaml"),
    path("", include("campaign.editor.publishing.urls")),
    path("", include("campaign.editor.trying.urls")),
    path("", include("campaign.editor.sheets.urls")),
    path("tool/<slug:tool>/", home.tool, name="editor-tool"),
    path("new/<slug:section>/", entry.new_entry, name="editor-new"),
    path("change/<slug:section>/", section.change, name="editor-change"),
    path("section/<slug:section>/", section.section, name="editor-section"),
    path("section/<slug:section>/<path:id>/", entry.entry, name="editor-entry"),
]

# `Desk.url` picks between the two. A slug and a pack id look alike, so the site's names need a namespace.
urlpatterns = [
    path("campaigns/<slug:slug>/house-rules/edit/", include(pages)),
    path("campaigns/<slug:slug>/set-up/", set_up, name="set-up"),
    path("site/packs/<slug:pack>/", include((pages, "packs"))),
]
