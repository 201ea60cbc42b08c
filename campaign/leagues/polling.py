"""Pages that refresh themselves. Each sends the mark of what it has `seen`, and mostly hears that nothing is new."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse

from campaign.ledger.hashing import digest
from campaign.ledger.models import Chain


def mark_of(chains: Iterable[Chain]) -> str:
    """Every change lengthens a chain. Read them before the page's rows, so that a change in between is not missed."""
    return digest(" ".join(chain.head for chain in chains))[:16]


def is_poll(request: HttpRequest) -> bool:
    return "seen" in request.GET and "HX-Request" in request.headers


def nothing_new(request: HttpRequest, mark: str) -> HttpResponse | None:
    if is_poll(request) and request.GET["seen"] == mark:
        return HttpResponse(status=204, headers={"HX-Reswap": "none"})
    return None
