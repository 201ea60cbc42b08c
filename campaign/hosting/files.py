"""Putting a file on the disk: whole or not at all, and for its owner's eyes only."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection
from django.utils import timezone

from campaign.engine.errors import Refused


def dated(folder: Path, stem: str, suffix: str) -> Path:
    """A name that no file there has."""
    stamp = f"{stem}-{timezone.now():%Y-%m-%d-%H%M%S}"
    path, number = folder / f"{stamp}{suffix}", 1
    while path.exists():
        number += 1
        path = folder / f"{stamp}-{number}{suffix}"
    return path


def safety_path(stem: str, suffix: str) -> Path:
    """For a copy that is made unasked, before something that cannot be undone."""
    folder = Path(settings.DATA, "backups")
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise Refused(f"Cannot make the folder {folder}: {error.strerror}.") from error
    return dated(folder, stem, suffix)


@contextmanager
def new_file(path: Path, *, replace: bool = False) -> Iterator[IO[bytes]]:
    try:
        _require_free(path, replace)
        prefix = f".{path.name[:30]}-"
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=prefix, suffix=".part", delete=False) as draft:
            try:
                yield draft
                draft.flush()
                os.fsync(draft.fileno())
                draft.close()
                _require_free(path, replace)  # again, as the writing took a while
                Path(draft.name).replace(path)
                _flush_folder(path.parent)
            finally:
                with suppress(FileNotFoundError):
                    Path(draft.name).unlink()
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}.") from error


def drafts_in(folder: Path, stem: str) -> list[Path]:
    """What `new_file` is writing under a dated name, or was when it was killed, with any journal of SQLite's."""
    return list(folder.glob(f".{stem}-????-??-??-*.part*"))


def _flush_folder(folder: Path) -> None:
    """Or a power cut could take the file's name with it. Some file systems cannot do this."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _require_free(path: Path, replace: bool) -> None:
    database = connection.settings_dict["NAME"]
    in_use = [settings.DATA / "secret-key", *(Path(f"{database}{end}") for end in ("", "-wal", "-shm"))]
    if path.resolve() in [each.resolve() for each in in_use]:
        raise Refused(f"{path} is one of the site's own files. Choose another name.")
    if path.exists() and not path.is_file():
        raise Refused(f"{path} is not an ordinary file. Choose another name.")
    if os.path.lexists(path) and not replace:
        raise Refused(f"{path} exists already. Choose another name, or add --replace to write over it.")


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        if path.exists() and not path.is_file():
            raise Refused(f"{path} is not a file.")
        stream = path.open("rb")
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from error
    with stream:
        yield stream
