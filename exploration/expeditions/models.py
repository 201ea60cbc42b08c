from django.db import models

from campaign.leagues.models import Battle, InCampaign


class Expedition(InCampaign):
    """A battle once its table is laid out. What each marker turned out to be is in the sequences that explored it."""

    record_kind = "expedition"

    battle = models.OneToOneField(Battle, models.PROTECT, related_name="expedition")
    scenario = models.CharField(max_length=80, help_text="Its id in the rules.")
    markers = models.PositiveSmallIntegerField(help_text="How many there are for all teams together.")
    ended = models.BooleanField(default=False)
    by_guests = models.JSONField(default=dict, help_text="By marker, how a guest team left it.")
    characters = models.JSONField(default=list, help_text="Who is on the impulse chart.")
    turn = models.PositiveIntegerField(default=1)
    impulse = models.PositiveSmallIntegerField(default=1)
    acted = models.JSONField(default=list, help_text="The characters who have had this impulse.")

    def __str__(self) -> str:
        return f"table of {self.battle}"
