"""The forms and links of a page, filled in as a careful user would, and then spoilt."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from html.parser import HTMLParser
from itertools import zip_longest
from urllib.parse import urldefrag, urljoin, urlsplit

from django.urls import resolve

from tests.support.junk import LARGE, MARKUP, NUMBERS, TEXTS, longest

AN_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
PASSWORD, GUESS = "warpstone token", "Grim"
TYPED = ("text", "textarea", "search")
FILLERS = {"password": PASSWORD, "email": "mara@example.com", "date": "2030-01-01"}


def shape_of(name):
    """Fields that differ only in whom or which they are about are of one shape."""
    return re.sub(r"\d+", "#", AN_ID.sub("@", name))


@dataclass(frozen=True)
class Field:
    """`offered` has the values of a select, of a set of boxes, or of the buttons that share a name."""

    kind: str
    limits: dict = field(default_factory=dict)
    offered: list = field(default_factory=list)

    @property
    def longest(self):
        return int(self.limits.get("maxlength") or 2000)

    def junk(self, chance, ids):
        """All that it will be sent, each as a list of values. What is likeliest to get past a guard comes first."""
        if self.kind == "number":
            first = [self.limits.get("max") or LARGE[-2], *chance.sample(NUMBERS, 3)]
        elif self.kind in TYPED:
            first = [MARKUP, longest(self.longest), "a\x0b\uffffb", "\0"]
        else:
            first = ["\0", LARGE[0], "²", "-1", chance.choice(ids), *chance.sample(self.offered, bool(self.offered))]
        first = [[], *([each] for each in first)]
        rest = [self.offered * 2 or ["1", "2"], *([each] for each in [*TEXTS, *chance.sample(ids, 4)])]
        return chance.sample(first, len(first)) + chance.sample(rest, len(rest))


@dataclass(frozen=True)
class Form:
    """A form with one of its buttons pressed, if it has an open one. `page` is where `role` found it."""

    role: str
    page: str
    method: str
    url: str
    values: dict
    fields: dict
    button: str = ""

    @cached_property
    def view(self):
        return resolve(urlsplit(self.url).path).view_name

    @property
    def shape(self):
        verbs = [self.values.get(name, [""])[0] for name in ("do", "action", "form")]
        return self.view, self.method, self.button, *verbs, frozenset(map(shape_of, self.fields))

    def having(self, values):
        return replace(self, values=self.values | values)

    def filled_further(self, lines=None):
        """For a form that needs more than it marks as required: `lines` of text, and the first number."""
        blank = {name: each for name, each in self.fields.items() if self.values.get(name) in ([""], ["0"], [GUESS])}
        values = {name: ["owner"] for name in [name for name, each in blank.items() if each.kind == "text"][:lines]}
        values |= {name: each.offered[-1:] for name, each in blank.items() if each.kind == "select" and len(blank) < 5}
        for name in [name for name, each in blank.items() if each.kind == "number"][:1]:
            values[name] = [str(min(10, int(blank[name].limits.get("max") or 10)))]
        return self.having(values)

    def spoilings(self, chance, ids):
        """Changes to its values, taking each shape of field in turn. One in six changes two fields."""
        names = chance.sample(list(self.fields), len(self.fields))
        names = {shape_of(name): name for name in sorted(names, key=self.values.__contains__)}.values()
        names = [name for name in chance.sample(list(names), len(names)) if self.fields[name].kind != "file"]
        each_field = [[{name: junk} for junk in self.fields[name].junk(chance, ids)] for name in names]
        changes = [change for turn in zip_longest(*each_field) for change in turn if change]
        return [chance.choice(changes) | change if chance.random() < 1 / 6 else change for change in changes]

    def renamings(self, chance, ids):
        """A field's name can hold an id or a number too."""
        for name in {shape_of(name): name for name in self.values if shape_of(name) != name}.values():
            junk = chance.choice([LARGE[0], "²", "-1", "", chance.choice(ids)])
            yield {name: [], re.sub(rf"{AN_ID.pattern}|\d+", junk, name, count=1): self.values[name]}


