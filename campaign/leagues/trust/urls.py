from django.urls import path

from campaign.leagues.trust.views import check_hash, luck

urlpatterns = [
    path("log/check/", check_hash.check_hash, name="check-hash"),
    path("log/luck/", luck.luck, name="luck"),
]
