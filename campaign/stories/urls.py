from django.urls import include, path

from campaign.stories.views import pictures, reading, writing

in_campaign = [
    path("chronicle/", reading.chronicle, name="chronicle"),
    path("chronicle/public/", pictures.publish, name="publish-chronicle"),
    path("chronicle/<uuid:id>/", reading.entrant_chronicle, name="entrant-chronicle"),
    path("battles/<uuid:id>/story/", writing.story, name="story"),
    path("pictures/", pictures.pictures, name="pictures"),
    path("pictures/new/", pictures.new_picture, name="new-picture"),
    path("pictures/<uuid:id>.webp", pictures.picture, name="picture"),
    path("pictures/<uuid:id>/delete/", pictures.delete_picture, name="delete-picture"),
]

urlpatterns = [
    path("campaigns/<slug:slug>/", include(in_campaign)),
    path("public/<slug:slug>/chronicle/", reading.public_chronicle, name="public-chronicle"),
]
