"""What the log's entries have to tell. Secret ones are never read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.urls import reverse

from campaign.leagues.models import Battle, Campaign, Round
from campaign.leagues.season.history import Season
from campaign.leagues.season.texts import standings_lines
from campaign.ledger.models import Entry
from campaign.ledger.undoing import changes_of
from campaign.news.models import Topic

RESULTS = ("result", "settlement")
OF_THE_SEASON = {"pairing": Topic.PAIRINGS, "challenge": Topic.PAIRINGS, "season": Topic.WINNER}


@dataclass(frozen=True)
class News:
    topic: str
    text: str
    path: str


def _told(entry: Entry) -> str:
    return "\n".join([entry.sentence, *(line.text for line in entry.lines if line.kind == "note")])


def news_in(campaign: Campaign, entry: Entry) -> Iterator[News]:
    if entry.audience is None:
        yield from _of_the_league(campaign, entry)
        notable = [each for each in campaign.game.happenings(campaign, [entry]) if each.notable]
        for entrant, own in groupby(notable, lambda each: each.entrant):
            path = reverse("entrant-chronicle", args=[campaign.slug, entrant])
            yield News(Topic.TALES, "\n".join([entry.sentence, *(each.text for each in own)]), path)


def _of_the_league(campaign: Campaign, entry: Entry) -> Iterator[News]:
    about, slug = entry.content["about"], campaign.slug
    if entry.kind in OF_THE_SEASON:
        round = Round.objects.filter(campaign=campaign, uuid__in=about).first()
        path = reverse("round", args=[slug, round.number if round else campaign.round])
        yield News(
            OF_THE_SEASON[entry.kind], _told(entry), reverse("finale", args=[slug]) if entry.kind == "season" else path
        )
    elif entry.kind in RESULTS:
        battle = Battle.objects.filter(campaign=campaign, uuid__in=about).first()
        yield News(
            Topic.RESULTS,
            _told(entry),
            reverse("battle", args=[slug, battle.uuid]) if battle else campaign.get_absolute_url(),
        )
    if (ended := _round_ended(entry)) and (lines := standings_lines(Season(campaign), ended)):
        heading = f"The standings after {campaign.rules.terms.round} {ended}"
        yield News(Topic.STANDINGS, "\n".join([heading, *lines]), reverse("round", args=[slug, ended]))


def _round_ended(entry: Entry) -> int:
    """Its number, if this entry begins the next."""
    for change in changes_of(entry):
        if change.kind == Campaign.record_kind and change.before and change.after and "round" in change.after:
            return int(change.before["round"]) if change.after["round"] > change.before["round"] else 0
    return 0


def correction(taken_back: Sequence[str]) -> str:
    return "\n".join(["Correction. This no longer stands:", *taken_back])
