"""Every URL of the site, as everyone who might ask for it. `every_url/expectations.py` says who may."""

import re
from urllib.parse import quote, urlsplit

import pytest
from django.db import transaction
from django.urls import resolve, reverse

from campaign.engine.packs.terms import Terms
from tests.system.every_url.expectations import ANYONE, MEMBERS
from tests.system.every_url.site import ADMIN_ROUTES, OWN, ROUTES, Site, ablest, admin_url

pytestmark = pytest.mark.django_db
AN_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
UNFILLED_TERM = re.compile(rf"\$(?:{'|'.join(Terms({}))})\b")
# A number too large, a digit that `int` refuses, and text that means something to HTML, SQL, formats and paths.
JUNK = ["9" * 30, "²", "<b>\0'\"%s{}../"]
# The editor answers 400 to a form that lacks its hidden state.
ALLOWED, FORBIDDEN = (200, 204, 302, 400), (403, 405)


@pytest.fixture(scope="module")
def site(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        yield Site()
        transaction.set_rollback(True)


def test_every_url_has_a_name_of_its_own_and_a_stated_expectation(site):
    assert set(ROUTES) == set(site.pages) and len(ROUTES) == len(OWN)
    assert [name for name in ROUTES if resolve(urlsplit(site.url(name)).path).view_name != name] == []


def turned_away(site, name, role, visit):
    page = site.pages[name]
    if name == "picture" and role not in MEMBERS:  # it would show to anyone, if the chronicle were public
        return visit.status in (404, 405)
    if role == "anonymous" and role not in page.readers | page.writers:
        return visit.location == f"{reverse('login')}?next={quote(site.url(name))}"
    if ROUTES[name].startswith("campaigns/") and role not in MEMBERS:
        return visit.status == 404
    return visit.status in FORBIDDEN


@pytest.mark.parametrize("name", ROUTES)
def test_who_may_read_it_and_who_may_write(site, name):
    page, url = site.pages[name], site.url(name)
    for role in sorted(ANYONE):
        read = site.visit(role, url)
        assert read.logged == 0, role
        if role in page.readers:
            assert read.status in (200, *page.also) and "?next=" not in read.location, (role, read.status)
            assert not UNFILLED_TERM.findall(read.text), role
        else:
            assert turned_away(site, name, role, read), (role, "GET", read.status)
        for form in page.forms or [page.sends]:
            sent = site.visit(role, url, form)
            if role in page.writers:
                assert sent.status in ALLOWED + page.also and "?next=" not in sent.location, (role, form, sent.status)
                assert sent.logged or not page.forms, (role, form)
            else:
                assert turned_away(site, name, role, sent) and not sent.logged, (role, form, sent.status)


def test_the_django_admin_is_for_the_site_admin_and_changes_no_game(site):
    door, form = reverse("admin:login"), {"name": "Altered", "post": "yes"}
    assert site.visit("anonymous", door).location.startswith(reverse("login"))
    assert site.visit("organiser", door).status == 403
    for url in {admin_url(route) for route in ADMIN_ROUTES} - {door}:
        for sent in (None, form):
            # It knows nothing of campaigns, so the other roles need only try its first page.
            for role in ANYONE - {"admin"} if url == reverse("admin:index") else ("anonymous", "organiser"):
                onward = reverse("admin:index") if url == reverse("admin:logout") else f"{door}?next={url}"
                assert site.visit(role, url, sent).location == onward, (role, url)
            visit = site.visit("admin", url, sent)
            assert visit.status < 500 and not visit.location.startswith(door), url
            # Someone whose account is deleted leaves their campaigns, and their logs say so.
            assert not visit.logged or (sent and re.fullmatch(r"/admin/accounts/user/\d+/delete/", url)), url


# The site's editor has the same views as a campaign's.
@pytest.mark.parametrize("name", [name for name in ROUTES if not name.startswith("packs:")])
def test_junk_is_never_an_error(site, name):
    """In every field at once, and in each field of a form that is otherwise good. `visit` raises any error."""
    page, url, fields = site.pages[name], site.url(name), site.fields[name]
    visits = []
    if page.writers:
        forms = [{}, {"key": ""}, *(dict.fromkeys(fields, junk) for junk in JUNK if fields)]
        forms += [form | {field: junk} for form in page.forms for field in form for junk in JUNK[::2]]
        visits += [site.visit(ablest(page.writers), url, form) for form in forms]
    if page.readers:
        asked = [*fields, "page", "from", "before", "about", "for", "to", "setting", "equip", "next"]
        visits += [site.visit(ablest(page.readers), url, query=dict.fromkeys(asked, junk)) for junk in JUNK]
    assert max(visit.status for visit in visits) < 500


def test_an_id_from_another_campaign_is_not_found_in_a_path(site):
    tried = 0
    for name, page in site.pages.items():
        for place, id in enumerate(site.their_pages[name].about):
            if AN_ID.fullmatch(str(id)):
                url = site.url(name, [*page.about[:place], id, *page.about[place + 1 :]])
                visits = [site.visit("organiser", url)] if page.readers else []
                visits += [site.visit("organiser", url, form) for form in page.forms or [{}] if page.writers]
                # These send a second tap onward, since the first may have removed what it names.
                statuses = (
                    (302, 404)
                    if name in ("step-back", "undo-sequence", "trade-item", "answer-challenge", "delete-picture")
                    else (404,)
                )
                assert all(visit.status in statuses and not visit.logged for visit in visits), name
                tried += 1
    assert tried == sum(route.count("<uuid:") for route in ROUTES.values())


def test_an_id_from_another_campaign_is_refused_in_a_form(site):
    """Each id in turn, in a form that is known to work with our own."""
    tried = set()
    for name, page in site.pages.items():
        for ours, theirs in zip(page.forms, site.their_pages[name].forms, strict=True):
            for own, other in zip(ours.items(), theirs.items(), strict=True):
                if AN_ID.search(str(own)):
                    form = dict(other if field == own else field for field in ours.items())
                    assert not site.visit("organiser", site.url(name), form).logged, (name, other)
                    tried.add(name)
        if page.sends:
            assert site.visit("organiser", site.url(name), site.their_pages[name].sends).status == 404, name
            tried.add(name)
    # `back` and `equip` only choose the page to return to.
    taking_ids = {
        name
        for name, fields in site.fields.items()
        for field, values in fields.items()
        if field not in ("back", "equip") and name in site.pages and site.pages[name].writers
        if AN_ID.search(f"{field} {values}")
    }
    assert taking_ids <= tried


@pytest.mark.parametrize(
    ("role", "name", "field"), [("organiser", "leave", "successor"), ("owner", "copy-warband", "campaign")]
)
def test_a_successor_or_a_second_league_must_be_our_own(site, role, name, field):
    def logged(campaign):
        named = {"successor": campaign.rival.uuid, "campaign": campaign.second_league.slug}
        return site.visit(role, site.url(name), {field: named[field]}).logged

    assert logged(site.ours) and not logged(site.theirs)
