"""The draft as YAML, for those who would rather type."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from ruamel.yaml import YAML
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

from campaign.editor.access import Desk, editors_only
from campaign.editor.views.entry import SAVED
from campaign.editor.workbench import FILE, Conflict, Workbench
from campaign.engine.errors import PackError, PackFault
from campaign.engine.layers import merge_layers
from campaign.engine.loading import parse_files

MOST_FAULTS = 30


@editors_only
def text(request: HttpRequest, desk: Desk) -> HttpResponse:
    bench = desk.bench
    typed, revision = bench.draft.text, str(bench.draft.revision)
    context: dict[str, object] = {}
    if request.method == "POST":
        typed = request.POST.get("text", "").replace("\r\n", "\n").replace("\0", "")
        revision = request.POST.get("anyway") or request.POST.get("revision", "")
        try:
            if typed != bench.draft.text:
                bench.save_text(typed, int(revision) if revision.isdecimal() and len(revision) < 10 else -1)
        except Conflict:
            context["theirs"] = bench.draft
        except PackError as error:
            context["faults"] = _by_line(bench, typed, error.faults[:MOST_FAULTS])
        else:
            messages.success(request, SAVED)
            return redirect(desk.url("editor-yaml"))
    return render(request, "editor/text.html", context | {"text": typed, "revision": revision})


def _by_line(bench: Workbench, text: str, faults: list[PackFault]) -> list[tuple[int, str, str]]:
    """Each fault's line number (0 if it has none), that line, and what is wrong."""
    lines, numbers = text.split("\n"), [fault.line for fault in faults]
    if any(fault.path for fault in faults):  # so the text has passed the limits on YAML
        root = YAML(typ="base", pure=True).compose(text)
        merged = merge_layers(bench.layers(layer=parse_files({FILE: text})))
        for at, fault in enumerate(faults):
            path, starts = _with_rolls(merged, fault.path), [(), ("only_in", bench.setting)]
            reached = [(depth - len(start), line) for start in starts for depth, line in [_follow(root, start + path)]]
            depth, line = max(reached)
            numbers[at] = line if depth > 0 else 0
    return [
        (number, "".join(lines[number - 1 : number]) if number else "", str(PackFault(fault.message, fault.path)))
        for number, fault in zip(numbers, faults, strict=True)
    ]


def _with_rolls(value: object, path: tuple[str | int, ...]) -> tuple[tuple[str | int, str] | str, ...]:
    """A layer may give rows by their rolls, so each place in a list is paired with the roll found there."""
    parts: list[tuple[str | int, str] | str] = []
    for part in path:
        if isinstance(value, list) and isinstance(part, int) and part < len(value):
            value = value[part]
            parts.append((part, str(value.get("roll")) if isinstance(value, dict) else ""))
        elif isinstance(value, dict) and part in value:
            value = value[part]
            parts.append(str(part))
    return tuple(parts)


def _follow(node: Node, path: tuple[tuple[str | int, str] | str, ...]) -> tuple[int, int]:
    """How far along the path the text goes, and the line that it gets to."""
    line = 0
    for depth, part in enumerate(path):
        at, key = part if isinstance(part, tuple) else (None, part)
        if isinstance(node, SequenceNode) and isinstance(at, int) and at < len(node.value):
            marked = node = node.value[at]
        elif isinstance(node, MappingNode) and (pairs := [pair for pair in node.value if pair[0].value == key]):
            marked, node = pairs[0]
        else:
            return depth, line
        line = marked.start_mark.line + 1
    return len(path), line
