"""How long a turn takes to resolve, and how heavy the map page is."""

import gzip
from collections.abc import Iterator
from contextlib import closing
from statistics import median
from time import perf_counter, process_time

from django.conf import settings
from django.db import transaction
from django.test import Client, override_settings
from django.urls import reverse

from campaign.devtools.bench.databases import on_each_database
from campaign.devtools.bench.measuring import progress
from campaign.devtools.bench.serving import Visitor, served
from campaign.leagues.models import Member
from events.simulation.demo import SETTING
from events.simulation.season import start_war

TRIES = 5
LAST_TURN = 200


def page_size(member: Member) -> int:
    assert member.user
    client = Client()
    client.force_login(member.user)
    plain = {**settings.STORAGES, "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
    with override_settings(STORAGES=plain, ALLOWED_HOSTS=["testserver"], SECURE_SSL_REDIRECT=False, STATIC_ROOT=None):
        page = client.get(reverse("map", args=[member.campaign.slug]))
    assert page.status_code == 200
    return len(gzip.compress(page.content, 6))


def bench() -> Iterator[str]:
    war = start_war(SETTING, 1, prefix="map-")
    war.advance()
    war.answer_tasks()
    for realm in war.players:
        war.give_orders(realm)
    world, times = war.world, []
    for _ in range(TRIES):
        with transaction.atomic():
            started = perf_counter(), process_time()
            war.advance()
            times.append((perf_counter() - started[0], process_time() - started[1]))
            transaction.set_rollback(True)
    clock, processor = (median(each) for each in zip(*times, strict=True))
    yield (
        f"Resolving the orders of {len(world.realms)} realms and {len(world.armies)} armies, with the ledger: "
        f"{clock:.2f} s, {processor:.2f} s of processor time (median of {TRIES})"
    )
    for who, member in (("a player", next(iter(war.players.values()))), ("the organiser", war.organiser)):
        yield f"The map page for {who}, with gzip: {page_size(member) / 1000:.1f} kB"


def bench_turns() -> Iterator[str]:
    return on_each_database(past_turns)


def past_turns() -> Iterator[str]:
    war = start_war(SETTING, 1, turns=LAST_TURN)
    war.advance()
    progress.stage("Playing", LAST_TURN - 1, "turns")
    for _ in progress.counting(range(LAST_TURN - 1)):
        war.play_turn()
    url = reverse("map", args=[war.campaign.slug])
    with served(1) as server:
        for who, member in (("a player", next(iter(war.players.values()))), ("the organiser", war.organiser)):
            with closing(Visitor(server, member.user)) as visitor:
                visitor.ask(url)
                ratios = {
                    turn: min(visitor.ask(f"{url}?turn={turn}").seconds for _ in range(3))
                    / min(visitor.ask(url).seconds for _ in range(3))
                    for turn in range(1, LAST_TURN, 9)
                }
            usual, worst = median(ratios.values()), max(ratios.values())
            yield f"Past turns against turn {LAST_TURN}, for {who}: {usual:.2f}x as a rule, and {worst:.2f}x at worst"
