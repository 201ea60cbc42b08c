"""The measures: a page's time, the pages served in a second, and the weight of a first visit."""

import re
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from statistics import median, median_low, quantiles
from time import perf_counter

from django.core.management.base import BaseCommand

from campaign.devtools.bench.serving import Reply, Visitor
from campaign.hosting.progress import Progress

progress = Progress(BaseCommand().stderr)
IN_A_TURN = 10
LINKED = re.compile(r'<(?:link|script|img)\b[^>]*?\b(?:href|src)="(/[^"]*)"')


@dataclass
class Timing:
    replies: list[Reply] = field(default_factory=list)
    queries: list[int] = field(default_factory=list)

    @property
    def p10(self) -> float:
        """On a shared machine, this is near what the page takes when nothing else slows it."""
        return quantiles([reply.seconds for reply in self.replies], n=10)[0] * 1000

    @property
    def p50(self) -> float:
        return median(reply.seconds for reply in self.replies) * 1000

    @property
    def p95(self) -> float:
        return quantiles([reply.seconds for reply in self.replies], n=20)[-1] * 1000


def time_pages(visitor: Visitor, urls: Mapping[str, str], times: int) -> dict[str, Timing]:
    """The pages take turns, a few requests at a time, so that a slow spell of the machine falls on all alike."""
    timings = {name: Timing() for name in urls}
    for turn in range(1 + times // IN_A_TURN):
        for name, url in urls.items():
            replies = [visitor.ask(url) for _ in range(IN_A_TURN)]
            if turn:  # the first warms the server up
                timings[name].replies += replies
    for name, url in urls.items():
        visitor.queries(url)  # this process may not have read the rules yet
        timings[name].queries.append(visitor.queries(url))
    return timings


def table(timings: Mapping[str, Timing], before: Mapping[str, Timing] | None = None) -> Iterator[str]:
    headings = f"{'':30}{'p10 ms':>8}{'p50 ms':>8}{'p95 ms':>8}{'queries':>9}{'kB':>7}"
    yield f"{headings}  p50 grew by" if before else headings
    for name, timing in timings.items():
        size = median(reply.size for reply in timing.replies) / 1000
        grown = f"{timing.p50 / before[name].p50:12.2f}x" if before else ""
        times = "".join(f"{each:8.1f}" for each in (timing.p10, timing.p50, timing.p95))
        yield f"{name:30}{times}{median_low(timing.queries):9}{size:7.1f}{grown}"


def pages_a_second(visits: Sequence[tuple[Visitor, str]], seconds: float) -> float:
    """Each visitor asks again as soon as it has its answer."""
    started = perf_counter()

    def keep_asking(visit: tuple[Visitor, str]) -> int:
        visitor, url = visit
        count = 0
        while perf_counter() - started < seconds:
            visitor.ask(url)
            count += 1
        return count

    with ThreadPoolExecutor(len(visits)) as pool:
        return sum(pool.map(keep_asking, visits)) / (perf_counter() - started)


def first_visit(visitor: Visitor, url: str, encodings: str) -> tuple[int, int]:
    """The requests and bytes, headers included, for a page and every style, script, icon and manifest that it names."""
    page = visitor.ask(url, encodings=encodings)
    replies = [page, *(visitor.ask(each, encodings=encodings) for each in set(LINKED.findall(page.text)))]
    return len(replies), sum(reply.head + reply.size for reply in replies)
