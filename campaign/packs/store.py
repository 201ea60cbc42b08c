"""Publishing pack versions, and reading the rules that a campaign has pinned."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from importlib import metadata
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction

from campaign.engine.errors import PackError, PackFault, Refused
from campaign.engine.packs.layers import Layer
from campaign.engine.packs.loading import parse_files, read_folder, vouch_for
from campaign.engine.packs.schema import Pack
from campaign.ledger.hashing import canonical, digest
from campaign.packs.checking import check_files
from campaign.packs.models import PackVersion
from campaign.packs.namesakes import giving_way
from campaign.packs.sharing import shared_pack

Stack = tuple[str, ...]


@lru_cache(maxsize=128)
def rules_for(stack: Stack) -> Pack:
    """The rules of a stack of digests, base first. A digest names its content, so the cache cannot go stale."""
    return shared_pack(layers_of(stack))


def layers_of(stack: Sequence[str]) -> list[Layer]:
    parsed = dict(PackVersion.stored.filter(digest__in=stack).values_list("digest", "parsed"))
    return [json.loads(parsed[each]) for each in stack]


def latest_versions() -> dict[str, PackVersion]:
    """Of the site's packs and its edits to them. House rules are their campaign's affair."""
    versions = PackVersion.objects.filter(owner=None).defer("files", "parsed").order_by("number", "pk")
    return {version.slug: version for version in versions}


def versions_in(digests: Iterable[str], at: datetime | None = None) -> dict[str, PackVersion]:
    """By digest. The same files can be published twice; then they go by the last number that they had `at` a time."""
    found: dict[str, PackVersion] = {}
    stored = PackVersion.stored.filter(digest__in=set(digests)).defer("files", "parsed")
    for version in stored.order_by("-guest", "pk"):
        if version.digest not in found or at is None or version.published <= at:
            found[version.digest] = version
    return found


def last_version(slug: str) -> PackVersion | None:
    return PackVersion.objects.filter(slug=slug).order_by("number").last()


def is_earlier(version: PackVersion, other: PackVersion) -> bool:
    """Of two versions of a shipped pack. Their numbers do not tell, as a downgrade publishes old files afresh."""
    ours, theirs = ([int(part) for part in re.findall(r"[0-9]+", each.release)] for each in (version, other))
    if version.digest == other.digest or ours != theirs or other.guest:
        return version.digest != other.digest and ours < theirs
    first = PackVersion.objects.filter(digest__in=[version.digest, other.digest]).earliest("pk")
    return first.digest == version.digest


@lru_cache(maxsize=256)
def faults_of(stack: Stack) -> tuple[PackFault, ...]:
    try:
        rules_for(stack)
    except PackError as error:
        return tuple(error.faults)
    return ()


def lineage(slug: str, latest: Mapping[str, PackVersion]) -> list[PackVersion]:
    """The newest version of a pack, under it the newest of the pack it extends, and so on, each with its edits."""
    versions: list[PackVersion] = []
    while slug:
        if slug not in latest or latest[slug].amends:
            known = sorted(version.slug for version in latest.values() if not version.amends)
            raise PackError([f"There is no pack “{slug}”. There are: {', '.join(known)}."])
        if latest[slug] in versions:
            raise PackError([f"The pack “{slug}” extends itself."])
        versions[:0] = [latest[slug], *(edits for edits in latest.values() if edits.amends == slug)]
        slug = latest[slug].extends
    return versions


def stack_of(slug: str, latest: Mapping[str, PackVersion]) -> Stack:
    """A pack's `lineage`, less any of the site's edits that an upgrade beneath them has left unable to load."""
    versions = lineage(slug, latest)
    if all(version.shipped for version in versions):
        return tuple(version.digest for version in versions)
    edits = [version for version in reversed(versions) if version.amends]
    for left_out in ([], *([each] for each in edits), edits):
        stack = tuple(version.digest for version in versions if version not in left_out)
        if not faults_of(stack):
            return stack
    raise PackError([f"{latest[slug].name} no longer fits the pack that it extends.", *faults_of(stack)])


def site_stacks(latest: Mapping[str, PackVersion]) -> dict[str, Stack]:
    """Of every pack that can be played."""
    stacks = {}
    for version in latest.values():
        if not version.amends:
            with suppress(PackError):
                stacks[version.slug] = stack_of(version.slug, latest)
    return stacks


def playable(latest: Mapping[str, PackVersion]) -> list[PackVersion]:
    """Game by game, the one with the most settings first, and each pack before those that extend it."""
    stacks = site_stacks(latest)
    settings = Counter(stack[0] for stack in stacks.values())
    names = {version.digest: version.name for version in latest.values()}

    def place(version: PackVersion) -> tuple[int, str, bool, str]:
        base = stacks[version.slug][0]
        return -settings[base], names[base], bool(version.extends), version.name

    return sorted((latest[slug] for slug in stacks), key=place)


def family_of(slug: str) -> dict[str, list[str]]:
    """The stack of every setting that shares a base with this one: what a new campaign pins."""
    latest = latest_versions()
    base = stack_of(slug, latest)[0]
    return {each: list(stack) for each, stack in site_stacks(latest).items() if stack[0] == base}


def misfits() -> dict[PackVersion, tuple[PackFault, ...]]:
    """The site's edits and uploaded packs that no longer load, so that new campaigns go without them."""
    latest, found = latest_versions(), dict[PackVersion, tuple[PackFault, ...]]()
    stacks = site_stacks(latest)
    for pack in (version for version in latest.values() if not version.amends):
        versions = lineage(pack.slug, latest)
        for version in versions if pack.slug in stacks else [pack]:
            if version.digest not in stacks.get(pack.slug, ()):
                found.setdefault(version, faults_of(tuple(each.digest for each in versions)))
    return found


