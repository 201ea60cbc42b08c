from django.urls import path

from campaign.leagues.views.overview import overview

urlpatterns = [
    path("rounds/", overview, name="rounds"),
    path("rounds/<int:number>/", overview, name="round"),
    path("scoring/", overview, name="scoring"),
    path("house-rules/", overview, name="house-rules"),
    path("sides/<uuid:id>/dispute/", overview, name="dispute"),
]
