from django.urls import path

from campaign.editor.trying import views

urlpatterns = [path("try/", views.try_rule, name="editor-try")]
