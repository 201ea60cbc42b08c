import pytest
from django.urls import reverse

from campaign.accounts.models import User
from campaign.leagues import urls
from campaign.ledger.models import Entry
from tests.leagues.club import Club, browser_of

# For each page: its arguments, and the status of a GET and of an empty POST for a player and then an organiser.
PAGES = {
    "campaign": ([], 200, 405, 200, 405),
    "invite": ([], 403, 403, 200, 405),
    "campaign-settings": ([], 403, 403, 200, 200),
    "next-round": ([], 403, 403, 405, 302),
    "my-entrant": ([], 302, 405, 302, 405),
    "log": ([], 200, 405, 200, 405),
    "entry": ([1], 200, 405, 200, 405),
    "rules": ([], 200, 405, 200, 405),
    "rules-table": (["wounds"], 200, 405, 200, 405),
}


@pytest.mark.parametrize("name", [pattern.name for pattern in urls.in_campaign])
def test_who_may_open_each_page(club, name):
    arguments, *expected = PAGES[name]
    url = club.url(name, *arguments)
    outsiders = [User.objects.create_user("outsider"), Club("Elsewhere", prefix="2").organiser.user]
    entries = Entry.objects.count()

    def statuses(user):
        return [browser_of(user).get(url).status_code, browser_of(user).post(url).status_code]

    assert browser_of(None).get(url).url == browser_of(None).post(url).url == f"{reverse('login')}?next={url}"
    assert [statuses(user) for user in outsiders] == [[404, 404], [404, 404]]
    assert statuses(club.player.user) + statuses(club.organiser.user) == expected
    assert Entry.objects.count() == entries


@pytest.mark.parametrize("name", ["home", "new-campaign"])
def test_the_anonymous_are_sent_to_sign_in(db, name):
    assert browser_of(None).get(reverse(name)).url.startswith(reverse("login"))
