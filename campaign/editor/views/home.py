"""The editor's first page: what has been changed, a search, and the sections."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.editor.access import Desk, editors_only
from campaign.editor.contents import Line, lines_of, sections_of
from campaign.editor.views.section import link_to
from campaign.engine.errors import PackError
from campaign.engine.packs.labels import RARE, SETTINGS, name_of
from campaign.packs.store import latest_versions

MOST_FOUND = 40


@editors_only
@require_safe
def home(request: HttpRequest, desk: Desk) -> HttpResponse:
    bench, sought = desk.bench, request.GET.get("q", "").strip()[:80]
    sections = sections_of(bench)
    lines = [line for section in sections.values() for line in lines_of(bench, section)]
    groups: dict[str, list[tuple[str, str, str]]] = {}
    for key, section in sections.items():
        cards = groups.setdefault(section.words.group, [])
        cards.append((section.words.text, section.words.help, desk.url("editor-section", key)))
        cards += [
            (tool.label, tool.help, desk.url("editor-tool", id))
            for id, tool in desk.bench.game.editor_tools.items()
            if key == tool.sections[0]
        ]
    names = {slug: version.name for slug, version in latest_versions().items()}
    context = {
        "rare": groups.pop(RARE, []),
        "groups": sorted(groups.items(), key=lambda group: group[0] == SETTINGS),
        "changed": [(line, link_to(desk, line)) for line in lines if line.mark],
        "sought": sought,
        "found": _search(desk, lines, sought.casefold())[:MOST_FOUND] if sought else [],
        "settings": [(each, names.get(each, each)) for each in bench.settings],
        "fits": _fits(desk),
        "mend": desk.url("editor-mend"),
    }
    return render(request, "editor/home.html", context)


def _fits(desk: Desk) -> bool:
    """A saved draft does, unless the packs beneath it have moved on."""
    try:
        if desk.bench.draft.revision:
            _ = desk.bench.pack
    except PackError:
        return False
    return True


def _search(desk: Desk, lines: list[Line], sought: str) -> list[tuple[str, str, str]]:
    """Entries, rows and fighters by name: what each is called, where it is, and its address. Best first."""
    found = []
    for line in lines:
        if sought in line.name.casefold() or sought in line.id:
            found.append((line.name, line.section.words.text, link_to(desk, line)))
        for key in line.section.parts_apart(line.entry):
            parts = line.entry[key]
            for row, part in parts.items() if isinstance(parts, dict) else ((row.get("roll"), row) for row in parts):
                if sought in (name := name_of(row, part)).casefold():
                    found.append((name, line.name, desk.url("editor-entry", line.section.key, line.id, row=row)))
    return sorted(found, key=lambda each: (each[0].casefold() != sought, not each[0].casefold().startswith(sought)))


@editors_only
def tool(request: HttpRequest, desk: Desk, tool: str) -> HttpResponse:
    if tool not in desk.bench.game.editor_tools:
        raise Http404("These rules have no such page.")
    return desk.bench.game.editor_tools[tool].view(request, desk)
