from django.urls import path

from rosters.exchange.views import anywhere

urlpatterns = [path("import-warband/", anywhere.import_anywhere, name="import-anywhere")]
