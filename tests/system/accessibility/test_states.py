"""Pages that no URL of the mid-season site shows as it stands."""

import json
from typing import get_args
from urllib.parse import quote

import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from campaign.accounts.forms import SignUpForm
from campaign.accounts.models import User
from campaign.archives.views.restoring import RestoreForm
from campaign.engine.questions import Choice, Option, Style
from campaign.hosting.outages import FULL
from exploration.models import Sequence
from exploration.views import sequence
from tests.exploration.wyrdcry.band import COMPANY, SISTERS
from tests.factories import MemberFactory
from tests.support.club import browser_of
from tests.support.club_night import Night, captured, fought
from tests.system.accessibility.album import Album

pytestmark = pytest.mark.django_db


class Responses(Album):
    def keep(self, title, response, showing):
        assert showing in response.text, title
        self.add(title, response.wsgi_request.get_full_path(), response.text)


def test_a_post_battle_from_the_first_roll_to_the_summary(inspector):
    night, album = Night(), Responses()
    ann = fought(night, ["Mara", "Spears"])
    album.keep("dice", ann.page(), "Tens")
    album.keep("dice, refused", ann.tap([9, 9]), 'role="alert"')
    ann.tap([2, 2])
    album.keep("the story so far", ann.tap([1]), "The story so far")
    album.keep("an encounter", ann.tap([5, 5]), "Take the medallion")
    ann.pick("Take the medallion")
    album.keep("a sale", ann.tap([4]), "Sell 2")
    album.keep("the summary", ann.pick("Sell 2"), "All done")
    inspector.passes(album)


def test_each_style_of_choice(inspector, monkeypatch):
    """Each is put in the place of a real choice, with every part that an option can have."""
    ann, album, lay_out = fought(Night()), Responses(), sequence.lay_out
    ann.tap([5, 5, 1])
    options = [
        Option("0", "Kurt", detail="Captain", risk="He may be hurt.", aside="5 gold", group="Heroes", ticked=True),
        Option("1", "Mara", faces=[2, 5], group="Heroes"),
        Option("2", "Spears", closed="They are henchmen.", group="Henchmen"),
        Option("out", "Walk on", minor=True),
    ]
    asked = [(style, options) for style in get_args(Style)] + [("number", [Option(f"{n}", f"{n}") for n in range(40)])]
    for style, offered in asked:
        choice = Choice("key", f"Which {style}?", offered, hint="Think first.", style=style, picks=2)
        monkeypatch.setattr(sequence, "lay_out", lambda _, sent, choice=choice: lay_out(choice, sent))
        album.keep(style, ann.page(), choice.prompt)
    inspector.passes(album)


def test_a_sequence_that_waits_or_is_stuck(inspector):
    night, album = Night(), Responses()
    errand = captured(night)
    album.keep("waiting", night.ann.page(errand), "Answer for The Cult")
    Sequence.objects.filter(pk=errand.pk).update(agenda=[{"stage": "", "run": "gone", "values": {}}], position=9)
    album.keep("stuck", browser_of(night.organiser.user).get(errand.get_absolute_url()), "Skip this step")
    inspector.passes(album)


def test_wyrdcry(inspector):
    night, album = (
        Night(setting="wyrdcry", ann=("mercenaries", COMPANY), bob=("sisters-of-sigmar", SISTERS)),
        Responses(),
    )
    ann, newcomer = night.ann, MemberFactory(campaign=night.campaign, user__username="cat")
    for name in ("warband", "trading-post", "print-roster"):
        album.keep(name, ann.browser.get(ann.url(name, ann.warband.uuid)), "The Halberds")
    album.keep("tally", ann.meet(night.bob), "Wyrdstone Hunt")
    album.keep("founding", browser_of(newcomer.user).get(reverse("new-warband", args=[night.campaign.slug])), "Patrons")
    inspector.passes(album)


@pytest.mark.parametrize("part", ["refusals", "faults"])
def test_error_pages(inspector, part):
    pages = {
        "refusals": {
            "403.html": {"exception": "Only an organiser can do that."},
            "403_csrf.html": {},
            "404.html": {"user": User(username="ann")},
            "429.html": {"refusal": "That is too many imports.", "minutes": 5},
            "accounts/admins_only.html": {},
            "accounts/first_admin.html": {"form": SignUpForm(), "token": "new"},
            "archives/restore.html": {"form": RestoreForm()},
            "accounts/locked_out.html": {"minutes": 15},
            "accounts/reset_closed.html": {},
            "accounts/sign_up_closed.html": {},
            "leagues/invite_closed.html": {},
        },
        "faults": {
            "400.html": {"unknown_host": True},
            "413.html": {"megabytes": 5},
            "500.html": {},
            "503.html": {"outage": FULL, "again": "/", "sent": True, "fields": [("name", "Kurt")]},
        },
    }
    album = Album()
    for template, context in pages[part].items():
        album.add(template, "/", render_to_string(template, context))
    inspector.passes(album)


def test_pages_with_no_signal(inspector):
    ann, album = Night().ann, Album()
    pages = [page | {"checked": 0} for page in ann.browser.get(reverse("offline-pages")).json()["pages"]]
    assert pages
    for url in [reverse("offline"), *(page["url"] for page in pages)]:
        # As the service worker hands it over.
        told = quote(json.dumps({"pages": pages, "url": url, "checked": 0}))
        html = ann.browser.get(url, headers={"X-Offline-Copy": "1"}).text
        assert 'data-stored=""' in html
        album.add(f"stored {url}", url, html.replace('data-stored=""', f'data-stored="{told}"'))
    inspector.passes(album)
