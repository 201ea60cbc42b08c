"""Junk in every form, query and path of the site. The forms are found by following the pages' links."""

import inspect
import re
from importlib import import_module
from urllib.parse import parse_qs, quote, urlencode, urlsplit

import pytest
from django.urls import resolve

from campaign.ledger.models import Chain
from campaign.ledger.verifying import verify_chain
from tests.support.forms import TYPED, Page
from tests.support.junk import DEPTH, LARGE, MARKUP, TEXTS, Findings, chance_for, longest
from tests.system.fuzzing.site import Crawl, Site
from tests.system.fuzzing.situations import SITUATIONS
from tests.system.fuzzing.trial import Trial, with_known_values
from tests.system.fuzzing.visiting import rolled_back

pytestmark = pytest.mark.django_db
PARTS = ["accounts", "admin", "archives", "editor", "events", "expeditions", "exploration", "leagues", "rosters"]


@pytest.fixture(scope="module")
def site(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), rolled_back():
        yield Site()


@pytest.fixture(scope="module")
def crawl(site):
    return Crawl(site)


def part_of(url):
    match = resolve(urlsplit(url).path)
    packages = ["admin"] if match.namespace == "admin" else match.func.__module__.split(".")
    return next((each for each in reversed(packages[:2]) if each in PARTS), "leagues")


def test_every_url_that_takes_a_post_is_reached(site, crawl):
    """A new form is found by itself. If it shows only at some moment of a season, add that to situations.py."""
    crawl.findings.require_none()
    reached = {view for view, forms in crawl.forms.items() if any(form.method == "post" for form in forms)}
    taking = {name for name, page in site.expected.items() if page.writers}
    # Only a campaign moves between versions, and only an empty site takes a backup.
    assert taking - reached.union(*SITUATIONS.values()) == {"packs:editor-move", "restore-backup"}
    assert {f"admin:accounts_user_{page}" for page in ("add", "change", "changelist")} <= reached


@pytest.mark.parametrize("part", PARTS)
def test_junk_in_forms(site, crawl, part):
    trial = Trial(site, part, crawl.shapes)
    views = [forms for forms in crawl.forms.values() if forms and part_of(forms[0].url) == part]
    for forms in views:
        trial.some(forms)
    assert views
    trial.require_none()
    # Each of these needs a situation in which it is accepted. The Django admin only shows game state.
    elsewhere = set().union(*SITUATIONS.values())
    assert {
        view: why for view, why in trial.turned_away.items() if view not in elsewhere and (part, why) != ("admin", 403)
    } == {}


@pytest.mark.parametrize("situation", SITUATIONS)
def test_junk_in_forms_that_seldom_show(site, situation):
    trial, reached = Trial(site, situation.__name__), set()
    for role, url, *typed in situation(site.season):
        answer = site.visitor.open(role, url)
        forms = list(Page(role, answer.url, answer.text).new_forms(set()))
        for values in typed:
            given = {name: [value] for name, value in values.items()}
            forms = [form.having(given) for form in forms if given.keys() <= form.fields.keys()]
            assert forms, f"{url} has no form with {list(values)}"
        for view in sorted(SITUATIONS[situation] & {form.view for form in forms}):
            trial.some([form for form in forms if form.view == view])
            reached.add(view)
    trial.require_none()
    assert trial.turned_away == {}
    assert reached == SITUATIONS[situation]


def test_junk_in_addresses(site, crawl):
    findings, chance = Findings(), chance_for("addresses")
    for pages in crawl.pages.values():
        for role, url in chance.sample(pages, min(len(pages), DEPTH)):
            for address in spoilt_addresses(url, chance, site.ids):
                with findings.trying(f"{role} opens {address:.300}"), rolled_back():
                    site.visitor.open(role, address, hx_request="true")
    findings.require_none()


def spoilt_addresses(url, chance, ids):
    parts = urlsplit(url)
    match, query = resolve(parts.path), parse_qs(parts.query)
    source = inspect.getsource(import_module(match.func.__module__))
    read = re.findall(r"""GET(?:\.get\w*\(|\[)"(\w+)"|"(\w+)" (?:not )?in request\.GET""", source)
    for name in dict.fromkeys([*query, *map("".join, read)]):
        for junk in _some(chance, ids):
            yield f"{parts.path}?{urlencode(query | {name: junk}, doseq=True)}"
    for value in (str(value) for name, value in match.kwargs.items() if name != "slug"):
        before, _, after = parts.path.rpartition(f"/{quote(value)}")
        for junk in _some(chance, ids) if before else ():
            yield f"{before}/{quote(junk, safe='')}{after}?{parts.query}"


def _some(chance, ids):
    likeliest = chance.sample(["\0", LARGE[0], "²", MARKUP, LARGE[1], chance.choice(ids)], 6)
    return [*likeliest, *chance.sample(TEXTS, len(TEXTS))][:DEPTH]


def test_markup_typed_everywhere_stays_text_on_every_page(site, crawl):
    findings, typed = Findings(), 0
    forms = [form for forms in crawl.forms.values() for form in forms if form.method == "post"]
    for form in (next(with_known_values(site, form), form) for form in forms):
        fields = [name for name, field in form.fields.items() if field.kind in TYPED]
        if fields and part_of(form.url) not in ("accounts", "admin") and not re.search("undo|packs:", form.view):
            with findings.trying(f"{form.role} sends {form.url}"):
                typed += bool(
                    site.visitor.send(
                        form.having({name: [longest(form.fields[name].longest)] for name in fields})
                    ).changed
                )
    for form in forms if DEPTH > 1 else ():  # what they store may be made of what was typed
        with findings.trying(f"{form.role} then sends {form.url}"), rolled_back():
            site.visitor.send(next(with_known_values(site, form), form.filled_further()))
    shown = 0
    for role, url in (page for pages in crawl.pages.values() for page in pages[:DEPTH]):
        with findings.trying(f"{role} opens {url}"), rolled_back():
            shown += "&lt;wyrd&gt;" in site.visitor.open(role, url).text
    findings.require_none()
    assert typed > 20 and shown > 40
    assert [verify_chain(chain) for chain in Chain.objects.all()] == [None] * Chain.objects.count()
