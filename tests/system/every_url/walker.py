"""Finds the site's URLs and forms, and visits them without leaving a trace."""

import re
from collections import defaultdict
from dataclasses import dataclass
from html.parser import HTMLParser
from http.cookies import SimpleCookie
from urllib.parse import urljoin, urlsplit

from django.db import transaction
from django.urls import URLResolver, get_resolver, resolve

from campaign.ledger.models import Entry
from tests.support.club import browser_of


def routes(patterns=None, prefix="", namespace=""):
    """The name and the whole pattern of every URL."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, route, namespace + (f"{each.namespace}:" if each.namespace else ""))
        else:
            yield namespace + (each.name or route), route


@dataclass(frozen=True)
class Visit:
    status: int
    location: str
    text: str
    logged: int


class Walker:
    def __init__(self, users):
        self.client = browser_of(None)
        self.cookies = {role: browser_of(user).cookies.output(header="") for role, user in users.items()}

    def visit(self, role, url, form=None, query=None):
        """GET, or with a form POST. Whatever it changes is rolled back. An error in the view is raised."""
        self.client.cookies = SimpleCookie(self.cookies[role])
        with transaction.atomic():
            before = Entry.objects.count()
            page = self.client.get(url, query) if form is None else self.client.post(url, {"key": "once"} | form)
            text, kind = page.getvalue().decode(errors="replace"), page.get("Content-Type", "")
            text = text if re.search("text|json", kind) else ""  # random bytes can spell anything
            visit = Visit(page.status_code, page.get("Location", ""), text, Entry.objects.count() - before)
            transaction.set_rollback(True)
        return visit


class Forms(HTMLParser):
    """`fields[name of a URL][name of a field]` holds the values that the pages read so far offer for it."""

    def __init__(self):
        super().__init__()
        self.fields = defaultdict(lambda: defaultdict(set))

    def read(self, url, text):
        self.url, self.target, self.field = url, None, None
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.target = resolve(urlsplit(urljoin(self.url, given.get("action") or "")).path).view_name
        elif tag in ("input", "select", "textarea", "button"):
            self.field = given.get("name")
        elif tag != "option":
            return
        if tag != "form" and self.target and self.field not in (None, "key", "csrfmiddlewaretoken"):
            self.fields[self.target][self.field].add(given.get("value") or "")
