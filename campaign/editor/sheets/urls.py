from django.urls import path

from campaign.speed.deferred import Views

views = Views("campaign.editor.sheets.views")

urlpatterns = [
    path("spreadsheet/", views.sheet, name="editor-sheet"),
    path("spreadsheet/template/", views.template, name="editor-sheet-template"),
]
