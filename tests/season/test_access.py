import pytest
from django.urls import reverse

from campaign.accounts.models import User
from campaign.engine.errors import Refused
from campaign.leagues.acting import acting
from campaign.leagues.battles import sides_of
from campaign.leagues.models import Award, Round
from campaign.leagues.season import awards, pairings, results, urls
from tests.leagues.club import browser_of
from tests.season.league import League

# For each page: what it is about, who may GET it and who may POST to it. A is the owner's entrant.
ALL, OWNER, ORGANISER = {"spectator", "rival", "owner", "organiser"}, {"owner", "organiser"}, {"organiser"}
NOBODY = set()
PAGES = {
    "rounds": (None, ALL, NOBODY),
    "new-round": (None, ORGANISER, ORGANISER),
    "round": ("number", ALL, NOBODY),
    "edit-round": ("number", ORGANISER, ORGANISER),
    "pair": ("number", ORGANISER, ORGANISER),
    "pair-by-hand": ("number", ORGANISER, ORGANISER),
    "fit-in": ("number", NOBODY, ORGANISER),
    "report-game": ("pairing", OWNER, OWNER),
    "confirm": ("side", NOBODY, OWNER),
    "dispute": ("side", OWNER, OWNER),
    "settle": ("battle", ORGANISER, ORGANISER),
    "standings": (None, ALL, NOBODY),
    "record": ("entrant", ALL, NOBODY),
    "drop-out": ("entrant", NOBODY, OWNER),
    "catch-up": ("entrant", ORGANISER, ORGANISER),
    "award": (None, ORGANISER, ORGANISER),
    "withdraw-award": ("award", NOBODY, ORGANISER),
    "scoring": (None, ALL, ORGANISER),
    "finale": (None, ALL, NOBODY),
    "close-season": (None, NOBODY, ORGANISER),
    "reopen-season": (None, NOBODY, ORGANISER),
    "house-rules": (None, ALL, NOBODY),
    "edit-house-rules": (None, ORGANISER, ORGANISER),
}


def subjects(league):
    league.seat("AC", "BD")
    battle = league.play("B", "A")
    league.run("award", entrant=league["A"].uuid, points=1, reason="Paint")
    return {
        None: [],
        "number": [1],
        "pairing": [league.games()[0].pairing.uuid],
        "side": [sides_of(battle)[1].uuid],
        "battle": [battle.uuid],
        "entrant": [league["A"].uuid],
        "award": [Award.objects.get(campaign=league.campaign).uuid],
    }


@pytest.mark.parametrize("name", [pattern.name for pattern in urls.urlpatterns])
def test_who_may_use_each_page(league, name):
    subject, readers, writers = PAGES[name]
    url = league.url(name, *subjects(league)[subject])
    spectator = league.join("sam")
    spectator.role = "spectator"
    league.save(league.organiser, spectator)
    stranger, before = browser_of(User.objects.create_user("outsider")), league.latest
    assert browser_of(None).get(url).url == browser_of(None).post(url).url == f"{reverse('login')}?next={url}"
    assert stranger.get(url).status_code == stranger.post(url).status_code == 404
    seats = {"spectator": spectator, "rival": league.rival, "owner": league.player, "organiser": league.organiser}
    for role, member in seats.items():
        browser = browser_of(member.user)
        assert browser.get(url).status_code in ((200,) if role in readers else (403, 405)), role
        if role not in writers:
            assert browser.post(url, {"key": role}).status_code in (403, 405), role
    assert league.latest == before
    for role in sorted(writers):
        assert browser_of(seats[role].user).post(url, {"key": role}).status_code in (200, 302), role


def test_ids_from_another_campaign_are_refused(league):
    other = League(name="Elsewhere", prefix="2")
    theirs, before = subjects(other), (league.latest, other.latest)
    for name, (subject, _, writers) in PAGES.items():
        if subject not in (None, "number"):
            use = league.run if writers else lambda *page: league.get(league.organiser, *page)
            assert use(name, *theirs[subject]).status_code == 404, name
    assert "valid choice" in league.run("award", entrant=other["A"].uuid, points=1, reason="Paint").text
    league.run("pair-by-hand", 1, **{str(other[name].uuid): 1 for name in "AB"})
    own_round, their_round = (Round.objects.get(campaign=each.campaign) for each in (league, other))
    battle = other.games()[-1].battle
    for attempt in (
        lambda operation: pairings.pair_round(operation, their_round, "swiss"),
        lambda operation: pairings.pair_by_hand(operation, own_round, [[league["A"], other["B"]]]),
        lambda operation: pairings.drop_out(operation, other["A"]),
        lambda operation: awards.award_points(operation, other["A"], 1, "Paint"),
        lambda operation: results.confirm(operation, sides_of(battle)[1]),
        lambda operation: results.uphold(operation, battle, "I saw it"),
    ):
        with pytest.raises(Refused), acting(league.organiser) as operation:
            attempt(operation)
    assert (league.latest, other.latest) == before
