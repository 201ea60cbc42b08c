"""The editor's page for changing many prices at once."""

import re
from dataclasses import asdict
from fractions import Fraction
from typing import Any

from django.contrib import messages
from django.core import signing
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.editor.access import Desk
from campaign.editor.contents import Tool
from campaign.editor.views.entry import SAVED
from campaign.editor.workbench import Conflict
from campaign.engine.errors import PackError
from campaign.engine.packs.labels import name_of
from campaign.engine.packs.layers import Layer
from rosters.editor.price_grid import Cell, Grid, Line, amount_at, by_percent, category_grid, list_grid, set_amount

MOST_PERCENT = 1000
Shown = dict[str, list[str]]


def prices(request: HttpRequest, desk: Desk) -> HttpResponse:
    rules, section, id = desk.bench.rules, request.GET.get("section", ""), request.GET.get("id", "")
    if section == "items":
        section, id = "categories", rules["items"].get(id, {}).get("category", "")
    section = "equipment_lists" if section == "equipment_lists" else "categories"
    id = id or next(iter(rules.get(section, {})), "")
    if id not in rules.get(section, {}):
        raise Http404("These rules have no such category or list.")
    context: dict[str, Any] = {"with_lists": request.method != "POST" or "lists" in request.POST}
    if request.method != "POST":
        grid = category_grid(rules, id) if section == "categories" else list_grid(rules, id)
        shown = _amounts(grid, rules)
        for cell in grid.cells:
            cell.typed = shown[cell.name][0]
    else:
        grid, shown = _returned(request)
        context |= _change_all(request, grid)
        if request.POST.get("act") == "save":
            context |= _save(desk, grid, shown, "percent_fault" in context)
            if not context["faults"]:
                messages.success(request, SAVED)
                return redirect(request.get_full_path())
    for line in grid.lines:
        line.url = desk.url("editor-entry", "items", line.id)
        for cell in line.cells:
            cell.standard = amount_at(desk.bench.base, cell.places[0])
    for key, each in (("categories", "categories"), ("lists", "equipment_lists")):
        context[key] = [
            (name_of(name, entry), desk.url("editor-tool", "prices", section=each, id=name), current)
            for name, entry in rules.get(each, {}).items()
            for current in [(each, name) == (section, id)]
        ]
    sealed = signing.dumps([asdict(grid), shown], salt=request.path, compress=True)
    return render(request, "editor/prices.html", context | {"grid": grid, "shown": sealed})


def _amounts(grid: Grid, rules: Layer) -> Shown:
    return {cell.name: [amount_at(rules, place) for place in cell.places] for cell in grid.cells}


def _returned(request: HttpRequest) -> tuple[Grid, Shown]:
    """The grid as it was on the page, whatever has been saved since, with what was typed in it."""
    try:
        sent, shown = signing.loads(request.POST.get("shown", ""), salt=request.path)
    except signing.BadSignature:
        raise BadRequest("That form was incomplete. Reload the page and try again.") from None
    lines = [Line(**line | {"cells": [Cell(**cell) for cell in line["cells"]]}) for line in sent["lines"]]
    grid = Grid(**sent | {"lines": lines})
    for cell in grid.cells:
        cell.typed = request.POST.get(cell.name, cell.typed).strip()
        cell.fault = "" if re.fullmatch(r"[0-9]{1,7}", cell.typed) else "Write a whole number, 0 or more."
    return grid, shown


def _percent(typed: str) -> Fraction | None:
    if re.fullmatch(r"[-+]?[0-9]{1,2}/[1-9][0-9]?", typed):
        return Fraction(typed) * 100
    number = re.fullmatch(r"([-+]?[0-9]{1,4})\s*%?", typed)
    return Fraction(number[1]) if number else None


def _change_all(request: HttpRequest, grid: Grid) -> dict[str, str]:
    typed = request.POST.get("percent", "").strip()
    if not typed and request.POST.get("act") == "save":
        return {}
    percent = _percent(typed.replace("−", "-").replace("–", "-"))
    if percent is None or not -100 <= percent <= MOST_PERCENT:
        wanted = f"Write a whole number from -100 to {MOST_PERCENT}, such as -50, or a fraction, such as -1/3."
        return {"percent": typed, "percent_fault": wanted}
    for cell in grid.cells:
        if not cell.fault and (cell.kind == "price" or (cell.kind == "listed" and "lists" in request.POST)):
            cell.typed = str(by_percent(int(cell.typed), percent))
    return {}


def _save(desk: Desk, grid: Grid, shown: Shown, refused: bool) -> dict[str, Any]:
    """Only the cells that were changed. After a conflict `shown` has the others' prices, so a second try passes."""
    if refused or any(cell.fault for cell in grid.cells):
        return {"faults": ["Mend what is marked in red."]}
    changed = [cell for cell in grid.cells if set(shown[cell.name]) != {cell.typed}]

    def edit(rules: Layer) -> None:
        now = _amounts(grid, rules)
        for cell in changed:
            if now[cell.name] != shown[cell.name] and set(now[cell.name]) != {cell.typed}:
                cell.fault = f"Someone else has made this {' or '.join(sorted(set(now[cell.name]))) or 'go away'}."
                shown[cell.name] = now[cell.name]
        if any(cell.fault for cell in changed):
            raise Conflict("Someone else has changed some of these since you opened them. Theirs are shown in red.")
        for cell in changed:
            for place in cell.places:
                if amount_at(rules, place):
                    set_amount(rules, place, str(int(cell.typed)))

    try:
        desk.bench.save(edit, {})
    except Conflict as conflict:
        return {"faults": [str(conflict)], "conflict": True}
    except PackError as error:
        return {"faults": [str(fault) for fault in error.faults]}
    return {"faults": []}


TOOL = Tool("Prices", "Change a whole category at once.", prices, ("items", "equipment_lists"))
