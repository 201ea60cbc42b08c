from django.contrib import admin

from campaign.web.admin_site import ReadOnly
from rosters.models import Effect, Item, Warband, Warrior


@admin.register(Warband)
class WarbandAdmin(ReadOnly):
    list_display = ("__str__", "campaign", "type", "purse")
    list_select_related = ("campaign", "entrant")
    search_fields = ("entrant__name",)


class PartAdmin(ReadOnly):
    list_select_related = ("campaign", "warband__entrant")
    search_fields = ("name",)


@admin.register(Warrior)
class WarriorAdmin(PartAdmin):
    list_display = ("name", "campaign", "warband", "title", "count", "experience")


@admin.register(Item)
class ItemAdmin(PartAdmin):
    list_display = ("name", "campaign", "warband", "paid")


@admin.register(Effect)
class EffectAdmin(PartAdmin):
    list_display = ("name", "campaign", "warband", "kind", "until")
