from django.urls import path

from campaign.speed.deferred import Views

views = Views("rosters.corrections.views")

urlpatterns = [
    path("warbands/<uuid:id>/correct/", views.correct_warband, name="correct-warband"),
    path("warbands/<uuid:id>/correct/<uuid:warrior_id>/", views.correct_warrior, name="correct-warrior"),
]
