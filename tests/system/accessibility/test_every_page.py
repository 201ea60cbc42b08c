"""Every URL that shows a page, and whatever else it shows to another role or to a bad form."""

import re
from html import unescape
from urllib.parse import urljoin

import pytest
from django.db import transaction

from campaign.accounts.site import set_sign_up
from campaign.editor.workbench import house_draft, site_draft
from tests.factories import AdminFactory
from tests.system.accessibility.album import Album
from tests.system.every_url.expectations import MEMBERS, expectations
from tests.system.every_url.midseason import Midseason, publish_an_edit
from tests.system.every_url.site import ADMIN_ROUTES, ROUTES, Site, ablest, admin_url
from tests.system.every_url.walker import Forms, Walker

pytestmark = pytest.mark.django_db
# The site's editor has the same views as a campaign's.
NAMES = [name for name in ROUTES if not name.startswith("packs:") or name == "packs:editor"]
PARTS = 6


class OneCampaign(Site):
    def __init__(self):
        self.ours = Midseason("Ostermark", "the-")
        set_sign_up(open=True)
        publish_an_edit(house_draft(self.ours.campaign))
        site_draft("mordheim")
        users = {role: getattr(self.ours, role).user for role in MEMBERS}
        self.visit = Walker(users | {"anonymous": None, "admin": AdminFactory(username="the-admin")}).visit
        self.pages = expectations(self.ours)


@pytest.fixture(scope="module")
def site(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        yield OneCampaign()
        transaction.set_rollback(True)


@pytest.mark.parametrize("part", range(PARTS))
def test_every_url(inspector, site, part):
    names = NAMES[len(NAMES) * part // PARTS : len(NAMES) * (part + 1) // PARTS]
    pages, album, forms = {name: site.pages[name] for name in names if site.pages[name].readers}, Album(), Forms()
    for name, page in pages.items():
        html = site.visit(ablest(page.readers), site.url(name)).text
        if album.add(name, site.url(name), html):
            forms.read(site.url(name), html)
    for name, page in pages.items():
        url, junk = site.url(name), dict.fromkeys(forms.fields[name], "?" * 300)
        for role in sorted(page.readers & {"owner", "spectator"}) if page.readers == MEMBERS else []:
            album.add(f"{name} as {role}", url, site.visit(role, url).text, if_new=True)
        if page.writers and junk:
            album.add(f"{name}, refused", url, site.visit(ablest(page.writers), url, junk).text, if_new=True)
    inspector.passes(album)


def test_other_pages_at_the_same_urls(inspector, site):
    ours, album = site.ours, Album()

    def keep(showing, url, form=None):
        html = site.visit("organiser", url, form).text
        assert showing in html, url
        album.add(showing, url, html)
        return html

    def linked(name, pattern):
        html = site.visit("owner", site.url(name)).text
        return urljoin(site.url(name), unescape(re.search(f'href="([^"#]*{pattern}[^"#]*)', html)[1]))

    keep("armoury", f"{site.url('warband', [ours.draft.uuid])}?equip={ours.recruit.id}")
    keep("in-force", f"{site.url('log')}?about={ours.warband.uuid}")
    keep("rule-hits", f"{site.url('rules')}?q=sword")
    keep("Jump to", f"{site.url('rules')}?in=skills")
    keep("of-step", site.url("editor-entry", ["procedures", "advance"]))
    keep("part brief", site.url("editor-entry", ["tables", "hero-advances"]))
    keep('id="answer"', f"{site.url('editor-try')}?rule=hero-advances|&on=reikland&times=once")
    keep('class="bars', f"{site.url('editor-try')}?rule=exploration|3+3+3&on=reikland&times=many")
    keep(
        "Mircea", site.url("import-warband"), {"text": "Warband type,Undead\nName,Type\nMircea,Vampire\nIgor,Butler\n"}
    )
    keep("map-panel", linked("realm", "map/[?]"))
    inspector.passes(album)


def test_the_django_admin(inspector, site):
    album = Album()
    for url in sorted({admin_url(route) for route in ADMIN_ROUTES}):
        album.add(url, url, site.visit("admin", url).text, if_new=True)
    for url in ("/admin/accounts/user/add/", "/admin/packs/packversion/add/"):
        album.add(f"{url}, refused", url, site.visit("admin", url, {}).text)
    inspector.passes(album)
