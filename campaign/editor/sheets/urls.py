from django.urls import path

from campaign.editor.sheets import views

urlpatterns = [
    path("spreadsheet/", views.sheet, name="editor-sheet"),
    path("spreadsheet/template/", views.template, name="editor-sheet-template"),
]
