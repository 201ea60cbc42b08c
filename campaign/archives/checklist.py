"""What a site needs before a club relies on it, each checked as the admin's page is opened."""

import shutil
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest
from django.template.defaultfilters import filesizeformat

from campaign.accounts.resetting import sends_mail
from campaign.archives.backups import daily, folder

LEAST_FREE = 2**30


@dataclass(frozen=True)
class Check:
    name: str
    passed: bool
    says: str


def checks(request: HttpRequest) -> list[Check]:
    return [_https(request), _backup(), _second_copy(), _disk(), _mail()]


def _https(request: HttpRequest) -> Check:
    if request.is_secure():
        return Check("HTTPS", True, "Passwords travel encrypted, and phones can open their rosters with no signal.")
    return Check(
        "HTTPS", False, "This is plain HTTP, which suits a club's wifi. To go online, see docs/public-site.md."
    )


def _backup() -> Check:
    latest = daily.made_elsewhere() or folder.latest()
    fresh = bool(latest and folder.is_fresh(latest.made))
    return Check("Backup", fresh, "The latest is under a day old." if fresh else "There is none from the last day.")


def _second_copy() -> Check:
    name, latest = "A second copy", folder.latest()
    if not settings.BACKUP_COPIES:
        return Check(name, False, "Backups are on this disk only. Set WYRDLEDGER_BACKUP_COPIES to a folder on another.")
    copied = bool(latest and latest.is_copied())
    return Check(name, copied, f"The latest backup is {'also' if copied else 'not'} in {settings.BACKUP_COPIES}.")


def _disk() -> Check:
    free, latest = shutil.disk_usage(settings.DATA).free, folder.latest()
    enough = free >= max(LEAST_FREE, 10 * latest.size if latest else 0)  # an upgrade copies the whole database
    return Check("Disk space", enough, f"{filesizeformat(free)} is free.{'' if enough else ' Make room soon.'}")


def _mail() -> Check:
    if sends_mail():
        return Check("E-mail", True, "It is set up. A test message, below, shows whether it arrives.")
    return Check("E-mail", False, "It is off, so you make the links for forgotten passwords. It is optional.")
