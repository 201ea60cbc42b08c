"""How fast the pages of a Mordheim league are served."""

from collections.abc import Iterator
from contextlib import ExitStack, closing

from django.urls import reverse

from campaign.accounts.models import User
from campaign.bench.databases import on_each_database
from campaign.bench.measuring import Timing, first_visit, pages_a_second, table, time_pages
from campaign.bench.serving import Server, Visitor, served
from campaign.engine.errors import Refused
from exploration.simulation.full_league import FullLeague, next_form
from exploration.simulation.players import RandomPlayer

ROUNDS_PLAYED = 4
TIMES = 200
EVENINGS = 3
WORKERS = 2
LOAD_SECONDS = 10
COUNT_EVERY = 7


def bench_pages() -> Iterator[str]:
    return on_each_database(pages)


def pages() -> Iterator[str]:
    league = FullLeague(ROUNDS_PLAYED)
    with served(WORKERS) as server, ExitStack() as stack:
        visitors = {player: stack.enter_context(closing(_visitor(server, player))) for player in league.players}
        rosters = [(visitor, player.warband.get_absolute_url()) for player, visitor in visitors.items()]
        weights = [first_visit(*rosters[0], encodings) for encodings in ("gzip, br", "gzip")]
        rate = pages_a_second(rosters, LOAD_SECONDS)
        memory = server.worker_memory()
        yield from table(_timings(league, visitors))
        yield f"Rosters served, {WORKERS} workers, {len(rosters)} connections: {rate:.0f} a second"
        yield f"Memory of a worker after that load: {memory / 1e6:.1f} MB"
        yield f"Memory of a worker after every page above: {server.worker_memory() / 1e6:.1f} MB"
        (requests, brotli), (_, gzipped) = weights
        yield f"Cold roster load, {requests} requests with their headers: {brotli / 1000:.1f} kB"
        yield f"The same without Brotli, as over plain http: {gzipped / 1000:.1f} kB"


def _visitor(server: Server, player: RandomPlayer) -> Visitor:
    return Visitor(server, User.objects.get(pk=player.member.user_id or 0))


def _timings(league: FullLeague, visitors: dict[RandomPlayer, Visitor]) -> dict[str, Timing]:
    player, slug = league.players[0], league.campaign.slug
    urls = {
        "A bare Django view": reverse("ping"),
        "Roster": player.warband.get_absolute_url(),
        "Campaign page": reverse("campaign", args=[slug]),
        "Standings": reverse("standings", args=[slug]),
        "Log, newest page": reverse("log", args=[slug]),
    }
    return time_pages(visitors[player], urls, TIMES) | _post_battles(league, visitors)


def _post_battles(league: FullLeague, visitors: dict[RandomPlayer, Visitor]) -> dict[str, Timing]:
    """A few answers are given in this process instead, to count their queries."""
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
