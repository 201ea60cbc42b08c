from django.urls import path

from campaign.archives.views import downloading, importing

urlpatterns = [
    path("import-campaign/", importing.import_page, name="import-campaign"),
    path("campaigns/<slug:slug>/download/", downloading.download_page, name="download-campaign"),
    path("campaigns/<slug:slug>/download/campaign.wyrd", downloading.download, name="campaign-file"),
]
