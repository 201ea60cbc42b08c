"""The form for one entry, for a new one, or for a small section as a whole."""

from contextlib import suppress
from copy import deepcopy
from difflib import unified_diff
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify

from campaign.editor.access import Desk, editors_only
from campaign.editor.contents import Section, mark_of, original, section_or_404
from campaign.editor.forms.building import draw
from campaign.editor.forms.fields import Node, Place, Select
from campaign.editor.forms.groups import Collection, Group
from campaign.editor.forms.paper import Paper
from campaign.editor.forms.shapes import slots_of
from campaign.editor.saving import drop_outdated, save_entry
from campaign.editor.views.faults import in_the_way
from campaign.editor.workbench import Conflict, Path, stamp
from campaign.engine.errors import PackError
from campaign.engine.packs.labels import name_of
from campaign.engine.packs.yaml_text import as_yaml
from campaign.engine.prose.points import Point
from campaign.engine.prose.steps import in_words
from campaign.engine.verbs.choices import Choose

SAVED = "Saved in the draft. Nothing changes for players until it is published."
REWORD = (
    "The steps have changed, so please write “In plain words” afresh. Until then players see the steps. It said: {}"
)
# What a rule may hand over to, and so what its page links to.
SHARED = [("procedures",), ("tables",), ("effects",)]


@editors_only
def entry(request: HttpRequest, desk: Desk, section: str, id: str) -> HttpResponse:
    found = section_or_404(desk.bench, section)
    if not found.by_entry:
        return redirect(desk.url("editor-section", section))
    if request.method != "POST" and desk.bench.get((section, id)) is None:
        if original(desk.bench, (section, id)) is None:
            raise Http404("These rules have no such entry.")
        return redirect(desk.url("editor-change", section, id=id))
    return edit(request, desk, found, (section, id))


@editors_only
def new_entry(request: HttpRequest, desk: Desk, section: str) -> HttpResponse:
    found = section_or_404(desk.bench, section)
    if not found.by_entry:
        raise Http404("This section is edited as a whole.")
    return edit(request, desk, found, ())


def edit(request: HttpRequest, desk: Desk, section: Section, path: Path) -> HttpResponse:
    """An empty `path` is a new entry."""
    shape = section.shape.inner[1] if section.by_entry else section.shape
    context: dict[str, Any] = {"asks_id": not path and not {"name", "about"} & slots_of(shape.model).keys()}
    if request.method != "POST":
        opened = desk.bench.get(path) if path else None
        start = deepcopy(opened) if path else _copy(desk.bench.get((section.key, request.GET.get("copy", ""))))
        if start is None and section.words.starter:
            start = section.words.starter(desk.bench.rules)
        working = shape.blank() if start is None else start
        paper = Paper(
            shape, desk.bench.rules, request.path, opened, working, _focus(section, working, request.GET.get("row"))
        )
        return _page(request, desk, section, path, paper, context)
    paper = Paper.returned(shape, desk.bench.rules, request.path, request.POST)
    act = request.POST.get("act", "save")
    if act in ("save", "anyway") and not paper.faults:
        target = path or (section.key, _new_id(desk, section, paper, request.POST.get("id", "")))
        seen = request.POST.get("theirs", "") if act == "anyway" else stamp(paper.opened)
        dropped = drop_outdated(paper, target)
        if not target[-1]:
            context["unnamed"] = True
        elif desk.bench.get(target) == paper.working:  # untouched, or sent twice
            return _saved(request, desk, section, target, paper)
        else:
            try:
                context["elsewhere"] = in_the_way(desk, save_entry(desk.bench, target, paper, seen))
            except Conflict:
                context["conflict"] = _their_changes(paper.opened, desk.bench.get(target))
            if paper.faults:
                paper.turn_to_fault()
            elif not context.get("elsewhere") and "conflict" not in context:
                for summary in dropped:
                    messages.warning(request, REWORD.format(summary))
                return _saved(request, desk, section, target, paper)
        context["refused"] = True
    return _page(request, desk, section, path, paper, context)


def _copy(entry: Any) -> Any:
    named = isinstance(entry, dict) and isinstance(entry.get("name"), str)
    return deepcopy(entry) | {"name": f"{entry['name']} (copy)"} if named else deepcopy(entry)


def _parts(section: Section, entry: Any) -> dict[str, Place]:
    """Those that open apart, by a row's roll or else by their id."""
    found: dict[str, Place] = {}
    for key in section.parts_apart(entry):
        if isinstance(entry[key], dict):
            found |= {id: (key, id) for id in entry[key]}
        else:
            found |= {row.get("roll", ""): (key, at) for at, row in enumerate(entry[key]) if isinstance(row, dict)}
    return found


def _focus(section: Section, entry: Any, row: str | None) -> Place:
    return _parts(section, entry).get(row, ()) if row else ()


