import pytest
from django.contrib.messages import get_messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.test import RequestFactory

from campaign.leagues.acting import acting
from campaign.leagues.members.operations import change_role
from campaign.leagues.models import Battle
from campaign.leagues.operations import battles
from campaign.leagues.operations.back import offer_back
from campaign.leagues.season.operations.awards import award_points
from exploration.sequences import dealings
from rosters.operations.correcting import give_item
from tests.support.club import browser_of, last_back
from tests.support.club_night import Night, down, told


@pytest.fixture
def night(db):
    night = Night()
    with acting(night.organiser) as operation:
        for _ in range(2):
            give_item(operation, night.ann.warband, "sword", "", "A prize")
    yield night
    assert night.verifies()


def sell(player):
    with acting(player.member) as operation:
        dealings.deal(operation, player.warband, "sell", player.sheet.roster.gear(None)[0].id)
    return back(player)


def back(player, to=""):
    return last_back(player.member, player.warband.uuid, to)


def stash_and_gold(player):
    return len(player.sheet.roster.gear(None)), player.sheet.roster.purse["gold"]


def test_a_sale_is_taken_back_and_the_log_says_so(night):
    offer = sell(night.ann)
    assert stash_and_gold(night.ann) == (1, 105)  # half of a sword's 10
    assert f"Taken back: {offer.sentence}" in told(night.ann.post(offer.url))
    assert stash_and_gold(night.ann) == (2, 100)
    sale, undone = night.entries()[-2:]
    assert (undone.actor, undone.content["cancels"]) == (night.ann.member.uuid, [sale.number])


def test_two_taps_take_back_one_sale(night):
    sell(night.ann)
    offer = sell(night.ann)
    for _ in range(2):
        night.ann.post(offer.url, key="one form")
    assert "taken back already" in told(night.ann.post(offer.url))
    assert stash_and_gold(night.ann) == (1, 105)


def test_actions_are_taken_back_last_first(night):
    first, second = sell(night.ann), sell(night.ann)
    assert "too late" in told(night.ann.post(first.url))
    night.ann.post(second.url)
    night.ann.post(first.url)
    assert stash_and_gold(night.ann) == (2, 100)


def test_a_battle_since_ends_the_offer_though_it_changed_no_row_of_the_sale(night):
    offer = sell(night.ann)
    with acting(night.bob.member) as operation:
        battles.open_battle(operation, [night.bob.warband.entrant, night.ann.warband.entrant])
    assert "This has happened since: “The Cult meet The Halberds”" in told(night.ann.post(offer.url))
    assert stash_and_gold(night.ann) == (1, 105)


def test_what_another_warband_does_is_no_hindrance(night):
    offer = sell(night.ann)
    with acting(night.organiser) as operation:
        give_item(operation, night.bob.warband, "sword", "", "A prize")
    night.ann.post(offer.url)
    assert stash_and_gold(night.ann) == (2, 100)


def test_nobody_takes_back_what_another_entered(night):
    offer = sell(night.ann)
    assert night.bob.post(offer.url).status_code == 403
    assert browser_of(night.organiser.user).post(offer.url, {"key": "k"}).status_code == 403
    assert stash_and_gold(night.ann) == (1, 105)


def test_a_page_from_before_a_restore_takes_back_nothing(night):
    offer = sell(night.ann)
    assert "not in the log" in told(night.ann.post(offer.url.replace("hash=", "hash=0")))
    assert stash_and_gold(night.ann) == (1, 105)


def test_the_apps_dice_stand(night):
    ann = night.ann
    ann.meet(night.bob)
    ann.finish("lost", down(ann["Mara"]))
    ann.send(ann.form() | {"dice": "app"})
    rolled = next(entry for entry in night.entries() if entry.app_dice)
    assert back(ann) is None
    refused = ann.post(f"{ann.url('take-back', rolled.action)}?hash={night.entries()[rolled.action - 1].hash[:12]}")
    assert "its dice stand" in told(refused)
    assert not rolled.cancellations.exists()


def test_a_wrong_result_against_a_guest_is_taken_back(night):
    with acting(night.ann.member) as operation:
        battle = battles.open_battle(operation, [night.ann.warband.entrant], [battles.Guest("Visitors", 100)])
    own, guest = battles.sides_of(battle)
    with acting(night.ann.member) as operation:
        battles.report_result(operation, battle, {own.pk: "lost", guest.pk: "won"})
    night.ann.post(last_back(night.ann.member, battle.uuid, "").url)
    assert Battle.objects.get().reported is None
    assert [side.result for side in battles.sides_of(battle)] == ["", ""]


def test_running_the_league_has_no_back(night):
    with acting(night.organiser) as operation:
        award_points(operation, night.ann.warband.entrant, 1, "Paint")
    assert last_back(night.organiser, night.ann.warband.uuid, "") is None


def test_a_former_organiser_cannot_take_back_what_they_did_as_one(night):
    with acting(night.organiser) as operation:
        change_role(operation, night.bob.member, "organiser")
    with acting(night.bob.member) as operation:
        give_item(operation, night.ann.warband, "axe", "", "A prize")
    assert last_back(night.bob.member, night.ann.warband.uuid, "")
    with acting(night.organiser) as operation:
        change_role(operation, night.bob.member, "player")
    assert last_back(night.bob.member, night.ann.warband.uuid, "") is None


@pytest.mark.parametrize(("to", "leads_to"), [("/account/", "/account/"), ("//elsewhere.example/", "/log/")])
def test_it_leads_to_a_page_of_this_site(night, to, leads_to):
    sell(night.ann)
    assert night.ann.post(back(night.ann, to).url).redirect_chain[0][0].endswith(leads_to)


def test_the_message_carries_the_back_and_the_entrys_page_keeps_it(night):
    ann, request = night.ann, RequestFactory().get("/")
    request._messages = CookieStorage(request)
    with acting(ann.member) as operation:
        dealings.deal(operation, ann.warband, "sell", ann.sheet.roster.gear(None)[0].id)
        offer_back(request, operation, "Sold", "")
    assert [(each.message, each.extra_tags) for each in get_messages(request)] == [("Sold", back(ann).url)]
    page = ann.url("entry", night.entries()[-1].number)
    assert "Take back" in ann.browser.get(page).text
    assert "Take back" not in night.bob.browser.get(page).text
