from django.urls import path

from campaign.speed.deferred import Views

views = Views("campaign.editor.trying.views")

urlpatterns = [path("try/", views.try_rule, name="editor-try")]
