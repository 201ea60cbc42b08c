from collections.abc import Iterator, Mapping
from typing import Any

from django.db.models import BooleanField, Case, F, Q, QuerySet, Value, When
from django.db.models.functions import Coalesce
from django.urls import reverse

from campaign.leagues.models import Campaign, Entrant, Member
from campaign.leagues.reminders import Reminder, finds_reminders
from exploration.battles import awaiting_post_battle
from exploration.models import Sequence

REPORTED, ON_THE_TABLE = "reported", "on the table"
HOLDS_UP = 0
# The text, the action, and the name of the URL.
TEXTS: dict[str, tuple[str, str, str]] = {
    Sequence.Kind.PRE_BATTLE: ("Rolls are due before the battle", "Make the rolls", "sequence"),
    Sequence.Kind.POST_BATTLE: ("The post-battle is unfinished", "Continue the post-battle", "sequence"),
    Sequence.Kind.DEALING: ("A deal is half done", "Finish the deal", "sequence"),
    "catch-up": ("A battle's record has changed", "Catch up", "sequence"),
    REPORTED: ("A post-battle is due", "Start the post-battle", "side"),
    ON_THE_TABLE: ("A battle is on the table", "Back to the battle", "side"),
}


def _unfinished(campaign: Any, only: int | None) -> QuerySet[Sequence, tuple[Any, ...]]:
    """In the order in which they must be done: what holds an opponent up, sequences under way, battles, errands."""
    sequences = Sequence.objects.filter(campaign=campaign, finished=None)
    sides = awaiting_post_battle(campaign).order_by()
    if only is not None:
        sequences, sides = sequences.filter(waiting_on=only), sides.filter(entrant=only)
    errand, anothers = Q(kind=Sequence.Kind.ERRAND), ~Q(waiting_on=F("warband__entrant"))
    apart = Case(When(errand | anothers, then=True), default=False)
    turn = Case(When(errand, then=3), When(anothers, then=HOLDS_UP), default=1)
    queued = sequences.annotate(turn=turn, apart=apart)
    battles = sides.annotate(
        turn=Value(2),
        kind=Case(When(battle__reported=None, then=Value(ON_THE_TABLE)), default=Value(REPORTED)),
        since=Coalesce("battle__reported", "battle__started"),
        apart=Value(False, BooleanField()),
    )
    first = queued.values_list("turn", "id", "waiting_on", "uuid", "kind", "started", "apart", "title")
    second = battles.values_list("turn", "id", "entrant", "uuid", "kind", "since", "apart", "name")
    return first.union(second, all=True).order_by("turn", "id")


@finds_reminders
def unfinished_business(campaign: Campaign, entrants: Mapping[int, Entrant]) -> Iterator[Reminder]:
    word, only = campaign.rules.word, next(iter(entrants)) if len(entrants) == 1 else None
    for turn, _, entrant, id, kind, since, apart, title in _unfinished(campaign.pk, only):
        if entrant in entrants:
            text, action, page = (title, "Decide", "sequence") if apart else TEXTS[kind]
            if turn == HOLDS_UP:
                text = f"An opponent waits for an answer: {title}"
            url = reverse(page, args=[campaign.slug, id])
            yield Reminder(entrants[entrant], text if apart else word(text), word(action), url, since)


def answers_owed(member: Member, shown: Sequence) -> list[Sequence]:
    """Other warbands' sequences that wait for this player, who sees no reminders while on the page of `shown`."""
    waiting = Sequence.objects.filter(campaign=member.campaign_id, finished=None, waiting_on__player=member)
    others = waiting.exclude(waiting_on=F("warband__entrant")).exclude(pk=shown.pk)
    return list(
        others.select_related("warband__entrant").only("uuid", "title", "warband__entrant__name").order_by("pk")
    )
