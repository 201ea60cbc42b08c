"""A mid-season site of every game, and the forms that following its links turns up."""

from collections import Counter, defaultdict, deque
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

from django.urls import Resolver404, resolve, reverse

from campaign.accounts.site import set_sign_up
from campaign.editor.workbench import house_draft, site_draft
from campaign.leagues.acting import acting
from campaign.leagues.models import Campaign, Member
from rosters.models import Warband
from rosters.operations.amending import NAME_LENGTH
from rosters.store import OpenRoster
from tests.factories import AdminFactory
from tests.support.forms import AN_ID, PASSWORD, Page, shape_of
from tests.support.junk import DEPTH, Findings, longest
from tests.system.every_url.expectations import expectations
from tests.system.every_url.midseason import Midseason, publish_an_edit
from tests.system.every_url.walker import routes
from tests.system.fuzzing.visiting import Visitor, rolled_back

ROUTES = dict(routes())
# Each save checks the whole pack, so a quick run edits a small one. A deeper run follows links into the others.
EDITED = "expedition"


def view_of(url):
    try:
        return resolve(urlsplit(url).path).view_name if url.startswith("/") else None
    except Resolver404:
        return None


def _kind_of_page(url):
    """Pages of a kind differ only in what they are about. The editor's differ from game to game."""
    parts = urlsplit(url)
    match = resolve(parts.path)
    ignored = ("id",) if match.url_name.startswith("editor") else ("id", "slug")
    named = [shape_of(str(value)) for name, value in match.kwargs.items() if name not in ignored]
    return match.view_name, *named, *sorted(parse_qs(parts.query))


def name_badly(campaign):
    """Every warband and warrior gets the worst name that it can have, which all else must then show and store."""
    with acting(Member.objects.filter(campaign=campaign, role="organiser").earliest("pk")) as operation:
        for warband in Warband.objects.filter(campaign=campaign):
            opened = OpenRoster(operation, warband.uuid)
            for place, each in enumerate([opened.sheet.roster, *opened.sheet.roster.warriors]):
                each.name = longest(NAME_LENGTH, f"{warband.pk}.{place}")
            opened.save()
        operation.ledger.log("test", "Everyone is renamed")


class Site:
    def __init__(self):
        self.season = season = Midseason("Ostermark")
        set_sign_up(open=True)
        self.expected = expectations(season)
        self.edited = Campaign.objects.get(slug=self.expected["team"].slug)
        for draft in (house_draft(self.edited), site_draft(EDITED)):
            publish_an_edit(draft)
        for name, page in self.expected.items():
            if "editor" in name:
                about = [EDITED if each == "mordheim" else each for each in page.about]
                self.expected[name] = replace(page, slug=self.edited.slug, about=about)
        for campaign in (season.campaign, self.edited):
            name_badly(campaign)
        users = {role: getattr(season, role).user for role in ("organiser", "owner", "former")}
        users["admin"] = AdminFactory(username="admin")
        for user in users.values():
            user.set_password(PASSWORD)
            user.save()
        self.visitor = Visitor(users | {"anonymous": None})
        self.ids = list(dict.fromkeys(AN_ID.findall(str(self.expected))))

    def url(self, name):
        page = self.expected[name]
        campaign = [page.slug or self.season.slug] * ("<slug:slug>" in ROUTES[name])
        return reverse(name, args=[*campaign, *page.about], query=page.query)

    def starts(self):
        """Every page that has an expectation, as whoever is offered most on it."""
        for name, page in self.expected.items():
            roles = [role for role in ("anonymous", "organiser", "admin") if role in page.readers]
            yield from ((role, self.url(name)) for role in roles[:1])
        yield from (("owner", self.url(name)) for name in ("manage-warband", "battle", "map", "campaign"))
        draft = reverse("warband", args=[self.season.slug, self.season.draft.uuid])
        yield "owner", f"{draft}?equip={self.season.recruit.id}"
        yield from [("admin", reverse("admin:index")), ("former", self.url("join"))]


class Crawl:
    """`pages[view]` has each role and address that opened, and `forms[view]` a form of each shape that it takes."""

    def __init__(self, site):
        self.pages, self.forms, self.shapes, self.findings = defaultdict(list), defaultdict(list), set(), Findings()
        waiting, followed = deque(site.starts()), Counter()
        kinds = {_kind_of_page(url) for _, url in waiting}
        while waiting:
            role, url = waiting.popleft()
            for link in self._read(site, role, url):
                view = view_of(link)
                if (
                    view
                    and followed[view] < _most_pages(site, view, link)
                    and (kind := _kind_of_page(link)) not in kinds
                ):
                    kinds.add(kind)
                    followed[view] += 1
                    waiting.append((role, link))

    def _read(self, site, role, url):
        with self.findings.trying(f"{role} opens {url}"), rolled_back():
            if (answer := site.visitor.open(role, url)).status < 400:
                self.pages[view_of(url)].append((role, url))
                page = Page(role, answer.url, answer.text)
                for form in page.new_forms(self.shapes):
                    self.forms[form.view].append(form)
                return dict.fromkeys(page.links)
        return ()


def _most_pages(site, view, link):
    """The site's editor has the same views as a campaign's, so its first pages are enough."""
    if view.startswith("packs:") or (DEPTH == 1 and "editor" in view and site.edited.slug not in link):
        return 0
    return DEPTH
