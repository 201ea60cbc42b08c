import pytest
from django.urls import reverse

from campaign.accounts.models import User
from campaign.leagues.campaigns import join_campaign
from campaign.leagues.people import urls as people
from campaign.ledger.models import Entry
from tests.leagues.club import Club, browser_of

SEAT = "the rival's seat"
ORGANISERS_PAGE = [403, 403, 403, 403, 200, 405]
ORGANISERS_FORM = [403, 403, 403, 403, 405, 302]
FOR_READING = [200, 403, 200, 405, 200, 405]

# For each page: its arguments, and the status of a GET and of an empty POST for a spectator, player and organiser.
PAGES = {
    "campaign": ([], FOR_READING),
    "invite": ([], ORGANISERS_PAGE),
    "change-invite": ([], ORGANISERS_FORM),
    "campaign-settings": ([], [403, 403, 403, 403, 200, 200]),
    "set-public": ([], ORGANISERS_FORM),
    "archive": ([], ORGANISERS_FORM),
    "my-entrant": ([], [302, 403, 302, 405, 302, 405]),
    "log": ([], FOR_READING),
    "entry": ([1], FOR_READING),
    "rules": ([], FOR_READING),
    "rules-table": (["wounds"], FOR_READING),
    "people": ([], FOR_READING),
    "keep-seat": ([], [403, 403, 403, 403, 302, 200]),
    "hand-over": ([], ORGANISERS_FORM),
    "seat": ([SEAT], ORGANISERS_PAGE),
    "seat-role": ([SEAT], ORGANISERS_FORM),
    "remove-seat": ([SEAT], ORGANISERS_FORM),
    "seat-invite": ([SEAT], ORGANISERS_FORM),
    "leave": ([], [200, 302] * 3),
}


@pytest.mark.parametrize("name", sorted({*PAGES, *(pattern.name for pattern in people.in_campaign)}))
def test_who_may_open_each_page(club, name):
    arguments, expected = PAGES[name]
    url = club.url(name, *(club.rival.uuid if each == SEAT else each for each in arguments))
    spectator = join_campaign(club.campaign, User.objects.create_user("stefan"), "spectator")
    former = club.join("felix")
    club.post(former, "leave")
    outsiders = [User.objects.create_superuser("admin"), Club("Elsewhere", prefix="2").organiser.user, former.user]
    entries = Entry.objects.count()

    def statuses(user):
        return [browser_of(user).get(url).status_code, browser_of(user).post(url).status_code]

    assert browser_of(None).get(url).url == browser_of(None).post(url).url == f"{reverse('login')}?next={url}"
    assert [statuses(user) for user in outsiders] == [[404, 404]] * 3
    assert statuses(spectator.user) + statuses(club.player.user) + statuses(club.organiser.user) == expected
    assert Entry.objects.count() == entries


@pytest.mark.parametrize("name", ["home", "new-campaign", "account-email", "delete-account"])
def test_the_anonymous_are_sent_to_sign_in(db, name):
    assert browser_of(None).get(reverse(name)).url.startswith(reverse("login"))
