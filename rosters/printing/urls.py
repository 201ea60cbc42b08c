from django.urls import path

from campaign.speed.deferred import Views

views = Views("rosters.printing.views")

urlpatterns = [path("warbands/<uuid:id>/print/", views.print_roster, name="print-roster")]
