"""The calendar feed, e-mails, challenges and the season as text."""

from datetime import date, timedelta

import pytest
from django.utils import timezone
from icalendar import Calendar

from campaign.accounts.models import User
from campaign.leagues.models import Challenge, Member, Round
from campaign.news.mailing import mail_reminders
from campaign.news.models import Subscription
from tests.support.club import browser_of
from tests.support.ladder import Ladder


@pytest.fixture
def four(packs):
    return Ladder()


def challenge(league, days=7, against="B"):
    day = timezone.localdate() + timedelta(days)
    return league.send(
        league.player, "challenges", challenger=league["A"].uuid, challenged=league[against].uuid, date=day
    )


def answer(league, member, word):
    return league.send(member, "answer-challenge", Challenge.objects.get().uuid, answer=word)


def events(league, member):
    feed = browser_of(None).get(league.get(member, "news").context["feed"])
    return [(str(each["summary"]), each.start, each.end) for each in Calendar.from_ical(feed.content).events]


def test_a_challenge_waits_for_the_other_player_and_then_has_its_date(four):
    challenge(four)
    assert "A challenge" in four.get(four.rival, "campaign").text
    assert answer(four, four.player, "accept").status_code == 403
    assert events(four, four.player) == []
    answer(four, four.rival, "accept")
    assert [each[1] for each in events(four, four.player)] == [timezone.localdate() + timedelta(7)]
    assert events(four, four.organiser) == []
    four.play("A", "B")
    assert four.get(four.player, "challenges").context["challenges"] == []


def test_challenges_that_are_refused(four):
    assert "from today to a year ahead" in challenge(four, -1).text
    challenge(four)
    assert "between A and B already" in challenge(four).text
    answer(four, four.rival, "call-off")
    four.seat("AB", "CD")
    assert "not open to free challenges" in challenge(four).text
    assert not Challenge.objects.exists()


def test_the_feed_has_each_rounds_days_until_its_holder_leaves(four):
    Round.objects.update(starts=date(2031, 3, 1), ends=date(2031, 3, 7))
    assert events(four, four.player) == [("Ostermark League: round 1", date(2031, 3, 1), date(2031, 3, 8))]
    address = four.get(four.player, "news").context["feed"]
    assert browser_of(None).get(address.replace("/calendars/", "/calendars/1")).status_code == 404
    Member.objects.filter(pk=four.player.pk).update(left=True)
    assert browser_of(None).get(address).status_code == 404


def test_one_email_for_what_waits_at_two_looks_and_only_if_asked_for(four, settings, mailoutbox):
    def look():
        Subscription.objects.update(not_before=timezone.now())
        mail_reminders()
        return [mail.to for mail in mailoutbox]

    settings.EMAIL_HOST, settings.PUBLIC_URL = "localhost", "http://localhost"
    for member in (four.player, four.rival):
        User.objects.filter(pk=member.user_id).update(email=f"{member.user.username}@example.com")
    four.send(four.rival, "news", email="yes")
    four.seat("AB", "CD")
    assert [look(), look(), look()] == [[], [["rosa@example.com"]], [["rosa@example.com"]]]
    assert "To stop these e-mails, open http://localhost/campaigns/ostermark-league/news/" in mailoutbox[0].body
    four.send(four.rival, "news", email="no")
    assert not Subscription.objects.exists()


def test_pairings_a_report_and_the_standings_copy_as_text(four):
    four.seat("AB", "CD")
    assert "Ostermark League, round 1\nA v B\nC v D" in four.get(four.player, "round", 1).text
    four.play("A", "B")
    assert "A beat B\nC v D: not played yet\n\nStandings\n1. A: 3 points" in four.get(four.player, "round", 1).text
    assert "Ostermark League: the standings\n1. A: 3 points" in four.get(four.player, "standings").text