def _row(section: Section, paper: Paper) -> str:
    return next((row for row, place in _parts(section, paper.working).items() if place == paper.focus), "")


def _new_id(desk: Desk, section: Section, paper: Paper, typed: str) -> str:
    """From its name. It is never one that is in use, unless by this very entry, sent twice."""
    written = paper.working if isinstance(paper.working, dict) else {}
    name = str(typed or written.get("name") or written.get("about") or "").strip()
    id = stem = slugify(name)[:60] or (section.key if name else "")
    taken, number = desk.bench.base.get(section.key, {}) | desk.bench.rules.get(section.key, {}), 1
    while id in taken and desk.bench.get((section.key, id)) != paper.working:
        number += 1
        id = f"{stem}-{number}"
    return id


def _their_changes(opened: Any, theirs: Any) -> dict[str, Any]:
    before, after = (as_yaml(each).splitlines() if each else [] for each in (opened, theirs))
    lines = [line for line in list(unified_diff(before, after, n=2, lineterm=""))[2:] if not line.startswith("@@")]
    return {"stamp": stamp(theirs), "lines": lines, "removed": theirs is None}


def _saved(request: HttpRequest, desk: Desk, section: Section, path: Path, paper: Paper) -> HttpResponse:
    messages.success(request, SAVED)
    return redirect(desk.url("editor-entry" if len(path) > 1 else "editor-section", *path, row=_row(section, paper)))


def _mark_parts(section: Section, form: Node, before: Any, working: Any) -> None:
    was = {row: before[key][at] for row, (key, at) in _parts(section, before).items()}
    for row, place in _parts(section, working).items():
        holder, part = form.find(place[:1]), form.find(place)
        if before and isinstance(holder, Collection) and holder.apart and isinstance(part, Group):
            part.mark = mark_of(was.get(row), part.value)


def _in_words(desk: Desk, section: Section, id: str, row: str) -> list[Point]:
    """What the saved row or procedure does."""
    if not ((section.key == "tables" and row) or (section.key == "procedures" and id)):
        return []
    try:
        pack = desk.bench.pack
    except PackError:
        return []
    if section.key == "procedures":
        return in_words(pack.procedures[id].do, pack) if id in pack.procedures else []
    for saved in pack.tables[id].rows if id in pack.tables else ():
        if saved.roll == row:
            return in_words([*saved.do, *([Choose(choose=saved.choose)] if saved.choose else [])], pack)
    return []


def _page(
    request: HttpRequest, desk: Desk, section: Section, path: Path, paper: Paper, context: dict[str, Any]
) -> HttpResponse:
    row, id = _row(section, paper), path[1] if len(path) > 1 else ""
    if (section.key == "tables" and paper.focus) or section.key == "procedures":
        with suppress(PackError):
            paper.unknown = frozenset(desk.bench.game.unknown_in(desk.bench.pack, section.key, id))
    form = paper.form()
    before = original(desk.bench, path) if path else None
    if not paper.focus:
        _mark_parts(section, form, before, paper.working)
    name = name_of(id, paper.working) if id else section.words.text if path else f"New {section.words.one}"
    links = {}
    if id and section.key == "tables":
        links["Try it"] = desk.url("editor-try", table=id, row=row)
    if id and not paper.focus:
        links["Make a copy"] = desk.url("editor-new", section.key, copy=id)
        if section.key == "tables":
            links["Paste from a spreadsheet"] = desk.url("editor-sheet", section=section.key, id=id)
    for node in form.walk():
        if isinstance(node, Select) and node.sections in SHARED and node.value in node.options:
            links[f"Edit “{node.options[node.value]}”"] = desk.url("editor-entry", *node.sections, node.value)
    tools = {key: tool for key, tool in desk.bench.game.editor_tools.items() if section.key in tool.sections}
    links |= {tool.label: desk.url("editor-tool", key, section=section.key, id=id) for key, tool in tools.items()}
    context |= {
        "paper": paper,
        "fields": draw(form),
        "section": section,
        "section_url": desk.url("editor-section", section.key),
        "id": id,
        "name": name,
        "part": name_of(row or "New row", paper.part) if paper.focus else "",
        "row": row,
        "mark": mark_of(before, desk.bench.get(path)) if path else "",
        "note": section.words.note(desk.bench.rules, id) if section.words.note else "",
        "guide": [] if paper.focus or not section.words.guide else section.words.guide(desk.bench.rules, paper.working),
        "links": links,
        "stored": bool(path),
        "unsaved": request.method == "POST" and paper.unsaved,
        "in_words": _in_words(desk, section, id, row),
        "restore_url": desk.url("editor-change", section.key, id=id),
        "remove_url": desk.url("editor-change", section.key, id=id, remove="yes"),
    }
    return render(request, "editor/entry.html", context)
