from collections.abc import Iterator

from django.urls import reverse

from campaign.leagues.models import Campaign
from campaign.leagues.reminders import Reminder, finds_reminders
from exploration.battles import awaiting_post_battle
from exploration.models import Sequence

TEXTS = {
    Sequence.Kind.PRE_BATTLE: ("Rolls are due before the battle", "Make the rolls"),
    Sequence.Kind.POST_BATTLE: ("The post-battle is unfinished", "Continue the post-battle"),
    Sequence.Kind.DEALING: ("A deal is half done", "Finish the deal"),
}


@finds_reminders
def unfinished_business(campaign: Campaign) -> Iterator[Reminder]:
    """In the order in which they must be done: sequences under way, then battles, then errands."""
    waiting = (
        Sequence.objects.filter(campaign=campaign, finished=None).select_related("waiting_on", "warband").order_by("pk")
    )
    errands, word = [], campaign.rules.word
    for sequence in waiting.only("uuid", "kind", "title", "started", "waiting_on", "warband__entrant_id"):
        apart = sequence.kind == Sequence.Kind.ERRAND or sequence.waiting_on_id != sequence.warband.entrant_id
        text, action = (sequence.title, "Decide") if apart else map(word, TEXTS[Sequence.Kind(sequence.kind)])
        url = reverse("sequence", args=[campaign.slug, sequence.uuid])
        reminder = Reminder(sequence.waiting_on, text, action, url, sequence.started)
        if sequence.kind == Sequence.Kind.ERRAND:
            errands.append(reminder)
        else:
            yield reminder
    for side in awaiting_post_battle(campaign).select_related("entrant", "battle"):
        assert side.entrant
        url, battle = reverse("side", args=[campaign.slug, side.uuid]), side.battle
        if battle.reported:
            yield Reminder(
                side.entrant, word("A post-battle is due"), word("Start the post-battle"), url, battle.reported
            )
        else:
            yield Reminder(side.entrant, "A battle is on the table", "Back to the battle", url, battle.started)
    yield from errands
