"""JSON and hand-typed YAML as plain data. What cannot be read is refused with its line."""

import json
import re
from typing import Any

from ruamel.yaml.nodes import MappingNode, SequenceNode

from campaign.engine.errors import PackError, Refused
from campaign.engine.expressions.values import UNSTORABLE
from campaign.engine.packs.yaml_text import DEEPEST_NESTING, compose
from rosters.import_export.readers.fields import Lined
from rosters.operations.amending import NOTES_LENGTH

LONGEST_YAML, LONGEST_LINE = 50_000, NOTES_LENGTH + 1000
_TOO_DEEP = f"That file nests more than {DEEPEST_NESTING} levels deep, which no roster does."
_KEY_LINE = re.compile(r"(?P<lead> *(?:- *)?)(?P<key>[a-zA-Z_][\w ]{0,30}?) *:(?P<gap> *)(?P<value>.*)")
_QUOTED = re.compile(r"""("([^"\\]|\\.)*"|'([^']|'')*'|\[[^\[\]]*\]|\{[^{}]*\})\s*(#.*)?""")


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise Refused(f"The key {key[:60]!a} stands twice in one place. Remove one of them.")
        found[key] = value
    return found


def _require_storable(value: Any, depth: int = 0) -> None:
    if depth > DEEPEST_NESTING:
        raise Refused(_TOO_DEEP)
    if isinstance(value, str) and UNSTORABLE.search(value):
        raise Refused(f"The text {value[:60]!a} holds a control character. Take it out.")
    for inner in (*value, *value.values()) if isinstance(value, dict) else value if isinstance(value, list) else ():
        _require_storable(inner, depth + 1)


def parse_json(text: str) -> Any:
    try:
        document = json.loads(text, object_pairs_hook=_once_each, strict=False)
    except json.JSONDecodeError as fault:
        cause = "the file stops short" if fault.pos >= len(text.rstrip()) else fault.msg.removesuffix(" at").lower()
        raise Refused(f"Line {fault.lineno}, column {fault.colno}: this is not valid JSON ({cause}).") from None
    except RecursionError:
        raise Refused(_TOO_DEEP) from None
    except ValueError:
        raise Refused("That file holds a number with thousands of digits.") from None
    _require_storable(document)
    return document


def _needs_quotes(value: str) -> bool:
    """Whether YAML would refuse a value, or read it as something that its author did not mean."""
    if not value or _QUOTED.fullmatch(value) or re.fullmatch(r"[*&]\w+", value) or value[0] == "#":
        return False
    if value[0] in "\"'":
        return value.count(value[0]) > 1  # a nickname; with only one, the text runs on to the next line
    if value[0] in "[{":
        return bool(re.match(r"(\[[^\[\]]*\]|\{[^{}]*\}) *[^\s#]", value))
    bare = re.split(r"\s#(?!\d)", value)[0]
    return bool(re.search(r":(\s|$)|\s#\d|^[@%!`*?,]|^- ", bare))


def _mended(text: str, tab: int) -> tuple[str, list[int]]:
    """With the slips that people make put right, and the numbers of the lines that needed it."""
    lines, mended, block = text.split("\n"), [], None
    for number, line in enumerate(lines):
        bare = line.lstrip(" \t\xa0")
        indent = line[: len(line) - len(bare)].replace("\xa0", " ").expandtabs(tab)
        lines[number] = line = indent + bare.rstrip().replace("\t", " ").replace("\xa0", " ")
        if block is not None and (not bare or len(indent) > block):
            continue
        block = None
        if not (found := _KEY_LINE.fullmatch(line)):
            continue
        lead, key, value = found["lead"], found["key"], found["value"]
        lead += " " * lead.endswith("-")
        if re.fullmatch(r"[|>][-+\d]{0,2}\s*(#.*)?", value):
            block = len(lead)
        elif _needs_quotes(value):
            value = json.dumps(re.split(r"\s#(?!\d)", value)[0].strip(), ensure_ascii=False)
            mended.append(number + 1)
        lines[number] = f"{lead}{key}: {value}"
    return "\n".join(lines), mended


def _plain(node: Any) -> Any:
    if isinstance(node, SequenceNode):
        return [_plain(each) for each in node.value]
    if not isinstance(node, MappingNode):
        return node.value
    mapping = Lined()
    mapping.line, mapping.lines = node.start_mark.line + 1, {}
    for key, value in node.value:
        line = key.start_mark.line + 1
        if key.value in mapping:
            raise Refused(
                f"Line {line}: “{key.value[:60]}” is already on line {mapping.lines[key.value]}. "
                "If a new warrior starts here, put a dash before him."
            )
        mapping[key.value], mapping.lines[key.value] = _plain(value), line
    return mapping


def parse_yaml(text: str) -> tuple[Any, list[int]]:
    """Every value is text. Also gives the lines that were not valid YAML, and were read as plain text."""
    if len(text) > LONGEST_YAML:
        raise Refused(f"A YAML roster has at most {LONGEST_YAML:,} characters.")
    if long := next((number for number, line in enumerate(text.split("\n"), 1) if len(line) > LONGEST_LINE), 0):
        raise Refused(f"Line {long}: a line has at most {LONGEST_LINE:,} characters.")
    faults = []
    # How wide a tab was in the author's editor shows only in which width makes the lines line up.
    for tab in (4, 2, 8) if "\t" in text and len(text) < LONGEST_YAML // 4 else (4,):
        tidied, mended = _mended(re.sub(r"\n---\s*\Z", "\n", text), tab)
        try:
            node = compose("", tidied)
        except PackError as error:
            faults += error.faults
        else:
            return node and _plain(node), mended
    fault = max(faults, key=lambda each: each.line)
    cause = fault.message.replace("a pack", "a roster")
    if re.search("block|mapping values|expected ':'", cause):
        cause = "this does not line up with the lines above it, or a colon is missing here or just before"
    raise Refused(f"Line {fault.line or 1}: {cause.rstrip('.')}.")
