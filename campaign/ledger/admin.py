import json

from django.contrib import admin
from django.utils.html import format_html

from campaign.ledger.models import Entry
from campaign.web.admin_site import ReadOnly

SECRET = "A secret entry, which only its own side may read."


@admin.register(Entry)
class EntryAdmin(ReadOnly):
    """The site admin may be playing too, so secrets are kept from them as from anyone."""

    list_display = ("number", "campaign", "at", "kind", "summary", "flagged")
    list_select_related = ("chain__campaign",)
    lookups = ("chain",)
    fields = ("campaign", "number", "at", "actor", "kind", "summary", "contents", "previous", "hash")

    def campaign(self, entry: Entry) -> str:
        return str(getattr(entry.chain, "campaign", entry.chain))

    def summary(self, entry: Entry) -> str:
        return SECRET if entry.audience else entry.sentence

    def contents(self, entry: Entry) -> str:
        if entry.audience:
            return SECRET
        return format_html("<pre>{}</pre>", json.dumps(entry.content, indent=2, ensure_ascii=False))
