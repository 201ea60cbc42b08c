"""The day's backup, which several servers make once between them."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.db import connection
from django.utils import timezone

from campaign.archives.backups import folder
from campaign.archives.backups.writing import back_up
from campaign.archives.container import SUFFIX
from campaign.archives.models import LatestBackup
from campaign.hosting.files import safety_path
from campaign.hosting.progress import Progress

BACKUP_LOCK = int.from_bytes(b"keep")


def back_up_if_due() -> None:
    with folder.turn(wait=False) as in_folder, _turn_in_database() as in_database:
        if not (in_folder and in_database):
            return
        other = made_elsewhere()
        if folder.is_due() and not (other and folder.is_fresh(other.made)):
            file, made = safety_path(folder.DAILY, SUFFIX), timezone.now()
            back_up(file, Progress())
            folder.add(file, folder.DAILY, made)
            if connection.vendor == "postgresql":
                LatestBackup.objects.update_or_create(pk=1, defaults={"made": made, "place": _here()})
        folder.copy_latest()
        folder.forget_failure()


def made_elsewhere() -> LatestBackup | None:
    """The latest backup, if a server with another data folder has it."""
    if connection.vendor != "postgresql":
        return None
    others = LatestBackup.objects.exclude(place=_here())
    own = folder.latest()
    return (others.filter(made__gt=own.made) if own else others).first()


def _here() -> str:
    return f"{folder.path()} on {socket.gethostname()}"


@contextmanager
def _turn_in_database() -> Iterator[bool]:
    if connection.vendor != "postgresql":
        yield True
        return
    with connection.wrap_database_errors, psycopg.connect(**connection.get_connection_params()) as holder:
        yield holder.execute("SELECT pg_try_advisory_xact_lock(%s)", [BACKUP_LOCK]).fetchone() == (True,)
