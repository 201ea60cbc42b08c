"""Sending requests, and what must hold of the answer to any of them."""

import csv
import re
from contextlib import contextmanager
from dataclasses import dataclass
from html.parser import HTMLParser
from http.cookies import SimpleCookie
from io import StringIO
from urllib.parse import urlencode, urljoin, urlsplit

from django.core.files import File
from django.db import connection, transaction
from django.utils.html import strip_tags

from tests.support.club import browser_of

_WRITE = re.compile(r'(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "(\w+)"')
# A tally is meant to outlast the refusal of its form.
_HOUSEKEEPING = ("django_session", "axes_", "accounts_usage", "exploration_tally")
_REFUSAL = re.compile(r'<\w+ (?![^>]* hidden>)[^>]*(?:role="alert"|class="[^">]*(?:errorlist|errornote|pack-faults))')
_NOTICE = re.compile(r'class="(messages|messagelist)"|data-unsaved-note\s*>|"problem": "[^"]')


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class _Writes:
    """The tables that were written to, less what was rolled back."""

    def __init__(self):
        self.tables, self.savepoints = [], {}

    def __call__(self, execute, sql, *more):
        result = execute(sql, *more)
        if sql.startswith("SAVEPOINT"):
            self.savepoints[sql.split()[-1]] = len(self.tables)
        elif sql.startswith("ROLLBACK TO"):
            del self.tables[self.savepoints[sql.split()[-1]] :]
        elif (write := _WRITE.match(sql)) and not write[1].startswith(_HOUSEKEEPING):
            self.tables += [write[1]] * bool(sql.startswith("INSERT") or more[-1]["cursor"].rowcount)
        return result


@contextmanager
def watching_writes():
    with connection.execute_wrapper(writes := _Writes()):
        yield writes.tables


class _Markup(HTMLParser):
    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        assert tag != "wyrd" and "wyrd" not in given, f"Typed text became markup: {self.get_starttag_text()}"
        for name in ("href", "action"):
            assert not (given.get(name) or "").startswith("javascript:"), "Typed text became a link that runs"


@dataclass(frozen=True)
class Answer:
    """The page that a request ends on. `changed` has the tables that the request itself wrote to."""

    url: str
    status: int
    text: str
    changed: frozenset
    moved: bool

    @property
    def refuses(self):
        return (self.status >= 400 and not self.moved) or bool(_REFUSAL.search(self.text))

    @property
    def complaint(self):
        found = _REFUSAL.search(self.text)
        return " ".join(strip_tags(self.text[found.start() :]).split())[:300] if found else self.status

    @property
    def says_something(self):
        return self.refuses or bool(_NOTICE.search(self.text))


class Visitor:
    def __init__(self, users):
        self.client = browser_of(None)
        self.cookies = {role: browser_of(user).cookies.output(header="") for role, user in users.items()}

    def open(self, role, url, **headers):
        return self._ask(role, url, lambda: self.client.get(url, headers=headers))

    def send(self, form):
        if form.method == "get":
            return self.open(form.role, f"{urlsplit(form.url).path}?{urlencode(form.values, doseq=True)}")
        if files := [value for values in form.values.values() for value in values if isinstance(value, File)]:
            for file in files:
                file.seek(0)
            return self._ask(form.role, form.url, lambda: self.client.post(form.url, form.values))
        body, kind = urlencode(form.values, doseq=True), "application/x-www-form-urlencoded"
        return self._ask(form.role, form.url, lambda: self.client.post(form.url, body, kind))

    def _ask(self, role, url, request):
        """An error in a view is raised."""
        self.client.cookies, moves = SimpleCookie(self.cookies[role]), 0
        with watching_writes() as written:
            response = request()
        while response.status_code in (301, 302):
            url, moves = urljoin(url, response["Location"]), moves + 1
            assert url.startswith("/") and moves < 6, f"It leads off the site, or in circles: {url}"
            response = self.client.get(url)
        assert response.status_code < 500
        text, kind = response.getvalue().decode(errors="replace"), response.get("Content-Type", "")
        if ("html" in kind or "svg" in kind) and re.search(r"""<wyrd|" wyrd=|=["']?javascript:""", text):
            _Markup().feed(text)
        if "csv" in kind:
            cells = [cell for row in csv.reader(StringIO(text.removeprefix("\ufeff"), newline="")) for cell in row]
            assert not [cell for cell in cells if cell.startswith("=")], "Typed text became a formula"
        said = text if "html" in kind or "json" in kind else ""
        return Answer(url, response.status_code, said, frozenset(written), moves > 0)
