"""The busiest pages of the benchmark's own league. Each count includes the session, the user and the member."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign.engine.questions import Roll
from exploration.sequences.progress import progress_of
from exploration.simulation.full_league import FullLeague, next_form

pytestmark = pytest.mark.django_db


def queries(ask, *arguments):
    with CaptureQueriesContext(connection) as captured:
        assert ask(*arguments).status_code in (200, 302)
    return sum("SAVEPOINT" not in each["sql"] for each in captured)


def counts(client, league):
    player = league.players[0]
    pages = [player.warband.get_absolute_url(), reverse("campaign", args=[league.campaign.slug])]
    found = []
    for member in (player.member, league.organiser):
        client.force_login(member.user)
        client.get(pages[1])  # the names of the packs are read once
        found += [queries(client.get, url) for url in pages]
    return found


def test_a_full_roster_the_campaign_page_and_an_answer(client):
    league = FullLeague(rounds=1)
    for player in league.players:
        roster = player.sheet.roster
        assert [warrior.count for warrior in roster.living] == [1] * 14
        assert len([item for warrior in roster.living for item in roster.gear(warrior)]) >= 2 * 14
    assert counts(client, league) == [9, 13, 9, 15]  # an organiser's also asks after the rules and the chat

    single_rolls = []
    for number, (player, sequence) in enumerate(league.post_battles()):
        if number == 1:  # one battle half dealt with
            assert counts(client, league) == [9, 13, 9, 15]
        client.force_login(player.member.user)
        while not sequence.finished:
            was_roll, position = isinstance(progress_of(sequence).question, Roll), sequence.position
            count = queries(client.post, sequence.get_absolute_url(), next_form(player, sequence))
            sequence.refresh_from_db()
            if was_roll and sequence.position == position:
                single_rolls.append(count)
        if number == 3:
            break
    # Dice that do not end their run: 12 reads, and the entry, its mentions, the run, sequence, chain and receipt.
    assert min(single_rolls) == 18
