"""The editor's forms, filled in and sent as a browser without JavaScript would."""

from html.parser import HTMLParser

import pytest
from django.urls import reverse

from campaign.editor.workbench import Workbench, house_draft
from tests.factories import CampaignFactory, UserFactory
from tests.support.club import browser_of


class Fields(HTMLParser):
    """What a page's fields would send, and the buttons and options that it offers."""

    def __init__(self, html):
        super().__init__()
        self.sent, self.offered, self.buttons, self.invalid, self.inside = {}, {}, set(), set(), None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        at = dict(attributes)
        name = at.get("name")
        if "aria-invalid" in at:
            self.invalid.add(name)
        if tag == "button":
            self.buttons.add(at.get("value"))
        elif tag == "input" and name:
            values = self.sent.setdefault(name, [])
            if at.get("type") != "checkbox" or "checked" in at:
                values.append(at.get("value", "on" if "checked" in at else "") or "")
        elif tag in ("textarea", "select"):
            self.inside, self.sent[name] = (tag, name), [""] if tag == "textarea" else []
        elif tag == "option":
            name, value = self.inside[1], at["value"] or ""
            self.offered.setdefault(name, []).append(value)
            if "selected" in at or not self.sent[name]:
                self.sent[name] = [value]

    def handle_data(self, text):
        if self.inside and self.inside[0] == "textarea":
            self.sent[self.inside[1]] = [text.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        if tag in ("textarea", "select"):
            self.inside = None


class Form:
    def __init__(self, browser, url):
        self.browser = browser
        self._show(browser.get(url, follow=True), url)

    def _show(self, response, url):
        assert response.status_code == 200
        self.url = response.redirect_chain[-1][0] if response.redirect_chain else url
        self.saved, self.html = bool(response.redirect_chain), response.content.decode()
        self.fields = Fields(self.html)

    def __getitem__(self, name):
        [value] = self.fields.sent[name]
        return value

    def fill(self, typed):
        for name, value in typed.items():
            assert name in self.fields.sent, f"{name} is not among {list(self.fields.sent)}"
            assert value in self.fields.offered.get(name, [value])
            self.fields.sent[name] = value if isinstance(value, list) else [value]
        return self

    def press(self, button="save", name="act"):
        assert button in self.fields.buttons
        pressed = {name: button} if button else {}
        self._show(self.browser.post(self.url, self.fields.sent | pressed, follow=True), self.url)
        return self

    def add(self, place, what):
        return self.fill({f"{place}|new": what}).press(f"add {place}")


class Organiser:
    def __init__(self, name="olga"):
        self.user = UserFactory(username=name)
        self.campaign = CampaignFactory(user=self.user, name="Ostermark", setting="empire-in-flames")
        self.browser = browser_of(self.user)

    def open(self, name, *args, query=""):
        return Form(self.browser, reverse(name, args=[self.campaign.slug, *args]) + query)

    def entry(self, section, id, row=""):
        return self.open("editor-entry", section, id, query=f"?row={row}" if row else "")

    @property
    def bench(self):
        return Workbench(house_draft(self.campaign))

    @property
    def edits(self):
        return {key: value for key, value in self.bench.layer.items() if key not in ("format", "id", "name", "amends")}


@pytest.fixture
def olga(db):
    return Organiser()
