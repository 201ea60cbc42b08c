"""Which pages a player's phone keeps for when it has no signal. Each kind of entrant names its own."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from functools import cache
from importlib.metadata import version
from typing import Any

from django.contrib.staticfiles.storage import staticfiles_storage
from django.urls import reverse

from campaign.accounts.models import User
from campaign.leagues.models import Entrant
from campaign.ledger.hashing import digest

MOST_ENTRANTS = 10


@dataclass(frozen=True)
class KeptPage:
    """With no signal, it also stands in for the addresses in `also`."""

    name: str
    url: str
    also: list[str] = field(default_factory=list)


# By `Entrant.kind`. A kind that is not here has nothing kept, so a secret page is never stored by default.
KEPT: dict[str, Callable[[Entrant], list[KeptPage]]] = {}


def roster_alone(entrant: Entrant) -> list[KeptPage]:
    campaign = entrant.campaign
    return [KeptPage("Roster", entrant.url_in(campaign), [reverse("my-entrant", args=[campaign.slug])])]


@cache
def release() -> str:
    """Changes with the product, and with any style or script."""
    return digest(version("wyrdledger") + getattr(staticfiles_storage, "manifest_hash", ""))[:16]


def kept_for(user: User) -> Iterator[dict[str, Any]]:
    """The user's own entrants in the field, newest first. While a `mark` stays the same, so do that one's pages."""
    own = Entrant.objects.filter(player__user=user, player__left=False, kind__in=KEPT)
    playing = own.filter(status=Entrant.Status.ACTIVE, campaign__archived=False)
    for entrant in playing.select_related("campaign__chain").order_by("-pk")[:MOST_ENTRANTS]:
        mark = digest(f"{release()} {entrant.campaign.chain.head} {user.username}")[:16]
        about = {"entrant": entrant.name, "campaign": entrant.campaign.name, "mark": mark}
        yield from (asdict(page) | about for page in KEPT[entrant.kind](entrant))
