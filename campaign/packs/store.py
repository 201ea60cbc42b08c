"""Publishing pack versions, and reading the rules that a campaign has pinned."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from django.conf import settings

from campaign.engine.errors import PackError
from campaign.engine.layers import Layer
from campaign.engine.loading import build_pack, parse_files, read_folder
from campaign.engine.schema import Pack
from campaign.ledger.hashing import canonical, digest
from campaign.packs.models import PackVersion

Stack = tuple[str, ...]


@lru_cache(maxsize=16)
def rules_for(stack: Stack) -> Pack:
    """The rules of a stack of digests, base first. A digest names its content, so the cache cannot go stale."""
    return build_pack(layers_of(stack))


def layers_of(stack: Sequence[str]) -> list[Layer]:
    parsed = dict(PackVersion.objects.filter(digest__in=stack).values_list("digest", "parsed"))
    return [json.loads(parsed[each]) for each in stack]


def latest_versions() -> dict[str, PackVersion]:
    """Of the site's packs and its edits to them. House rules are their campaign's affair."""
    versions = PackVersion.objects.filter(owner=None).defer("files", "parsed").order_by("number", "pk")
    return {version.slug: version for version in versions}


def playable(latest: Mapping[str, PackVersion]) -> list[PackVersion]:
    return sorted((version for version in latest.values() if not version.amends), key=lambda version: version.name)


def stack_of(slug: str, latest: Mapping[str, PackVersion]) -> Stack:
    """The newest version of a pack, under it the newest of the pack it extends, and so on, each with its edits."""
    versions: list[PackVersion] = []
    while slug:
        if slug not in latest or latest[slug].amends:
            raise PackError([f"There is no pack “{slug}”. There are: {', '.join(v.slug for v in playable(latest))}."])
        if latest[slug] in versions:
            raise PackError([f"The pack “{slug}” extends itself."])
        versions[:0] = [latest[slug], *(edits for edits in latest.values() if edits.amends == slug)]
        slug = latest[slug].extends
    return tuple(version.digest for version in versions)


def family_of(slug: str) -> dict[str, list[str]]:
    """The stack of every setting that shares a base with this one: what a new campaign pins."""
    latest = latest_versions()
    base = stack_of(slug, latest)[0]
    stacks = {each.slug: stack_of(each.slug, latest) for each in playable(latest)}
    return {each: list(stack) for each, stack in stacks.items() if stack[0] == base}


def _digest(files: Mapping[str, str]) -> str:
    return digest(canonical(files))


@lru_cache(maxsize=16)
def _parsed(files: tuple[tuple[str, str], ...]) -> Layer:
    return parse_files(dict(files))


def publish(files: Mapping[str, str], shipped: bool = False) -> PackVersion:
    """Check a pack and store it as the next version, unless these very files are stored already."""
    if stored := PackVersion.objects.filter(digest=_digest(files)).first():
        return stored
    layer, latest = _parsed(tuple(files.items())), latest_versions()
    below = stack_of(str(layer.get("extends", "")), latest)
    if "id" not in layer or layer["id"] == layer.get("extends"):
        raise PackError(["id: a pack needs an id of its own."])
    pack = build_pack([*layers_of(below), layer])
    return PackVersion.objects.create(
        slug=pack.id,
        number=latest[pack.id].number + 1 if pack.id in latest else 1,
        digest=_digest(files),
        name=pack.name,
        summary=pack.summary,
        extends=layer.get("extends", ""),
        shipped=shipped,
        files=dict(files),
        parsed=json.dumps(layer, ensure_ascii=False),
    )


def publish_folders(folders: Sequence[Path], shipped: bool = False) -> None:
    """Publish what is new in these folders, each pack after the one it extends."""
    stored = set(PackVersion.objects.values_list("digest", flat=True))
    waiting = [files for files in map(read_folder, folders) if _digest(files) not in stored]
    while waiting:
        layers = [_parsed(tuple(files.items())) for files in waiting]
        ids = [layer.get("id") for layer in layers]
        ready = next((place for place, layer in enumerate(layers) if layer.get("extends", "") not in ids), 0)
        publish(waiting.pop(ready), shipped)


def publish_shipped() -> None:
    publish_folders(sorted(folder for folder in settings.SHIPPED_PACKS.iterdir() if folder.is_dir()), shipped=True)


def find_pack(name: str) -> str:
    """The id of a stored pack, or of the pack in a folder, which is published first."""
    latest = latest_versions()
    if name in latest:
        return name
    if not Path(name).is_dir():
        raise PackError([f"“{name}” is neither a folder nor one of the packs: {', '.join(sorted(latest))}."])
    return publish(read_folder(Path(name))).slug
