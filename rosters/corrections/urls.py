from django.urls import path

from rosters.corrections import views

urlpatterns = [
    path("warbands/<uuid:id>/correct/", views.correct_warband, name="correct-warband"),
    path("warbands/<uuid:id>/correct/<uuid:warrior_id>/", views.correct_warrior, name="correct-warrior"),
]
