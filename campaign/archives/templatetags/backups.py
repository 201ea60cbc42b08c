"""What the admin's pages say of backups. Those pages are in lower layers, which may not import this app."""

from typing import Any

from django import template
from django.http import HttpRequest

from campaign.archives.backups import daily, folder
from campaign.archives.checklist import checks

register = template.Library()


@register.inclusion_tag("archives/backups_card.html")
def backups_card() -> dict[str, Any]:
    elsewhere = daily.made_elsewhere()
    latest = elsewhere or folder.latest()
    return {
        "latest": latest,
        "elsewhere": elsewhere,
        "overdue": latest and not folder.is_fresh(latest.made),
        "folder": folder.path(),
    }


@register.inclusion_tag("archives/checklist.html")
def checklist(request: HttpRequest) -> dict[str, Any]:
    return {"checks": checks(request)}


@register.inclusion_tag("archives/backup_failure.html")
def backup_failure() -> dict[str, Any]:
    return {"failure": folder.failure()}
