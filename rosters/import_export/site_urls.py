from django.urls import path

from rosters.import_export.views import anywhere

urlpatterns = [path("import-warband/", anywhere.import_anywhere, name="import-anywhere")]
