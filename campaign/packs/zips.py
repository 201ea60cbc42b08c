"""A pack's files to and from a zip, byte for byte. Nothing is ever unpacked onto the disk."""

import re
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from campaign.engine.decoding import NOT_TEXT, decoded
from campaign.engine.errors import PackError
from campaign.engine.packs.loading import LARGEST_PACK

MOST_FILES = 200
LARGEST_UPLOAD = 2 * LARGEST_PACK
TOO_LARGE = f"A pack has at most {LARGEST_PACK:,} bytes of YAML."
TOO_MANY = f"A pack has at most {MOST_FILES} files."
_NAME = re.compile(r"\w[\w .()-]{0,90}\.yaml")
_LITTER = re.compile(r"(^|/)(__MACOSX/|\.[^./][^/]*$|Thumbs\.db$|desktop\.ini$)")


def as_zip(folder: str, files: Mapping[str, str]) -> bytes:
    """The same files always make the same zip."""
    out = BytesIO()
    with ZipFile(out, "w") as archive:
        for name, text in sorted(files.items()):
            member = ZipInfo(f"{folder}/{name}")
            member.external_attr = 0o100644 << 16
            archive.writestr(member, text.encode(), ZIP_DEFLATED)
    return out.getvalue()


def read_uploads(uploads: Sequence[tuple[str, IO[bytes]]]) -> dict[str, str]:
    """One zip of a pack's folder, or its YAML files, each with its name."""
    if not uploads:
        raise PackError(["Choose a zip of a pack's folder, or its .yaml files."])
    if len(uploads) == 1 and uploads[0][0].lower().endswith(".zip"):
        return _read_zip(*uploads[0])
    return _read(uploads)


def read_path(path: Path) -> dict[str, str]:
    """A pack's folder, a zip of one, or a single YAML file."""
    try:
        if not path.is_dir():
            with path.open("rb") as stream:
                return read_uploads([(path.name, stream)])
        return _read(_opened(each for each in sorted(path.glob("*.yaml")) if not _LITTER.search(each.name)))
    except OSError as fault:
        raise PackError([f"{fault.filename or path}: cannot be read: {fault.strerror}."]) from None


def _opened(paths: Iterable[Path]) -> Iterable[tuple[str, IO[bytes]]]:
    for path in paths:
        with path.open("rb") as stream:
            yield path.name, stream


def _read(streams: Iterable[tuple[str, IO[bytes]]]) -> dict[str, str]:
    files: dict[str, str] = {}
    room = LARGEST_PACK
    for name, stream in streams:
        if len(files) == MOST_FILES:
            raise PackError([TOO_MANY])
        if not _NAME.fullmatch(name):
            raise PackError([f"“{name[:100]}” cannot be part of a pack, whose files have names such as items.yaml."])
        if name.casefold() in map(str.casefold, files):
            raise PackError([f"There are two files called {name}."])
        content = stream.read(room + 1)  # the size that a zip claims may be a lie
        room -= len(content)
        if room < 0:
            raise PackError([TOO_LARGE])
        if (text := decoded(content)) is None:
            raise PackError([f"{name}: {NOT_TEXT}"])
        files[name] = "\ufeff" * content.startswith(BOM_UTF8) + text  # UTF-8 comes back as it went in
    if not files:
        raise PackError(["There are no .yaml files in that."])
    return dict(sorted(files.items()))


def _read_zip(name: str, stream: IO[bytes]) -> dict[str, str]:
    content = stream.read(LARGEST_UPLOAD + 1)
    if len(content) > LARGEST_UPLOAD:
        raise PackError([f"A zip has at most {LARGEST_UPLOAD:,} bytes."])
    try:
        with ZipFile(BytesIO(content)) as archive:
            members = [each for each in archive.infolist() if not (each.is_dir() or _LITTER.search(each.filename))]
            _check_members(members)
            return _read((each.filename.rpartition("/")[2], archive.open(each)) for each in members)
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, IndexError, OverflowError):
        raise PackError([f"{name} is damaged, or is not a zip."]) from None


def _check_members(members: Sequence[ZipInfo]) -> None:
    if len(members) > MOST_FILES:
        raise PackError([TOO_MANY])
    if sum(member.file_size for member in members) > LARGEST_PACK:
        raise PackError([TOO_LARGE])
    for member in members:
        *folders, _ = member.filename.split("/")
        if len(folders) > 1 or any(not re.fullmatch(r"\w[\w .()-]*", folder) for folder in folders):
            raise PackError([f"“{member.filename[:100]}” is not directly in the pack's folder."])
        # Only these two can be unpacked a bounded piece at a time.
        if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise PackError(["Make an ordinary zip, without a password."])
    if len({member.filename.rpartition("/")[0] for member in members}) > 1:
        raise PackError(["That zip has several folders. Upload one pack at a time."])
