import pytest
from django.urls import reverse

from campaign.accounts.models import User
from campaign.leagues.models import Member
from campaign.leagues.trust import urls
from campaign.ledger.models import Entry
from tests.leagues.club import Club, browser_of

# For each page: its arguments, and the status of a GET and of an empty POST for a player and then an organiser.
PAGES = {
    "check-hash": ([], 200, 405, 200, 405),
    "luck": ([], 200, 405, 200, 405),
    "export-log": (["json"], 200, 405, 200, 405),
    "witness": ([], 200, 405, 200, 405),
    "witness-dice": ([], 405, 302, 405, 302),
    "witness-rule": ([], 403, 403, 405, 302),
}


@pytest.mark.parametrize("name", [pattern.name for pattern in urls.urlpatterns])
def test_who_may_open_each_page(club, name):
    arguments, *expected = PAGES[name]
    url = club.url(name, *arguments)
    outsiders = [User.objects.create_user("outsider"), Club("Elsewhere", prefix="2").organiser.user]
    spectator = club.join("sam")
    spectator.role = Member.Role.SPECTATOR
    club.save(club.organiser, spectator)
    entries = Entry.objects.count()

    def statuses(user):
        return [browser_of(user).get(url).status_code, browser_of(user).post(url).status_code]

    assert browser_of(None).get(url).url == browser_of(None).post(url).url == f"{reverse('login')}?next={url}"
    assert [statuses(user) for user in outsiders] == [[404, 404], [404, 404]]
    assert statuses(club.player.user) + statuses(club.organiser.user) == expected
    assert statuses(spectator.user)[0] == expected[0]
    assert Entry.objects.count() == entries
