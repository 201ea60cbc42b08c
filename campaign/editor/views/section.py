"""A section's entries, and removing one or putting it back."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.editor.access import Desk, editors_only
from campaign.editor.contents import Line, lines_of, original, put, section_or_404
from campaign.editor.forms.shapes import slots_of
from campaign.editor.views.entry import edit
from campaign.editor.views.faults import in_the_way
from campaign.editor.workbench import Conflict, stamp
from campaign.engine.errors import PackError
from campaign.engine.packs.labels import name_of


def link_to(desk: Desk, line: Line) -> str:
    key = line.section.key
    return desk.url("editor-entry", key, line.id) if line.id else desk.url("editor-section", key)


@editors_only
def section(request: HttpRequest, desk: Desk, section: str) -> HttpResponse:
    found, rules = section_or_404(desk.bench, section), desk.bench.rules
    if not found.by_entry:
        return edit(request, desk, found, (section,))
    shelves: dict[str, list[tuple[Line, str]]] = {}
    for line in sorted(lines_of(desk.bench, found), key=lambda line: line.name):
        key, source = found.words.shelved_by
        shelf = str(line.entry.get(key, "")) if key and isinstance(line.entry, dict) else ""
        shelves.setdefault(name_of(shelf, rules.get(source, {}).get(shelf)), []).append((line, link_to(desk, line)))
    links = {
        tool.label: desk.url("editor-tool", key)
        for key, tool in desk.bench.game.editor_tools.items()
        if section in tool.sections
    }
    if section in ("tables", *desk.bench.game.sheet_forms):
        links["Paste from a spreadsheet"] = desk.url("editor-sheet", section=section)
    context = {"section": found, "shelves": sorted(shelves.items()), "links": links}
    return render(request, "editor/section.html", context | {"new_url": desk.url("editor-new", section)})


@editors_only
def change(request: HttpRequest, desk: Desk, section: str) -> HttpResponse:
    """Asks first, since what the draft says of the entry is lost."""
    found, id = section_or_404(desk.bench, section), request.GET.get("id", "")
    path = (section, id) if found.by_entry else (section,)
    before, now = original(desk.bench, path), desk.bench.get(path)
    wanted = None if "remove" in request.GET and found.by_entry else before
    name = name_of(id, now or before) if found.by_entry else found.words.text
    back, faults, others = desk.url("editor-section", section), [], []
    if wanted == now:
        return redirect(back)
    if request.method == "POST":
        try:
            desk.bench.save(lambda rules: put(rules, path, wanted), {path: request.POST.get("seen", "")})
        except Conflict as conflict:
            faults = [str(conflict)]
        except PackError as error:
            faults = [f"Other rules depend on {name} as it is, so nothing was changed. Change these first."]
            others = in_the_way(desk, error.faults)
        else:
            messages.success(request, f"{name} is {'removed from the draft' if wanted is None else 'as it was'}.")
            return redirect(back)
    context = {"name": name, "removing": wanted is None, "own": before is None, "faults": faults, "back": back}
    context |= {
        "in_the_way": others,
        "bannable": "banned" in slots_of(found.shape.inner[-1].model) if found.by_entry else False,
    }
    return render(request, "editor/change.html", context | {"seen": stamp(desk.bench.get(path))})
