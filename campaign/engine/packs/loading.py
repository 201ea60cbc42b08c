"""From YAML files to a checked pack."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

import yaml as libyaml
from pydantic import ValidationError

from campaign.engine.decoding import NOT_TEXT, decoded, with_plain_line_ends
from campaign.engine.errors import PackError, PackFault
from campaign.engine.packs.layers import Layer, merge_layers, setting_of, without_outdated
from campaign.engine.packs.references import did_you_mean, few_hints, refers_to
from campaign.engine.packs.schema import SCHEMAS, Pack
from campaign.engine.packs.steps import Rule
from campaign.engine.packs.switches import Answers, Switch, switched
from campaign.engine.packs.walking import at
from campaign.engine.packs.yaml_text import reading
from campaign.engine.verbs import (
    choices,  # noqa: F401  (a verb is known once its class is defined)
    flow,  # noqa: F401  (a verb is known once its class is defined)
    rolls,  # noqa: F401  (a verb is known once its class is defined)
)

FORMAT = 1
LARGEST_PACK = 1_000_000
MOST_ENTRIES = 2_000
MOST_FAULTS = 100
_VOUCHED_FOR: set[str] = set()
MISSING = "this is missing"
_PLAINLY = {
    "missing": MISSING,
    "int_parsing": "this must be a whole number",
    "int_type": "this must be a whole number",
    "bool_parsing": "this must be true or false",
    "bool_type": "this must be true or false",
    "string_type": "this must be a single value, not a list or a mapping",
    "list_type": "this must be a list, with a dash before each line or in [square brackets]",
    "dict_type": "this must be a mapping, with a “key: value” on each line",
    "model_type": "this must be a mapping, with a “key: value” on each line",
    "string_pattern_mismatch": "an id is made of small letters, digits and dashes",
}


class _Switching(Rule):
    switches: dict[str, Switch]
    switched_on: dict[Annotated[str, refers_to("switches")], Answers]


def read_folder(folder: Path) -> dict[str, str]:
    paths = sorted(folder.glob("*.yaml"))
    if not paths:
        raise PackError([f"{folder}: there are no .yaml files here."])
    if sum(path.stat().st_size for path in paths) > LARGEST_PACK:
        raise PackError([f"{folder}: a pack has at most {LARGEST_PACK:,} bytes."])
    try:
        return {path.name: _text_of(path) for path in paths}
    except OSError as fault:
        raise PackError([f"{folder}: cannot be read: {fault}"]) from None


def _text_of(path: Path) -> str:
    if (text := decoded(path.read_bytes())) is None:
        raise PackError([f"{path}: {NOT_TEXT}"])
    return with_plain_line_ends(text)  # so that a pack has one hash on every system


def vouch_for(files: Mapping[str, str]) -> None:
    """Let our own files be read by PyYAML, which is 14 times as quick as `yaml_text`.

    It will not do for others': it has no bounds, and refuses some that 0.1.0 stored, such as `{say: You find:}`.
    """
    _VOUCHED_FOR.update(files.values())


@lru_cache(maxsize=256)
def _as_json(name: str, text: str) -> str:
    """YAML is slow to read, and from one check to the next few files change."""
    if text in _VOUCHED_FOR:
        with suppress(libyaml.YAMLError, AttributeError):  # the reader below says what is wrong, and needs no libyaml
            return json.dumps(libyaml.load(text, libyaml.CBaseLoader) or {}, ensure_ascii=False)
    with reading(name, text) as yaml:
        return json.dumps(yaml.load(text) or {}, ensure_ascii=False)


def parse_file(name: str, text: str) -> Layer:
    parsed = json.loads(_as_json(name, text))
    if not isinstance(parsed, dict):
        raise PackError([PackFault("a pack file is a mapping of sections, such as “tables:”.", file=name, line=1)])
    return parsed


def parse_files(files: Mapping[str, str]) -> Layer:
    """One pack's files as one mapping. A section may be spread over files, but no id may stand twice."""
    if sum(len(text.encode(errors="replace")) for text in files.values()) > LARGEST_PACK:
        raise PackError([f"A pack has at most {LARGEST_PACK:,} bytes."])
    layer: Layer = {}
    faults: list[PackFault] = []
    for name, text in files.items():
        try:
            sections = parse_file(name, text)
        except PackError as error:
            faults += error.faults
            continue
        for section, content in sections.items():
            if section not in layer:
                layer[section] = content
            elif not (isinstance(content, dict) and isinstance(layer[section], dict)):
                faults.append(PackFault(f"“{section}” is already set in another file.", file=name))
            else:
                twice = sorted(content.keys() & layer[section].keys())
                faults += [PackFault(f"{section} “{id}” is already in another file.", file=name) for id in twice]
                layer[section] |= content
    if faults:
        raise PackError(faults[:MOST_FAULTS])
    return layer


