from django.urls import path

from campaign.rulebook import views

urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("rules/<path:id>/", views.rules_table, name="rules-page"),
]
