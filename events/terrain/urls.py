from django.urls import path

from events.terrain.views import generating, painting

urlpatterns = [
    path("generate/", generating.generate_land, name="generate-land"),
    path("paint/", painting.paint_land, name="paint-land"),
    path("paint/stroke/", painting.stroke, name="paint-stroke"),
    path("paint/undo/", painting.undo_stroke, name="undo-stroke"),
]
