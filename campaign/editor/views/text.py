"""The draft as YAML, for those who would rather type."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.editor.access import Desk, editors_only
from campaign.editor.views.entry import SAVED
from campaign.editor.workbench import FILE, Conflict, Workbench
from campaign.engine.checks.lines import with_lines
from campaign.engine.errors import PackError, PackFault
from campaign.engine.packs.loading import parse_files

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
    if any(fault.path for fault in faults):  # so the text can be read
        faults = with_lines(faults, {FILE: text}, bench.layers(layer=parse_files({FILE: text})))
    lines = dict(enumerate(text.split("\n"), 1))
    return [(fault.line, lines.get(fault.line, ""), str(PackFault(fault.message, fault.path))) for fault in faults]
