from django.urls import path

from campaign.offline import views

urlpatterns = [
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.service_worker, name="service-worker"),
    path("offline/", views.offline, name="offline"),
    path("offline/pages/", views.pages, name="offline-pages"),
    path("offline/ping/", views.ping, name="ping"),
]
