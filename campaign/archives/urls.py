from django.urls import path

from campaign.archives.views import backups, downloading, importing, restoring

urlpatterns = [
    path("site/backup/", backups.download, name="site-backup"),
    path("first-admin/<slug:token>/restore-backup/", restoring.restore_page, name="restore-backup"),
    path("import-campaign/", importing.import_page, name="import-campaign"),
    path("campaigns/<slug:slug>/download/", downloading.download_page, name="download-campaign"),
    path("campaigns/<slug:slug>/download/campaign.wyrd", downloading.download, name="campaign-file"),
]
