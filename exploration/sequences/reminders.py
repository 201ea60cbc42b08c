from collections.abc import Mapping
from typing import Any

from django.db.models import F
from django.urls import reverse

from campaign.leagues.models import Campaign, Entrant, Member
from campaign.leagues.reminders import Reminder
from exploration.models import Sequence

REPORTED, ON_THE_TABLE = "reported", "on the table"
# The text, and the action.
TEXTS: dict[str, tuple[str, str]] = {
    Sequence.Kind.PRE_BATTLE: ("Rolls are due before the $battle", "Make the rolls"),
    Sequence.Kind.POST_BATTLE: ("The $post_battle is unfinished", "Continue the $post_battle"),
    Sequence.Kind.DEALING: ("A deal is half done", "Finish the deal"),
    Sequence.Kind.CATCH_UP: ("$A_battle's record has changed", "Catch up"),
    REPORTED: ("$A_post_battle is due", "Start the $post_battle"),
    ON_THE_TABLE: ("$A_battle is on the table", "Back to the $battle"),
}


# In SQL, as the two busiest pages ask for it, and the ORM takes a fifth of their time to build it.
# A row with no `kind` is no sequence, but a side whose post-battle has not begun.
_UNFINISHED = """
    SELECT sequence.id AS id, sequence.uuid, sequence.kind, sequence.title, sequence.started, sequence.waiting_on_id,
        warband.entrant_id AS owner, FALSE AS reported
    FROM exploration_sequence AS sequence JOIN rosters_warband AS warband ON warband.id = sequence.warband_id
    WHERE sequence.campaign_id = %(campaign)s AND sequence.finished IS NULL
    UNION ALL
    SELECT side.id, side.uuid, '', '', COALESCE(battle.reported, battle.started), side.entrant_id,
        side.entrant_id, battle.reported IS NOT NULL
    FROM leagues_entrant AS entrant
    JOIN leagues_side AS side ON side.entrant_id = entrant.id
    JOIN leagues_battle AS battle ON battle.id = side.battle_id
    WHERE entrant.campaign_id = %(campaign)s AND entrant.id BETWEEN %(first)s AND %(last)s
        AND entrant.kind = 'warband' AND entrant.status = 'active'
        AND NOT EXISTS (SELECT 1 FROM exploration_sequence WHERE side_id = side.id AND kind = 'post-battle')
    ORDER BY id
"""


def unfinished_business(campaign: Campaign, entrants: Mapping[int, Entrant]) -> list[Reminder]:
    """In the order in which it must be done: what holds an opponent up, sequences under way, battles, errands."""
    terms, found = campaign.rules.terms, list[tuple[int, Reminder]]()
    row: Any  # a sequence, with the other columns too
    for row in Sequence.objects.raw(
        _UNFINISHED, {"campaign": campaign.pk, "first": min(entrants), "last": max(entrants)}
    ):
        if row.kind == Sequence.Kind.ERRAND:
            turn, text, action = 3, row.title, "Decide"
        elif row.waiting_on_id != row.owner:
            turn, text, action = 0, f"An opponent waits for an answer: {row.title}", "Decide"
        else:
            turn = 1 if row.kind else 2
            text, action = map(terms.fill, TEXTS[row.kind or (REPORTED if row.reported else ON_THE_TABLE)])
        if entrant := entrants.get(row.waiting_on_id):
            url = reverse("sequence" if row.kind else "side", args=[campaign.slug, row.uuid])
            found.append((turn, Reminder(entrant, text, action, url, row.started)))
    return [reminder for _, reminder in sorted(found, key=lambda each: each[0])]


def answers_owed(member: Member, shown: Sequence) -> list[Sequence]:
    """Other warbands' sequences that wait for this player, who sees no reminders while on the page of `shown`."""
    waiting = Sequence.objects.filter(campaign=member.campaign_id, finished=None, waiting_on__player=member)
    others = waiting.exclude(waiting_on=F("warband__entrant")).exclude(pk=shown.pk)
    return list(
        others.select_related("warband__entrant").only("uuid", "title", "warband__entrant__name").order_by("pk")
    )