class Page(HTMLParser):
    def __init__(self, role, url, text):
        super().__init__()
        self.role, self.url, self.links = role, url, []
        self._forms, self._controls, self._open, self._control = {}, [], None, None
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        given = {name: value or "" for name, value in attributes}
        self.links += [self._address(given[name]) for name in ("href", "hx-get") if name in given]
        if tag == "form":
            self._open = given.get("id") or len(self._forms)
            self._forms[self._open] = given
        elif tag in ("input", "select", "textarea", "button") and "disabled" not in given:
            kind = given.get("type") or {"input": "text", "button": "submit"}.get(tag, tag)
            self._control = given | {"type": kind, "form": given.get("form", self._open), "options": []}
            self._controls.append(self._control)
        elif tag == "option" and self._control and "disabled" not in given:
            self._control["options"].append(given)
        if action := given.get("hx-post") or (tag == "form" and given.get("data-url")):  # sent with no button
            self._controls.append({"type": "submit", "form": self._open, "formaction": action})

    def handle_data(self, data):
        if self._control and self._control["type"] == "textarea":
            self._control["value"] = self._control.get("value", "") + data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag == "form":
            self._open = None
        elif tag in ("select", "textarea"):
            self._control = None

    def _address(self, link):
        return urldefrag(urljoin(self.url, link)).url

    def new_forms(self, shapes):
        """Those of a shape that is not among `shapes`, which gains it."""
        for form in self.forms():
            if form.shape not in shapes:
                shapes.add(form.shape)
                yield form

    def forms(self):
        for id, form in self._forms.items():
            controls = [each for each in self._controls if each["form"] == id]
            buttons = [each for each in controls if each["type"] == "submit"]
            values, fields = _filled([each for each in controls if each.get("name") and each["type"] != "submit"])
            for kind, button in {_kind_of(each, buttons): each for each in reversed(buttons or [{}])}.items():
                url = self._address(button.get("formaction") or form.get("action", ""))
                method = (button.get("formmethod") or form.get("method", "get")).lower()
                pressed, named = {}, {}
                if name := button.get("name"):
                    offered = [each.get("value", "") for each in buttons if each.get("name") == name]
                    pressed, named = {name: [button.get("value", "")]}, {name: Field("submit", {}, offered)}
                yield Form(self.role, self.url, method, url, values | pressed, fields | named, kind[0] * bool(button))


def _kind_of(button, buttons):
    """A few buttons of one name do different things. Many do one thing to different things."""
    name, value = button.get("name", ""), button.get("value", "")
    verbs = {each.get("value", "").split(":")[0] for each in buttons if each.get("name") == name}
    verb = value.split(":")[0] if len(verbs) < 7 and re.fullmatch(r"[a-z-]{1,12}(:.*)?", value) else ""
    return f"{shape_of(name)}={verb}", shape_of(button.get("formaction", ""))


def _filled(controls):
    values, fields = {}, {}
    for control in controls:
        name, kind, value = control["name"], control["type"], control.get("value", "")
        if name == "csrfmiddlewaretoken":
            continue
        offered = fields.setdefault(name, Field(kind, control)).offered
        if kind == "select":
            offered += [each.get("value", "") for each in control["options"]]
            chosen = [each.get("value", "") for each in control["options"] if "selected" in each] or offered[:1]
            values[name] = list(filter(None, offered))[:1] if "required" in control and not any(chosen) else chosen
        elif kind == "radio":
            offered.append(value)
            values[name] = [value] if "checked" in control else values.get(name, [value])
        elif kind == "checkbox":
            offered.append(value or "on")
            if "checked" in control or "required" in control:
                values.setdefault(name, []).append(value or "on")
        elif kind != "file":
            filler = max(control.get("min", ""), "1") if kind == "number" else FILLERS.get(kind, GUESS)
            values.setdefault(name, []).append(value or filler * ("required" in control))
    # Every form's one-time key is read in the same place, which has a test of its own.
    return values, {name: each for name, each in fields.items() if name != "key"}
