"""Collects the pages to inspect, and can leave out those that show nothing new."""

import re
from html.parser import HTMLParser

from campaign.accounts.models import User
from campaign.leagues.models import Campaign, Entrant, Member
from rosters.models import Warrior
from tests.system.accessibility.inspector import Shown

# The Django admin names each model and field in a class.
ADMIN_NAMES = re.compile(r"\b(app|model|field|column)-\w+")


class Markup(HTMLParser):
    """Each kind of element in a page."""

    def __init__(self, html):
        super().__init__()
        self.kinds = set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        classes = frozenset(ADMIN_NAMES.sub("", given.get("class") or "").split())
        self.kinds.add((tag, given.get("type"), classes))


def typed_names():
    named = [model.objects.values_list("name", flat=True) for model in (Campaign, Entrant, Member, Warrior)]
    names = {name for names in [*named, User.objects.values_list("username", flat=True)] for name in names}
    # A warrior who was given no name goes by his type, which is a word of the pages too.
    names -= {"", *Warrior.objects.values_list("title", flat=True)}
    return tuple(sorted(names, key=lambda name: (-len(name), name)))


class Album(list):
    def __init__(self):
        self.kinds = set()

    def add(self, title, url, html, *, if_new=False):
        """Returns whether it is a page at all, and not a file or a redirect."""
        if not html.lstrip().lower().startswith("<!doctype html"):
            return False
        kinds = Markup(html).kinds
        if not if_new or kinds - self.kinds:
            self.append(Shown(title, url, html, typed_names()))
        self.kinds |= kinds
        return True
