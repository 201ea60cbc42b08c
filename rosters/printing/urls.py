from django.urls import path

from rosters.printing import views

urlpatterns = [path("warbands/<uuid:id>/print/", views.print_roster, name="print-roster")]
