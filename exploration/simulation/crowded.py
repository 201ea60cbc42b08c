"""What it costs a site when every campaign has house rules of its own."""

from collections.abc import Iterator
from contextlib import closing
from random import Random

from django.urls import reverse

from campaign.accounts.models import User
from campaign.devtools.bench.databases import on_each_database
from campaign.devtools.bench.measuring import Timing, progress
from campaign.devtools.bench.serving import Visitor, served
from campaign.devtools.house_rules import play_by_house_rule
from campaign.leagues.operations.campaigns import create_campaign, join_campaign
from exploration.simulation.players import RandomPlayer

CAMPAIGNS, TURNS = 50, 4


def bench_house_rules() -> Iterator[str]:
    return on_each_database(house_rules)


def house_rules() -> Iterator[str]:
    """Two players are each in 50 campaigns. One of the first's has house rules, and all of the second's do."""
    progress.stage("Founding campaigns", 2 * CAMPAIGNS, "campaigns")
    rosters = dict([_player("few", 1), _player("many", CAMPAIGNS)])
    timings = {user: (Timing(), Timing()) for user in rosters}
    with served(1) as server:
        for turn in range(1 + TURNS):
            for user, urls in rosters.items():
                home, roster = timings[user] if turn else (Timing(), Timing())  # the first turn reads the rules
                with closing(Visitor(server, user)) as visitor:
                    roster.replies += map(visitor.ask, urls)
                    home.replies += [visitor.ask(reverse("home")) for _ in range(10)]
        memory = server.worker_memory()
    for name, one, all in zip(("Home", "A roster"), *timings.values(), strict=True):
        yield f"{name}: {one.p50:.1f} ms with one set, {all.p50:.1f} ms with {CAMPAIGNS}: {all.p50 / one.p50:.2f}x"
    yield f"Memory of the worker: {memory / 2**20:.1f} MiB"


def _player(name: str, with_house_rules: int) -> tuple[User, list[str]]:
    user, urls = User.objects.create(username=name), []
    for number in progress.counting(range(CAMPAIGNS)):
        host = User.objects.create(username=f"{name}-host-{number}")
        organiser = create_campaign(host, name=f"League {number}", setting="mordheim")
        if number < with_house_rules:
            play_by_house_rule(organiser, f"items: {{sword: {{cost: {11 + number}}}}}")
        organiser.campaign.refresh_from_db()
        player = RandomPlayer(join_campaign(organiser.campaign, user), Random(number))
        player.found("reikland")
        urls.append(player.warband.get_absolute_url())
    return user, urls
