from django.urls import path

from rosters.import_export.views import exporting, importing, retyping

urlpatterns = [
    path("warbands/import/", importing.import_warband, name="import-warband"),
    path("warbands/template.<slug:ending>", exporting.warband_template, name="warband-template"),
    path("warbands/<uuid:id>/type/", retyping.retype, name="retype-warband"),
    path("warbands/<uuid:id>/export/", exporting.export_warband, name="export-warband"),
    path("warbands/<uuid:id>/export.<slug:ending>", exporting.warband_file, name="warband-file"),
]
