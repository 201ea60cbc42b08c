"""Table dice that are waiting for a witness, as one member's reminders.

They are not registered with the games' reminders, which a warband must deal with itself before it goes on.
"""

from collections import defaultdict

from django.urls import reverse

from campaign.leagues.models import Entrant, Member
from campaign.leagues.reminders import Reminder
from campaign.leagues.trust.witnessing import Throw, owed, throws, who_can_witness


def witness_reminders(member: Member) -> list[Reminder]:
    """One for each entrant whose dice the member can witness, and for each of their own that is held up."""
    campaign = member.campaign
    waiting: dict[Entrant, list[Throw]] = defaultdict(list)
    for throw in throws(campaign, owed(campaign)):
        if throw.entrant and (member in throw.witnesses or throw.entrant.player_id == member.pk):
            waiting[throw.entrant].append(throw)
    found = []
    for entrant, own in waiting.items():
        text, action = "Their table dice need a witness", "Witness them"
        if entrant.player_id == member.pk:
            text, action = f"Their table dice hold up their next battle. {who_can_witness(own)}", "See the dice"
        found.append(Reminder(entrant, text, action, reverse("witness", args=[campaign.slug]), own[0].entry.at))
    return found
