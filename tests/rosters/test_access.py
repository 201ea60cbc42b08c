import pytest
from django.test import Client
from django.urls import reverse

from tests.factories import UserFactory
from tests.support.club import browser_of
from tests.support.league import League

ACTIONS = {
    "hire": lambda band: {"type": "youngblood"},
    "enlarge-group": lambda band: {"warrior": band.one("warrior").id},
    "dismiss": lambda band: {"warrior": band.one("champion").id},
    "buy-item": lambda band: {"warrior": band.one("champion").id, "type": "axe"},
    "return-item": lambda band: {"item": band.item("sword", band.one("warrior")).id},
    "move-item": lambda band: {"item": band.item("sword", band.one("warrior")).id},
    "muster": lambda band: {},
    "manage-warband": lambda band: {"name": "The Tarnished Halberds"},
    "retire-warband": lambda band: {},
    "warrior": lambda band: {"name": "Mara the Bold"},
    "override": lambda band: {"type_id": "lance", "price": 0, "reason": "A prize"},
}


def filled(band):
    band.hire("mercenary-captain"), band.hire("champion")
    band.buy_for(band.hire("warrior", count=3).id, "sword")
    return band


def arguments(name, band):
    return {"warrior": [band.one("champion").id], "confirm-dismissal": [band.one("champion").id]}.get(
        name, ["item"] if name == "override" else []
    )


@pytest.mark.parametrize("name", ACTIONS)
@pytest.mark.parametrize("who", ["player", "organiser"])
def test_only_its_player_or_an_organiser_acts_and_a_double_tap_applies_once(league, draft, name, who):
    filled(draft)
    url, sent = draft.url(name, *arguments(name, draft)), ACTIONS[name](draft) | {"key": "one tap"}
    before = draft.last_entry.number
    assert browser_of(league.rival.user).post(url, sent).status_code == 403
    assert browser_of(UserFactory(username="outsider")).post(url, sent).status_code == 404
    assert Client(headers={"host": "localhost"}).post(url, sent).url.startswith("/accounts/login/")
    assert draft.last_entry.number == before
    client = browser_of(getattr(league, who).user)
    assert client.post(url, sent).url == client.post(url, sent).url
    assert draft.last_entry.number == before + 1


@pytest.mark.parametrize(
    ("name", "for_rival"),
    {
        "warband": 200,
        "warrior": 200,
        "fallen": 200,
        "trading-post": 403,
        "manage-warband": 403,
        "confirm-dismissal": 403,
        "override": 403,
    }.items(),
)
def test_members_read_a_roster_and_outsiders_do_not(league, band, name, for_rival):
    users = (league.player.user, league.organiser.user, league.rival.user, UserFactory(username="outsider"))
    pages = [band.get(name, *arguments(name, band), user=user) for user in users]
    assert [page.status_code for page in pages] == [200, 200, for_rival, 404]
    assert "<form" not in pages[2].text and "Log a battle" not in pages[2].text


def test_a_rival_sees_a_draft_without_the_builder_and_cannot_copy_it(league, draft):
    page = filled(draft).get(user=league.rival.user).text
    assert "still building" in page and "<form" not in page
    assert draft.post("copy-warband", user=league.rival.user, campaign="any").status_code == 403


@pytest.mark.parametrize("name", ["enlarge-group", "dismiss", "buy-item", "return-item", "move-item"])
def test_ids_from_another_warband_are_refused(league, draft, name):
    other = filled(league.found(member=league.rival))
    before = filled(draft).last_entry
    page = draft.post(name, **ACTIONS[name](other)).text
    assert "not with the warband" in page or "no longer has that item" in page
    assert draft.last_entry == before


def test_gear_never_moves_between_warbands(league, band):
    other = filled(league.found())
    sword = band.item("sword", band.one("warrior"))
    assert "not with the warband" in band.post("move-item", item=sword.id, warrior=other.one("champion").id).text
    assert band.get("warrior", other.one("champion").id).status_code == 404


def test_a_warband_is_not_found_through_another_campaign(band):
    elsewhere = League("Stirland League", "s-")
    client = browser_of(elsewhere.organiser.user)
    url = [elsewhere.campaign.slug, band.warband.uuid]
    assert client.get(reverse("warband", args=url)).status_code == 404
    assert client.post(reverse("hire", args=url), {"key": "k", "type": "youngblood"}).status_code == 404
    assert client.get(reverse("new-warband", args=[band.campaign.slug])).status_code == 404


@pytest.mark.parametrize("sent", [{"count": "many"}, {"count": "-1"}, {"type": "x" * 999}, {"key": ""}])
def test_a_garbled_tap_changes_nothing_and_returns_to_the_roster(band, sent):
    page = band.post("hire", **{"type": "warrior", "back": "elsewhere", "equip": "?"} | sent)
    assert "That form was incomplete" in page.text and page.redirect_chain == [(band.url(), 302)]
    assert band.gold == 290
