"""What the server tells a phone to keep."""

import struct
from pathlib import Path

from django.contrib.staticfiles import finders

from campaign.leagues.acting import acting
from campaign.leagues.models import Campaign, Entrant, Member, Round
from campaign.leagues.season.operations.pairings import pair_by_hand
from rosters.rules.state import Effect
from tests.support.club import browser_of

COPY = {"X-Offline-Copy": "1"}


def kept(browser):
    return browser.get("/offline/pages/").json()["pages"]


def said(response):
    return " ".join(response.text.split())


def test_the_manifest_names_icons_of_the_sizes_that_it_states(client):
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    icons = {(icon["sizes"], icon["purpose"]): icon["src"] for icon in manifest["icons"]}
    assert icons.keys() == {("192x192", "any"), ("512x512", "any"), ("512x512", "maskable")}
    for (size, _), url in (icons | {("180x180", "apple"): "/static/icons/apple-180.png"}).items():
        png = Path(finders.find(url.removeprefix("/static/"))).read_bytes()
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == size


def test_only_ones_own_pages_are_listed_and_only_while_in_the_field(night, client):
    ann = night.ann
    own = [ann.url(name, ann.warband.uuid) for name in ("warband", "briefing")]
    assert [page["url"] for page in kept(ann.browser)] == own
    assert kept(browser_of(night.organiser.user)) == []
    assert client.get("/offline/pages/").json() == {"owner": "", "pages": []}
    for rows, change, back in [
        (Entrant.objects.all(), {"status": "retired"}, {"status": "active"}),
        (Campaign.objects.all(), {"archived": True}, {"archived": False}),
        (Member.objects.all(), {"left": True}, {"left": False}),
    ]:
        rows.update(**change)
        assert kept(ann.browser) == [], change
        rows.update(**back)


def test_the_mark_moves_only_with_a_change(night):
    before = kept(night.ann.browser)
    assert kept(night.ann.browser) == before
    night.bob.change(lambda sheet: sheet.roster.purse.update(gold=1))
    assert kept(night.ann.browser)[0]["mark"] != before[0]["mark"]


def test_the_offline_page_names_nobody(night, client):
    assert night.ann.browser.get("/offline/").text == client.get("/offline/").text


def test_a_copy_has_no_action_and_leaves_messages_for_the_player(night):
    ann, roster = night.ann, night.ann.warband.get_absolute_url()
    ann.browser.post(ann.url("hire", ann.warband.uuid), {"key": ""})
    copy = ann.browser.get(roster, headers=COPY)
    assert "No signal" in copy.text and "Log a battle" not in copy.text and 'class="messages"' not in copy.text
    live = ann.browser.get(roster)
    assert "No signal" not in live.text and "Log a battle" in live.text and 'class="messages"' in live.text


def test_the_briefing_is_there_before_the_battle_is(night):
    ann, bob = night.ann, night.bob
    url = ann.url("briefing", ann.warband.uuid)
    ann.change(lambda sheet: sheet.roster.effects.append(Effect(sheet.new_id(), "Hex", "Re-roll hits.", "curse")))
    page = said(ann.browser.get(url))
    assert "No opponent is set yet" in page and "Re-roll hits." in page

    bob.change(lambda sheet: setattr(sheet.roster.leader, "experience", 90))
    with acting(night.organiser) as operation:
        pair_by_hand(operation, Round.objects.get(), [[ann.warband.entrant, bob.warband.entrant]])
    page = ann.browser.get(url)
    [meeting] = page.context["meetings"]
    assert "Against The Cult" in said(page) and "Log a battle" in page.text and meeting.briefing.underdog

    bob.meet(ann)
    side = ann.url("side", ann.side.uuid)
    assert side in ann.browser.get(url).text and side not in bob.browser.get(url).text
    assert {side, bob.warband.get_absolute_url()} < {page["url"] for page in kept(ann.browser)}


def test_the_many_pages_of_a_battle_are_not_fetched_again_for_other_warbands_news(night):
    night.ann.meet(night.bob)
    before = {page["name"]: page["mark"] for page in kept(night.ann.browser)}
    with acting(night.organiser) as operation:
        operation.ledger.log("test", "Something else happens")
    moved = {page["name"] for page in kept(night.ann.browser) if page["mark"] != before[page["name"]]}
    assert moved == {"Roster", "Briefing", "Battle", "House rules"}


def test_no_page_of_a_map_campaign_is_kept_since_they_hold_secrets(war):
    assert kept(war.client(war.ann)) == []