def digest_of(files: Mapping[str, str]) -> str:
    return digest(canonical(files))


@lru_cache(maxsize=16)
def _parsed(files: tuple[tuple[str, str], ...]) -> Layer:
    return parse_files(dict(files))


def layer_of(files: Mapping[str, str]) -> Layer:
    """In the order of their names, however they came, since a digest takes no account of order."""
    return _parsed(tuple(sorted(files.items())))


def add_version(files: Mapping[str, str], *, slug: str, **about: Any) -> PackVersion:
    """Store files that have been checked as the next version, unless they are the last one."""
    last = last_version(slug)
    if last and last.digest == digest_of(files):
        return last
    try:
        with transaction.atomic():
            return PackVersion.objects.create(
                slug=slug,
                number=last.number + 1 if last else 1,
                digest=digest_of(files),
                files=dict(files),
                parsed=json.dumps(layer_of(files), ensure_ascii=False),
                **about,
            )
    except IntegrityError:
        raise Refused("Someone else published a version at the same moment. Look at it, and try again.") from None


def stack_under(layer: Layer) -> Stack:
    """What a whole pack is checked against: the packs that it extends, and never the site's edits to them."""
    extends = str(layer.get("extends", ""))
    if "id" not in layer or layer["id"] == extends:
        raise PackError(["id: a pack needs an id of its own."])
    below = [version for version in lineage(extends, latest_versions()) if not version.amends]
    if any(version.slug == layer["id"] for version in below):
        raise PackError([f"The pack “{layer['id']}” extends itself."])
    return tuple(version.digest for version in below)


def publish(files: Mapping[str, str], shipped: bool = False, note: str = "") -> PackVersion:
    """Check a whole pack, and store it as its next version."""
    layer = layer_of(files)
    below = stack_under(layer)
    if "amends" in layer:
        raise PackError(["amends: these are edits to a pack, and no pack by themselves."])
    # The test suite gives the shipped packs every check, so a first start need not wait for them all.
    if not shipped and (faults := check_files(files, layers_of(below))):
        raise PackError(faults)
    pack = shared_pack([*layers_of(below), layer])
    about = {"name": pack.name, "summary": pack.summary, "extends": layer.get("extends", ""), "note": note}
    about["release"] = metadata.version("wyrdledger") if shipped else ""
    return add_version(files, slug=pack.id, shipped=shipped, beneath={pack.id: list(below)}, **about)


def shipped_folders() -> list[Path]:
    folders = sorted(folder for folder in settings.SHIPPED_PACKS.iterdir() if folder.is_dir())
    for folder in folders:
        vouch_for(read_folder(folder))
    return folders


def unpublished_shipped() -> list[Mapping[str, str]]:
    """The files of each of this release's packs that is new to the site."""
    taken = set(PackVersion.objects.filter(number=1, shipped=False).values_list("slug", flat=True))
    stored = {version.digest for version in latest_versions().values()}
    packs = (giving_way(read_folder(folder), taken) for folder in shipped_folders())
    return [files for files in packs if digest_of(files) not in stored]


def publish_shipped() -> None:
    """Publish what is new in this release's packs, each after the one it extends, and never over a site's own."""
    waiting = unpublished_shipped()
    while waiting:
        layers = [layer_of(files) for files in waiting]
        ids = [layer.get("id") for layer in layers]
        ready = next((place for place, layer in enumerate(layers) if layer.get("extends", "") not in ids), 0)
        publish(waiting.pop(ready), shipped=True)


def find_pack(name: str) -> str:
    """The id of a stored pack, or of the pack in a folder, which is published first."""
    latest = latest_versions()
    if name in latest:
        return name
    if not Path(name).is_dir():
        raise PackError([f"“{name}” is neither a folder nor one of the packs: {', '.join(sorted(latest))}."])
    return publish(read_folder(Path(name))).slug
