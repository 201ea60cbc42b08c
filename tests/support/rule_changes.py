"""Short ways to edit, publish and move, through the pages."""

import secrets
import shutil
from random import Random

import pytest
from django.urls import reverse

from campaign.editor.workbench import Workbench, house_draft, site_draft
from campaign.leagues.acting import acting
from campaign.leagues.models import Entrant
from campaign.leagues.operations.undo import plan_undo, undo
from campaign.packs.store import publish_shipped, rules_for
from exploration.simulation.players import RandomPlayer
from tests.factories import AdminFactory
from tests.support.club import browser_of


def price(id, cost):
    return lambda rules: rules["items"][id].update(cost=str(cost))


def told(response):
    return " ".join(map(str, response.context["messages"]))


class Editor:
    """An organiser at a campaign's house rules, or with no campaign the admin at the site's edits to Mordheim."""

    def __init__(self, user, campaign=None):
        self.user, self.campaign, self.browser = user, campaign, browser_of(user)

    def url(self, name, *args):
        if self.campaign:
            return reverse(f"editor-{name}", args=[self.campaign.slug, *args])
        return reverse(f"packs:editor-{name}", args=["mordheim", *args])

    def get(self, name, *args, **query):
        return self.browser.get(self.url(name, *args), query)

    def post(self, name, *args, query="", **fields):
        response = self.browser.post(self.url(name, *args) + query, {"key": secrets.token_hex(4)} | fields, follow=True)
        if self.campaign:
            self.campaign.refresh_from_db()
        return response

    @property
    def draft(self):
        return house_draft(self.campaign) if self.campaign else site_draft("mordheim")

    @property
    def rules(self):
        return rules_for(self.campaign.stack)

    def edit(self, change):
        Workbench(self.draft).save(change, {})

    def publish(self, change=None, **fields):
        if change:
            self.edit(change)
        return self.post("publish", previewed=self.get("publish").context["proposal"].stamp, **fields)

    def move(self, **query):
        page = self.get("move", **query)
        return self.post("move", query=f"?{page.request['QUERY_STRING']}", previewed=page.context["previewed"])

    def mend(self):
        shown = self.get("mend").context
        proposal = shown["proposal"]
        return self.post("mend", text=proposal.text, previewed=proposal.stamp, revision=shown["revision"], publish="1")


@pytest.fixture
def organiser(league):
    return Editor(league.organiser.user, league.campaign)


@pytest.fixture
def site_admin(db):
    return Editor(AdminFactory(username="root"))


@pytest.fixture
def upgrade(settings, tmp_path):
    """Install a release whose Mordheim pack has one text in place of another, in a file or in them all."""
    settings.SHIPPED_PACKS = shutil.copytree(settings.SHIPPED_PACKS, tmp_path / "fixtures")

    def install(old, new):
        for path in settings.SHIPPED_PACKS.glob("mordheim/*.yaml"):
            path.write_text(path.read_text().replace(old, new))
        publish_shipped()

    return install


def double_ratings(rules):
    rules["figures"]["rating"]["value"] = "2 * sum(w.rating for w in warriors)"


def rating(band):
    return Entrant.objects.get(uuid=band.warband.uuid).rating


def last_entry(league):
    return league.campaign.chain.entries.latest("number")


def take_back(league, number):
    with acting(league.organiser) as operation:
        undo(operation, [number], "the move", "A mistake", plan_undo(operation.campaign, [number]).numbers)
    league.campaign.refresh_from_db()


def players_of(league, seed, *types):
    players = [RandomPlayer(member, Random(seed)) for member in (league.player, league.rival)]
    for player, type_id in zip(players, types, strict=True):
        player.found(type_id)
    return players
