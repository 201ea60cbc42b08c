"""From YAML files to a checked pack."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.composer import Composer, ComposerError
from ruamel.yaml.error import YAMLError
from ruamel.yaml.events import AliasEvent

from campaign.engine.errors import PackError, PackFault
from campaign.engine.layers import Layer, merge_layers
from campaign.engine.references import did_you_mean
from campaign.engine.schema import GAMES, Pack

LARGEST_PACK = 1_000_000
DEEPEST_NESTING = 40


def read_folder(folder: Path) -> dict[str, str]:
    paths = sorted(folder.glob("*.yaml"))
    if not paths:
        raise PackError([f"{folder}: there are no .yaml files here."])
    if sum(path.stat().st_size for path in paths) > LARGEST_PACK:
        raise PackError([f"{folder}: a pack has at most {LARGEST_PACK:,} bytes."])
    try:
        return {path.name: path.read_text(encoding="utf-8-sig") for path in paths}
    except (OSError, UnicodeDecodeError) as fault:
        raise PackError([f"{folder}: cannot be read as UTF-8 text: {fault}"]) from None


class _BoundedComposer(Composer):
    """Refuses what could make a small file take unbounded memory or stack."""

    levels = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.parser.peek_event()
        if isinstance(event, AliasEvent) or self.levels >= DEEPEST_NESTING:
            problem = f"a pack has no aliases, and at most {DEEPEST_NESTING} levels."
            raise ComposerError(None, None, problem, event.start_mark)
        self.levels += 1
        node = super().compose_node(parent, index)
        self.levels -= 1
        return node


def _parse_file(name: str, text: str) -> Layer:
    yaml = YAML(typ="base", pure=True)
    yaml.Composer = _BoundedComposer
    try:
        parsed = yaml.load(text) or {}
    except YAMLError as fault:
        mark = getattr(fault, "problem_mark", None)
        problem = str(getattr(fault, "problem", None) or fault)
        raise PackError([PackFault(problem, file=name, line=mark.line + 1 if mark else 0)]) from None
    if not isinstance(parsed, dict):
        raise PackError([f"{name}: a pack file is a mapping of sections, such as “tables:”."])
    return parsed


def parse_files(files: Mapping[str, str]) -> Layer:
    """One pack's files as one mapping. A section may be spread over files, but no id may stand twice."""
    layer: Layer = {}
    for name, text in files.items():
        for section, content in _parse_file(name, text).items():
            if section not in layer:
                layer[section] = content
            elif not (isinstance(content, dict) and isinstance(layer[section], dict)):
                raise PackError([f"{name}: “{section}” is already set in another file."])
            elif twice := sorted(content.keys() & layer[section].keys()):
                raise PackError([f"{name}: {section} “{id}” is already in another file." for id in twice])
            else:
                layer[section] |= content
    return layer


def build_pack(layers: Sequence[Layer]) -> Pack:
    """Lay packs over one another, base first, and check the result."""
    merged = merge_layers(layers)
    game = str(merged.get("game", ""))
    if game not in GAMES:
        raise PackError([f"game: “{game}” is not one of {', '.join(GAMES)}.{did_you_mean(game, GAMES)}"])
    try:
        return GAMES[game].model_validate(merged, context=merged)
    except ValidationError as invalid:
        raise PackError([_fault(error) for error in invalid.errors()]) from None


def _fault(error: Mapping[str, Any]) -> PackFault:
    plain = {"missing": "this is missing", "extra_forbidden": "this key means nothing here"}
    return PackFault(plain.get(error["type"], error["msg"].removeprefix("Value error, ")), tuple(error["loc"]))
