"""A page as a browser reads it: its forms, its alerts and its links."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin


@dataclass(frozen=True)
class Tap:
    """A form on its way. Two that are equal are one request, sent twice."""

    path: str
    fields: tuple

    def all(self, name):
        return [value for each, value in self.fields if each == name]

    def __getitem__(self, name):
        return "".join(self.all(name)[-1:])


@dataclass
class Form:
    """`controls` holds the attributes of each input, option and button that is not disabled."""

    attributes: dict = field(default_factory=dict)
    controls: list = field(default_factory=list)

    def of_type(self, type, prefix=""):
        return [each for each in self.controls if each.get("type") == type and each["name"].startswith(prefix)]

    def choices(self, type, prefix=""):
        """The values on offer, by name."""
        found = {}
        for control in self.of_type(type, prefix):
            found.setdefault(control["name"], []).append(control.get("value", "on"))
        return found

    def tap(self, entered=(), path=None):
        """The form as it stands, but for what is `entered`: a value or a list of them, by name."""
        entered, fields = dict(entered), []
        for control in self.controls:
            optional = control.get("type") in ("radio", "checkbox")
            sent = "checked" in control if optional else control.get("type") != "submit"
            if sent and control["name"] not in ("", *entered):
                fields.append((control["name"], control.get("value", "on" if optional else "")))
        for name, values in entered.items():
            fields += [(name, str(value)) for value in (values if isinstance(values, list) else [values])]
        return Tap(path or self.attributes["action"], tuple(fields))


class Page(HTMLParser):
    def __init__(self, path, text):
        super().__init__()
        self.path, self.text = path.partition("?")[0], text
        self.forms, self.links, self.alerts, self.marked = {}, [], [], {}
        self._form, self._select, self._in_alert = None, None, False
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.marked |= {name: value for name, value in attributes if name.startswith("data-")}
        if tag == "form":
            self._form = self.forms.setdefault(given.get("id", len(self.forms)), Form())
            self._form.attributes = given | {"action": urljoin(self.path, given.get("action", ""))}
        elif tag in ("input", "button") and "disabled" not in given:
            if form := self.forms.setdefault(given["form"], Form()) if "form" in given else self._form:
                form.controls.append({"name": ""} | given)
        elif tag == "select":
            self._select = {"name": given["name"]}
            form = self.forms.setdefault(given["form"], Form()) if "form" in given else self._form
            form.controls.append(self._select)
        elif tag == "option" and ("value" not in self._select or "selected" in given):
            self._select["value"] = given.get("value", "")
        elif tag == "a":
            self.links.append(given.get("href", ""))
        elif tag == "p" and given.get("role") == "alert":
            self._in_alert = True
            self.alerts.append("")

    def handle_data(self, text):
        if self._in_alert:
            self.alerts[-1] += text

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        elif tag == "p":
            self._in_alert = False
