from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaign.engine.errors import PackError
from campaign.leagues.access import CampaignRequest, members_only
from campaign.leagues.operations.campaigns import setting_names
from campaign.packs.models import PackVersion
from campaign.rulebook.articles import row_anchor
from campaign.rulebook.book import LONGEST_SEARCH, Book, book_of

MOST_HITS = 60
DEEPEST_STACK = 20


@dataclass(frozen=True)
class Reading:
    """`asked` is what each link must carry to stay in these rules. Earlier rules have no `setting`."""

    book: Book
    setting: str
    asked: dict[str, str]

    @property
    def query(self) -> str:
        return urlencode(self.asked)


@members_only
@require_safe
def rules(request: CampaignRequest) -> HttpResponse:
    """The contents, a search (`q`), a section (`in`) or an article of it (`id`)."""
    reading, section, id = _open(request), request.GET.get("in"), request.GET.get("id")
    book = reading.book
    if section == "tables" and id and book.article(section, id):
        row = f"#{row_anchor(request.GET['row'])}" if request.GET.get("row") else ""
        return redirect(f"{reverse('rules-page', args=[request.campaign.slug, id])}?{reading.query}{row}")
    if section and id is not None:
        return _article(request, reading, section, id)
    if section:
        if section not in book.contents:
            raise Http404
        found, articles = book.contents[section]
        return _page(request, "section", reading, section=found, articles=articles)
    if query := request.GET.get("q", "").strip()[:LONGEST_SEARCH]:
        hits = book.search(query)
        hint = "" if hits else book.hint(query)
        return _page(request, "search", reading, q=query, hits=hits[:MOST_HITS], count=len(hits), hint=hint)
    settings = setting_names(request.campaign).items()
    return _page(request, "index", reading, settings=settings, hits=book.house_rules())


@members_only
@require_safe
def rules_table(request: CampaignRequest, id: str) -> HttpResponse:
    return _article(request, _open(request), "tables", id)


def _article(request: CampaignRequest, reading: Reading, section: str, id: str) -> HttpResponse:
    if not (article := reading.book.article(section, id)):
        raise Http404
    return _page(request, "article", reading, section=reading.book.contents[section][0], article=article)


def _page(request: CampaignRequest, name: str, reading: Reading, **more: Any) -> HttpResponse:
    here = f"{reverse('rules', args=[request.campaign.slug])}?{reading.query}"
    context = {"tab": "rules", "reading": reading, "pack": reading.book.pack, "here": here}
    return render(request, f"rulebook/{name}.html", context | more)


def _open(request: CampaignRequest) -> Reading:
    """The very `packs` that something was played with, or the `setting` asked for, or else this round's."""
    campaign = request.campaign
    setting = request.GET.get("setting") or campaign.setting
    if setting not in campaign.packs:
        raise Http404
    stack = request.GET["packs"].split(".") if request.GET.get("packs") else campaign.packs[setting]
    if len(stack) > DEEPEST_STACK or not all(digest.isalnum() for digest in stack):
        raise Http404
    readable = PackVersion.stored.filter(Q(owner=None) | Q(owner=campaign.chain.uuid) | Q(guest=True), digest__in=stack)
    owners = dict(readable.values_list("digest", "owner"))
    if owners.keys() != set(stack):
        raise Http404
    try:
        book = book_of(tuple(stack), tuple(digest for digest in stack if owners[digest]))
    except PackError:
        raise Http404 from None
    setting = next((id for id, pinned in campaign.packs.items() if pinned == stack), "")
    return Reading(book, setting, {"setting": setting} if setting else {"packs": ".".join(stack)})
