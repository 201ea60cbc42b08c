"""The packs that come with an archive. None becomes the site's: they are guests, or the campaign's house rules."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any
from uuid import UUID

from campaign.archives import tables
from campaign.archives.campaigns.checking import Record, Survey
from campaign.archives.campaigns.contents import CAMPAIGN, CHAIN, PACKS
from campaign.archives.container import MEGABYTE, damaged
from campaign.editor.workbench import FILE
from campaign.engine.checks import sizes
from campaign.engine.errors import PackError, Refused
from campaign.engine.packs.layers import Layer, setting_of
from campaign.engine.packs.walking import walk
from campaign.packs.models import PackVersion
from campaign.packs.sharing import shared_pack
from campaign.packs.store import digest_of, layer_of, layers_of
from campaign.packs.zips import MOST_FILES

MOST_NEW_YAML = 3 * MEGABYTE
MOST_SETTINGS, DEEPEST_STACK = 30, 20
_FILE_NAME = re.compile(r"[^/\\\x00-\x1f]{1,200}\.yaml")


def house_slug(chain: UUID) -> str:
    return f"house-{chain.hex}"


class ArrivingPacks:
    """Checked on construction, which is slow and stores nothing. Of a row, only the files are believed."""

    def __init__(self, found: Survey) -> None:
        self.origin = UUID(found.kept[CHAIN][0]["uuid"])
        self.rows = sorted(found.kept[PACKS], key=lambda row: row["id"])
        for row in self.rows:
            _check_files(row)
        self.layers = self._read()
        self.house = [row for row in self.rows if self.layers[row["digest"]]["id"] == house_slug(self.origin)]
        self._require(found.cited)
        for row in self.house:
            if list(row["files"]) != [FILE] or "amends" not in self.layers[row["digest"]]:
                raise damaged(f"version {row['number']} of the house rules is not a set of edits")
            self._require(each for stack in _stacks(row["beneath"]).values() for each in stack)
        for setting, stack in _stacks(found.kept[CAMPAIGN][0]["packs"]).items():
            self._check_setting(setting, stack)

    def store(self, chain: UUID) -> dict[str, str]:
        """House rules name their chain, so a copy's are issued afresh. Returns their new digests by the old."""
        own = self.house if chain == self.origin else []
        here = PackVersion.objects.filter(owner=None) | PackVersion.stored.filter(guest=True)
        have = {*here.values_list("digest", flat=True), *(row["digest"] for row in own)}
        for digest, row in {row["digest"]: row for row in self.rows}.items():
            if digest not in have:
                is_house = str(self.layers[digest]["id"]).startswith("house-")
                _store(row, row["files"], self.layers[digest], self.origin if is_house else None, guest=True)
        reissued = {}
        for row in self.house:
            files = {FILE: self.renamed(row["files"][FILE], chain)}
            layer = layer_of(files)
            if layer.get("id") != house_slug(chain):
                raise damaged(f"version {row['number']} of the house rules has an id that cannot be read")
            _store(row, files, layer, chain, guest=False)
            reissued[row["digest"]] = digest_of(files)
        return reissued

    def renamed(self, text: str, chain: UUID) -> str:
        return text.replace(house_slug(self.origin), house_slug(chain))

    def _read(self) -> dict[str, Layer]:
        known = set(PackVersion.stored.values_list("digest", flat=True)) & {row["digest"] for row in self.rows}
        layers = dict(zip(known, layers_of(list(known)), strict=True))
        new = [row for row in self.rows if row["digest"] not in layers]
        if sum(len(text) for _, text in {each for row in new for each in row["files"].items()}) > MOST_NEW_YAML:
            raise Refused(f"An archive has at most {MOST_NEW_YAML // MEGABYTE} MB of rules that are new to this site.")
        for row in new:
            try:
                layers[row["digest"]] = layer_of(row["files"])
            except PackError as error:
                raise Refused(f"The archive's pack “{row['name']}” cannot be read: {error.faults[0]}") from None
        for row in self.rows:
            layer = layers[row["digest"]]
            if (layer.get("id"), layer.get("amends", "")) != (row["slug"], row["amends"]):
                raise damaged(f"the pack “{row['name']}” is not the one that its files describe")
        return layers

    def _require(self, digests: Iterable[str]) -> None:
        if missing := set(digests) - self.layers.keys():
            raise damaged(f"it lacks a pack that the campaign was played with ({min(missing)[:12]!a})")

    def _check_setting(self, setting: str, stack: list[str]) -> None:
        layers = [self.layers[digest] for digest in stack]
        if "amends" in layers[0] or setting_of(layers) != setting:
            raise damaged(f"the packs for the setting {setting[:80]!a} are those of another")
        try:
            pack = shared_pack(layers)
            faults = list(sizes.faults(pack, walk(pack)))
        except PackError as error:
            faults = error.faults
        if faults:
            raise Refused(f"The archive's rules for {setting} do not load on this server: {faults[0]}")


def _check_files(row: Record) -> None:
    files = row["files"]
    are_files = isinstance(files, dict) and 0 < len(files) <= MOST_FILES
    if not (are_files and all(_FILE_NAME.fullmatch(name) and isinstance(text, str) for name, text in files.items())):
        raise damaged(f"the pack “{row['name']}” is not made of YAML files")
    if digest_of(files) != row["digest"]:
        raise damaged(f"the pack “{row['name']}” does not match its hash, so it was altered")


def _stacks(pins: Any) -> dict[str, list[str]]:
    if isinstance(pins, dict) and len(pins) <= MOST_SETTINGS:
        lists = all(isinstance(stack, list) and 0 < len(stack) <= DEEPEST_STACK for stack in pins.values())
        if lists and all(isinstance(digest, str) for stack in pins.values() for digest in stack):
            return pins
    raise damaged(f"it does not list the packs of 1 to {MOST_SETTINGS} settings")


def _store(row: Record, files: Mapping[str, str], layer: Layer, owner: UUID | None, *, guest: bool) -> None:
    stored = row | {
        "slug": layer["id"],
        "digest": digest_of(files),
        "files": files,
        "parsed": json.dumps(layer, ensure_ascii=False),
        "owner": owner,
        "shipped": guest and row["shipped"],
        "guest": guest,
        "beneath": {} if guest else row["beneath"],
    }
    del stored["id"]
    tables.insert(PackVersion, list(stored), [list(stored.values())])
