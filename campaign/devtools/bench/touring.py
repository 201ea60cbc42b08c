"""Every kind of page that the demo's people can reach, against a roster."""

import re
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from html import unescape
from io import StringIO
from statistics import median
from urllib.parse import parse_qs, urljoin, urlsplit

from django.core.management import call_command
from django.urls import resolve

from campaign.accounts.models import User
from campaign.devtools.bench.databases import on_each_database
from campaign.devtools.bench.measuring import progress
from campaign.devtools.bench.serving import Visitor, served
from campaign.engine.errors import Refused

PEOPLE = ("player1", "organiser", "admin")
LINK = re.compile(r'<a\b(?![^>]* (?:download|data-file)\b)[^>]*? href="([/?][^"#]*)')
SAMPLES, SLOWEST, TIMES = 2, 20, 9


def bench_demo() -> Iterator[str]:
    return on_each_database(demo)


def demo() -> Iterator[str]:
    progress.stage("Making the demo")
    call_command("demo", stdout=StringIO())
    with served(1) as server, ExitStack() as stack:
        visitors = [stack.enter_context(closing(Visitor(server, User.objects.get(username=name)))) for name in PEOPLE]
        progress.stage("Following every link")
        pages = [(seconds, visitor, url) for visitor in visitors for url, seconds in _tour(visitor)]
        roster = next(url for _, _, url in pages if _name(url) == "warband" and "ostermark" in url)
        worst = {_name(url): (visitor, url) for _, visitor, url in sorted(pages, key=lambda page: page[0])}
        order = sorted(worst, key=lambda name: -max(seconds for seconds, _, url in pages if _name(url) == name))
        progress.stage("Timing the slowest")
        ratios = {}
        for visitor, url in (worst[name] for name in order[:SLOWEST]):
            pairs = [(visitor.ask(url).seconds, visitors[0].ask(roster).seconds) for _ in range(TIMES)]
            ratios[url] = median(page for page, _ in pairs) / median(usual for _, usual in pairs)
        yield f"Of {len(pages)} pages of {len(worst)} kinds, the slowest kinds against player1's roster:"
        yield from (f"{ratios[url]:6.1f}x  {url}" for url in sorted(ratios, key=lambda url: -ratios[url]))
        yield f"Memory of the worker: {server.worker_memory() / 2**20:.1f} MiB"


def _name(url: str) -> str:
    return resolve(urlsplit(url).path).view_name


def _tour(visitor: Visitor) -> Iterator[tuple[str, float]]:
    """A few pages of each kind in each campaign, with the quicker of two visits."""
    waiting, known, taken = deque(["/"]), {"/"}, Counter[tuple[str, ...]]()
    while waiting:
        url = waiting.popleft()
        match = resolve((parts := urlsplit(url)).path)
        kind = (match.view_name, match.kwargs.get("slug", ""), *sorted(parse_qs(parts.query)))
        taken[kind] += 1
        if taken[kind] > SAMPLES:
            continue
        with suppress(Refused, OSError, UnicodeDecodeError):  # a redirect, or no page of text
            first = visitor.ask(url)
            links = [urljoin(url, unescape(link)) for link in dict.fromkeys(LINK.findall(first.text))]
            waiting += [link for link in links if link not in known]
            known.update(links)
            yield url, min(first.seconds, visitor.ask(url).seconds)
