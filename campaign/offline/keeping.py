"""Which pages a player's phone keeps for when it has no signal. Each game names its own."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from itertools import islice
from typing import Any

from django.contrib.staticfiles.storage import staticfiles_storage
from django.urls import reverse

from campaign.accounts.models import User
from campaign.leagues.models import Entrant
from campaign.ledger.hashing import digest

MOST_ENTRANTS = 10


@dataclass(frozen=True)
class KeptPage:
    """With no signal, it also stands in for the addresses in `also`.

    It is fetched again after any entry in the campaign, unless `changes_with` says what it rests on. One that is not
    `listed` gets no button on the other stored pages.
    """

    name: str
    url: str
    also: list[str] = field(default_factory=list)
    changes_with: str = ""
    listed: bool = True


def own_page(name: str, entrant: Entrant) -> KeptPage:
    return KeptPage(name, entrant.url_in(entrant.campaign), [reverse("my-entrant", args=[entrant.campaign.slug])])


@cache
def release() -> str:
    """Changes with the product, and with any style or script."""
    return digest(version("wyrdledger") + getattr(staticfiles_storage, "manifest_hash", ""))[:16]


def kept_for(user: User) -> Iterator[dict[str, Any]]:
    """The user's own entrants in the field, newest first. While a `mark` stays the same, so does that page."""
    own = Entrant.objects.filter(player__user=user, player__left=False)
    playing = own.filter(status=Entrant.Status.ACTIVE, campaign__archived=False)
    newest = playing.select_related("campaign__chain").order_by("-pk")
    kept = ((entrant, pages) for entrant in newest if (pages := entrant.campaign.game.offline_pages(entrant)))
    for entrant, pages in islice(kept, MOST_ENTRANTS):
        for page in {page.url: page for page in pages}.values():
            mark = digest(f"{release()} {page.changes_with or entrant.campaign.chain.head} {user.username}")[:16]
            about = {"entrant": entrant.name, "campaign": entrant.campaign.name, "mark": mark}
            yield {"name": page.name, "url": page.url, "also": page.also, "listed": page.listed} | about
