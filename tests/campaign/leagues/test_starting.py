import pytest
from django.urls import reverse

from campaign.engine.errors import Refused
from campaign.leagues.models import Campaign, Member
from campaign.leagues.operations.campaigns import create_campaign
from campaign.ledger.verifying import verify_chain
from campaign.packs.store import publish_shipped
from tests.factories import UserFactory
from tests.support.club import browser_of

FORM = {"key": "k", "name": "Fen Wars", "setting": "marsh", "dice": "app", "time_zone": "Europe/Berlin"}


@pytest.fixture
def user(packs):
    return UserFactory(username="olga")


def start(user, **changes):
    return browser_of(user).post(reverse("new-campaign"), FORM | changes)


def test_anyone_signed_in_starts_a_campaign_that_pins_the_whole_family(user, packs):
    assert "The Marsh" in browser_of(user).get(reverse("new-campaign")).text
    assert start(user).url == "/campaigns/fen-wars/"
    campaign, (town, marsh) = Campaign.objects.get(), packs
    assert (campaign.setting, campaign.dice, campaign.time_zone) == ("marsh", "app", "Europe/Berlin")
    assert campaign.packs == {"town": [town.digest], "marsh": [town.digest, marsh.digest]}
    assert Member.objects.get(user=user).organises
    assert verify_chain(campaign.chain) is None


def test_a_double_tap_makes_one_campaign(user):
    assert start(user).url == start(user).url
    assert Campaign.objects.count() == 1


def test_the_same_name_again_gets_an_address_of_its_own(user):
    other = UserFactory(username="rosa")
    assert len({start(user).url, start(user, key="another").url, start(other).url}) == 3
    assert [verify_chain(campaign.chain) for campaign in Campaign.objects.all()] == [None] * 3


def test_a_name_with_no_latin_letters_has_an_address(user):
    assert start(user, name="Лига").url == "/campaigns/campaign/"


@pytest.mark.parametrize(
    "bad", [{"name": " "}, {"name": "x" * 81}, {"setting": "moon"}, {"dice": "loaded"}, {"time_zone": "Mars"}]
)
def test_bad_input_is_refused_by_the_form_and_by_the_operation(user, bad):
    assert list(start(user, **bad).context["form"].errors) == list(bad)
    with pytest.raises(Refused):
        create_campaign(user, **FORM | bad)
    assert not Campaign.objects.exists()


def test_settings_are_listed_game_by_game_and_the_first_is_ticked(db):
    publish_shipped()
    page = browser_of(UserFactory(username="olga")).get(reverse("new-campaign"))
    assert [pack.name for pack in page.context["packs"]][:3] == ["Mordheim", "Empire in Flames", "Lustria"]
    assert page.context["form"]["setting"].value() == "mordheim"
