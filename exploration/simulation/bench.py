"""How fast the pages of a Mordheim league are served."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from django.db import connection
from django.urls import reverse

from campaign.accounts.models import User
from campaign.audit.views.log import PAGE
from campaign.devtools.bench.databases import on_each_database
from campaign.devtools.bench.measuring import Timing, first_visit, pages_a_second, progress, table, time_pages
from campaign.devtools.bench.serving import Server, Visitor, served
from campaign.engine.errors import Refused
from campaign.leagues.acting import acting
from campaign.leagues.models import Campaign, Entrant
from campaign.leagues.operations.battles import call_off
from exploration.simulation.full_league import FullLeague, next_form
from exploration.simulation.large import crowd, grow
from exploration.simulation.players import RandomPlayer

ROUNDS_PLAYED = 4
TIMES = 100
EVENINGS = 2
WORKERS = 2
LOAD_SECONDS = 10
COUNT_EVERY = 7
Visitors = dict[RandomPlayer, Visitor]


def bench_pages() -> Iterator[str]:
    return on_each_database(pages)


def bench_large() -> Iterator[str]:
    return on_each_database(large_pages)


def pages() -> Iterator[str]:
    progress.stage(f"Playing {ROUNDS_PLAYED} rounds")
    league = FullLeague(ROUNDS_PLAYED)
    with _visited(league) as (server, visitors):
        progress.stage("Loading the server")
        rosters = [(visitor, player.warband.get_absolute_url()) for player, visitor in visitors.items()]
        (requests, brotli), (_, gzipped) = (first_visit(*rosters[0], each) for each in ("gzip, br", "gzip"))
        with _at_the_table(league) as screen:
            _, battle = first_visit(rosters[0][0], screen, "gzip")
        rate, memory = pages_a_second(rosters, LOAD_SECONDS), server.worker_memory()
        league.play_one_game()
        yield from table(_timings(league, visitors))
        yield f"Rosters served, {WORKERS} workers, {len(rosters)} connections: {rate:.0f} a second"
        yield f"Cold roster load, {requests} requests with their headers: {brotli / 1000:.1f} kB"
        yield f"The same without Brotli, as over plain http: {gzipped / 1000:.1f} kB"
        yield f"Cold battle screen, without Brotli: {battle / 1000:.1f} kB"
        yield f"Memory of a worker after that load: {memory / 2**20:.1f} MiB"
        yield f"The same after every page above: {server.worker_memory() / 2**20:.1f} MiB"


def large_pages() -> Iterator[str]:
    """The same league before and after it grows, so that the two can be compared."""
    progress.stage(f"Playing {ROUNDS_PLAYED} rounds")
    league = FullLeague(ROUNDS_PLAYED)
    league.play_one_game()
    with _visited(league) as (_, visitors):
        before = _timings(league, visitors)
    yield from table(before)
    league.fill_ranks()
    crowd(league.campaign, progress=progress)
    grow(league.campaign, progress=progress)
    league.read_again()
    league.play_one_game()
    entrants = Entrant.objects.filter(campaign=league.campaign).count()
    yield (
        f"With {entrants} warbands, {league.campaign.round} rounds and {_length(league):,} entries, "
        f"among {Campaign.objects.count():,} campaigns"
    )
    with _visited(league) as (_, visitors):
        yield from table(_timings(league, visitors), before)


@contextmanager
def _visited(league: FullLeague) -> Iterator[tuple[Server, Visitors]]:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")  # as it would have done by itself, had the season taken its time
    with served(WORKERS) as server, ExitStack() as stack:
        users = {player: User.objects.get(memberships=player.member) for player in league.players}
        yield server, {player: stack.enter_context(closing(Visitor(server, user))) for player, user in users.items()}


def _timings(league: FullLeague, visitors: Visitors) -> dict[str, Timing]:
    progress.stage("Timing the pages")
    player, slug, length = league.players[0], league.campaign.slug, _length(league)
    log = reverse("log", args=[slug])
    urls = {
        "A bare Django view": reverse("ping"),
        "Roster": player.warband.get_absolute_url(),
        "Campaign page": reverse("campaign", args=[slug]),
        "Standings": reverse("standings", args=[slug]),
        "Log, newest page": log,
        "Log, a middle page": f"{log}?before={length // 2}",
        "Log, oldest page": f"{log}?before={PAGE + 1}",
        "Log, one warband's": f"{log}?about={player.warband.uuid}",
    }
    with _at_the_table(league) as screen:
        timings = time_pages(visitors[player], urls | {"Battle screen": screen}, TIMES)
    return timings | _post_battles(league, visitors)


@contextmanager
def _at_the_table(league: FullLeague) -> Iterator[str]:
    """The first player's screen, in a battle that is then called off."""
    player, rival = league.players[:2]
    side = player.meet([rival])
    yield reverse("side", args=[league.campaign.slug, side.uuid])
    with acting(player.member) as operation:
        call_off(operation, side.battle)


def _post_battles(league: FullLeague, visitors: Visitors) -> dict[str, Timing]:
    """A few answers are given in this process instead, to count their queries."""
    progress.stage("Timing post-battles")
    answers, questions, number = Timing(), Timing(), 0
    for _ in range(EVENINGS):
        for player, sequence in league.post_battles():
            visitor, url = visitors[player], sequence.get_absolute_url()
            while not sequence.finished:
                form, before, number = next_form(player, sequence), _length(league), number + 1
                if number % COUNT_EVERY:
                    answers.replies.append(reply := visitor.ask(url, form))
                    questions.replies.append(visitor.ask(reply.location))
                else:
                    answers.queries.append(visitor.queries(url, form))
                    questions.queries.append(visitor.queries(url))
                position = sequence.position
                sequence.refresh_from_db()
                if (before, position) == (_length(league), sequence.position):
                    raise Refused(f"An answer to “{sequence.title}” was not taken.")
    return {"A post-battle answer": answers, "The page that follows it": questions}


def _length(league: FullLeague) -> int:
    league.campaign.chain.refresh_from_db()
    return league.campaign.chain.length
