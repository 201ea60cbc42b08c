from django.urls import path

from campaign.speed.deferred import Views

anywhere = Views("rosters.exchange.views.anywhere")

urlpatterns = [path("import-warband/", anywhere.import_anywhere, name="import-anywhere")]