def build_pack(layers: Sequence[Layer]) -> Pack:
    """Lay packs over one another, base first, and read the result. `checking` looks deeper."""
    played = as_played(layers)
    return validated(played, played)


def as_played(layers: Sequence[Layer]) -> Layer:
    """The layers merged, under the switches that are on. None overwrites an edit of the layer that switches it on."""
    for layer in layers:
        _require_readable(layer)
    merged = merge_layers(layers)
    if not merged.get("switched_on"):
        return merged
    written = {key: merged.get(key, {}) for key in ("switches", "switched_on")}
    try:
        read = _Switching.model_validate(written, context=merged)
    except ValidationError as invalid:
        raise PackError([_fault(error, written) for error in invalid.errors()[:MOST_FAULTS]]) from None
    last = next(layer for layer in reversed(layers) if "switched_on" in layer)
    own = merge_layers([{"id": setting_of(layers)}, last]) if "amends" in last else {}
    on = {id: (switch, read.switched_on[id]) for id, switch in read.switches.items() if id in read.switched_on}
    return without_outdated(merged, switched(merged, on, own))


def _require_readable(layer: Layer) -> None:
    """Each layer on its own, as merging hides all formats but one. One that names none is of the first."""
    written = str(layer.get("format", FORMAT))
    if re.fullmatch(r"[0-9]{1,9}", written) and int(written) > FORMAT:
        problem = f"this pack is in format {written}, and this release reads up to {FORMAT}. Upgrade Wyrdledger."
        raise PackError([PackFault(problem, ("format",))])
    if written != str(FORMAT):
        raise PackError([PackFault(f"this must be {FORMAT}", ("format",))])


def validated(written: Layer, whole: Layer) -> Pack:
    """References are looked up in `whole`."""
    game = str(written.get("game", ""))
    if game not in SCHEMAS:
        raise PackError(
            [PackFault(f"“{game}” is not one of {', '.join(SCHEMAS)}.{did_you_mean(game, SCHEMAS)}", ("game",))]
        )
    for section, entries in written.items():
        if isinstance(entries, dict | list) and len(entries) > MOST_ENTRIES:
            raise PackError([PackFault(f"a section has at most {MOST_ENTRIES:,} entries", (section,))])
    try:
        with few_hints():
            return SCHEMAS[game].model_validate(written, context=whole)
    except ValidationError as invalid:
        raise PackError([_fault(error, written) for error in invalid.errors()[:MOST_FAULTS]]) from None


def _fault(error: Mapping[str, Any], written: Layer) -> PackFault:
    path: tuple[str | int, ...] = ()
    for key in error["loc"]:
        # Pydantic's own marks, for a key and for the sides of a union, lead nowhere in the pack.
        if key not in ("[key]", "by id", "written out"):
            path += (key,)
    if error["type"] == "extra_forbidden":
        hint = did_you_mean(str(path[-1]), _likely_keys(at(written, path[:-1]) or {}))
        return PackFault(f"this key means nothing here{hint and '.'}{hint}", path)
    if error["type"] == "literal_error":
        return PackFault(f"this must be {error['ctx']['expected']}", path)
    return PackFault(_PLAINLY.get(error["type"], error["msg"].removeprefix("Value error, ")), path)


def _likely_keys(written: Mapping[str, Any]) -> list[str]:
    """The unused keys of the kinds of rule that this mapping looks most like."""
    kinds: list[type[Rule]] = [Rule]
    for kind in kinds:
        kinds += kind.__subclasses__()
    keys = [{name.removesuffix("_") for name in kind.model_fields} for kind in kinds]
    best = max(len(each & written.keys()) for each in keys)
    return sorted({key for each in keys if len(each & written.keys()) == best for key in each} - written.keys())
