"""The styles and scripts that every page needs are joined, to make few requests."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import BaseFinder
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage

BUNDLES = {
    "css/site.css": ["base", "dice", "league", "log", "realm", "roster", "sequence", "shield"],
    "js/site.js": ["forms", "sequence", "offline", "second-tap"],
}


class BundleFinder(BaseFinder):
    """Writes each bundle to the data folder, from its parts, whenever it is asked for."""

    def __init__(self) -> None:
        self.storage = FileSystemStorage(Path(settings.DATA, "bundles"), allow_overwrite=True)

    def check(self, **options: Any) -> Any:
        return []

    def _joined(self, name: str) -> str:
        whole, written = Path(settings.ASSETS, "static", name), Path(self.storage.path(name))
        content = b"\n".join(whole.with_stem(part).read_bytes() for part in BUNDLES[name])
        if not written.exists() or written.read_bytes() != content:
            self.storage.save(name, ContentFile(content))
        return str(written)

    def find(self, path: str, find_all: bool = False, **more: Any) -> Any:
        if path not in BUNDLES:
            return []
        return [self._joined(path)] if find_all else self._joined(path)

    def list(self, ignore_patterns: Any) -> Iterator[tuple[str, FileSystemStorage]]:
        for name in BUNDLES:
            self._joined(name)
            yield name, self.storage
