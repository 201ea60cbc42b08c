from django.contrib import admin

from campaign.web.admin_site import ReadOnly
from exploration.models import Sequence


@admin.register(Sequence)
class SequenceAdmin(ReadOnly):
    list_display = ("kind", "campaign", "warband", "title", "started", "finished")
    list_select_related = ("campaign", "warband__entrant")
    fields = (*list_display, "waiting_on", "position")
