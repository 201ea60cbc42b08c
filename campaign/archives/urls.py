from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from campaign.speed.deferred import deferred

backups, downloading, importing = deferred("campaign.archives.views", "backups", "downloading", "importing")

urlpatterns = [
    path("site/backup/", backups.download, name="site-backup"),
    path("import-campaign/", csrf_exempt(importing.import_page), name="import-campaign"),
    path("campaigns/<slug:slug>/download/", downloading.download_page, name="download-campaign"),
    path("campaigns/<slug:slug>/download/campaign.wyrd", downloading.download, name="campaign-file"),
]
