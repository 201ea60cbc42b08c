"""`backups/` in the data folder: which of its files the site made unasked, and which of those are worth keeping.

They are listed in `backups.json`, since a name proves nothing. A file that is not listed is never deleted.
"""

import fcntl
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone
from pydantic import TypeAdapter, ValidationError

from campaign.engine.errors import Refused
from campaign.hosting.files import drafts_in, new_file

DAILY, BEFORE_UPGRADE = "daily", "before-upgrade"
DAY = timedelta(days=1)
NEWEST = {DAILY: 7, BEFORE_UPGRADE: 2}
# Beside the newest, the first of each period is kept, for so many periods. Only those that have a backup count,
# so a site that was off for a year keeps what it had, and an upgrade that fails all day keeps its first copy.
PERIODS = {DAILY: {"%G-%V": 5, "%Y-%m": 12}, BEFORE_UPGRADE: {"%Y-%m-%d": 5}}


@dataclass(frozen=True)
class Backup:
    name: str
    kind: str
    database: str
    made: datetime
    size: int

    @property
    def path(self) -> Path:
        return path() / self.name

    @property
    def copy(self) -> Path | None:
        return settings.BACKUP_COPIES / self.name if settings.BACKUP_COPIES else None

    def is_there(self) -> bool:
        return self._is_at(self.path)

    def is_copied(self) -> bool:
        return bool(self.copy and self._is_at(self.copy))

    def _is_at(self, path: Path) -> bool:
        try:
            return path.stat().st_size == self.size
        except OSError:
            return False


@dataclass(frozen=True)
class Failure:
    at: datetime
    cause: str


_LIST = TypeAdapter(list[Backup])


def path() -> Path:
    return Path(settings.DATA, "backups")


def _list_file() -> Path:
    return Path(settings.DATA, "backups.json")


def _failure_file() -> Path:
    return Path(settings.DATA, "backup-failure.txt")


def _database() -> str:
    """One folder can serve several in turn, and a backup of one is none of another."""
    if connection.vendor == "sqlite":
        return Path(connection.settings_dict["NAME"]).name
    return f"{connection.settings_dict['NAME']} on PostgreSQL"


def _listed() -> list[Backup]:
    """In the order of their making, whatever the clock said."""
    try:
        return [each for each in _LIST.validate_json(_list_file().read_bytes()) if each.is_there()]
    except (OSError, ValidationError):
        return []


def _of_kind(kind: str) -> list[Backup]:
    return [each for each in _listed() if (each.kind, each.database) == (kind, _database())]


def latest() -> Backup | None:
    return next(reversed(_of_kind(DAILY)), None)


def is_fresh(made: datetime) -> bool:
    """One from the far future was made by a wrong clock, and would otherwise stop all others."""
    return abs(timezone.now() - made) < DAY


def is_due() -> bool:
    backup = latest()
    return backup is None or not is_fresh(backup.made)


def lacks_a_copy() -> Backup | None:
    backup = latest()
    return backup if backup and backup.copy and not backup.is_copied() else None


def copy_latest() -> None:
    """The folder is never made, as a missing one may be a disk that is not mounted."""
    if (backup := lacks_a_copy()) and backup.copy:
        try:
            with new_file(backup.copy) as out, backup.path.open("rb") as original:
                shutil.copyfileobj(original, out)
        except Refused as refusal:
            raise Refused(f"It was made, but not copied to the second folder. {refusal}") from refusal


def worth_keeping(series: Sequence[Backup]) -> set[Backup]:
    """Of backups of one kind, the oldest first."""
    kind = series[-1].kind
    kept = set(series[-NEWEST[kind] :])
    for period, count in PERIODS[kind].items():
        firsts: dict[str, Backup] = {}
        for each in series:
            firsts.setdefault(each.made.strftime(period), each)
        kept.update(list(firsts.values())[-count:])
    return kept


def add(file: Path, kind: str, made: datetime) -> None:
    """List a new file, and thin out the older ones of its kind. The caller has the turn."""
    backup = Backup(file.name, kind, _database(), made, file.stat().st_size)
    series = [*_of_kind(kind), backup]
    spare = set(series) - worth_keeping(series)
    try:
        _write_list([*_listed(), backup])
    except Refused:
        file.unlink()  # unlisted, each new try would leave another
        raise
    for each in spare:
        with suppress(OSError):  # it stays listed, for the next time
            if each.copy and each.is_copied():
                each.copy.unlink()
            each.path.unlink()
    with suppress(Refused):
        _write_list(_listed())  # so that one which the admin puts back is theirs


def _write_list(backups: list[Backup]) -> None:
    with new_file(_list_file(), replace=True) as out:
        out.write(_LIST.dump_json(backups, indent=1))


@contextmanager
def turn(*, wait: bool) -> Iterator[bool]:
    """Whether this process alone may add to the folder. Half-written files go before and after its turn."""
    lock = Path(settings.DATA, "backup.lock")
    try:
        file = lock.open("a")
    except OSError as error:
        raise Refused(f"Cannot write to {lock}: {error.strerror}.") from error
    with file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except BlockingIOError:
            yield False
            return
        try:
            _clear_drafts()
            yield True
        finally:
            _clear_drafts()


def _clear_drafts() -> None:
    for draft in (*drafts_in(path(), DAILY), *drafts_in(path(), BEFORE_UPGRADE)):
        with suppress(OSError):
            draft.unlink()


def note_failure(cause: str) -> None:
    """A disk with no room for the words still takes the empty file."""
    with suppress(OSError):
        _failure_file().touch(0o600)
        _failure_file().write_text(cause, encoding="utf-8")


def forget_failure() -> None:
    _failure_file().unlink(missing_ok=True)


def failure() -> Failure | None:
    try:
        at = datetime.fromtimestamp(_failure_file().stat().st_mtime, UTC)
        return Failure(at, _failure_file().read_text(encoding="utf-8", errors="replace") or "The disk is full.")
    except OSError:
        return None
