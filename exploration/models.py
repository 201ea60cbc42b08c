"""The working papers of sequences and battle reports. What they lead to is in the ledger; they are not."""

from typing import Any
from uuid import uuid4

from django.db import models
from django.urls import reverse

from campaign.leagues.models import Battle, Campaign, Entrant, Side
from rosters.models import Warband


class Sequence(models.Model):
    """Runs that one warband plays through in order. `agenda` lists those still to come."""

    class Kind(models.TextChoices):
        PRE_BATTLE = "pre-battle", "Before the battle"
        POST_BATTLE = "post-battle", "Post-battle"
        CATCH_UP = "catch-up", "Catching up"
        DEALING = "dealing", "Between battles"
        ERRAND = "errand", "Unfinished business"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+", db_index=False)
    uuid = models.UUIDField(default=uuid4)
    warband = models.ForeignKey(Warband, models.PROTECT, related_name="sequences")
    kind = models.CharField(max_length=12, choices=Kind)
    side = models.ForeignKey(Side, models.SET_NULL, null=True, related_name="sequences")
    parent = models.ForeignKey("Run", models.CASCADE, null=True, related_name="errands")
    packs = models.JSONField(help_text="It finishes on the rules that it began with.")
    battle = models.JSONField(default=dict, help_text="What its rules know as `battle`.")
    agenda = models.JSONField(default=list)
    position = models.PositiveIntegerField(default=0, help_text="How many runs have ended.")
    title = models.CharField(max_length=300, blank=True, help_text="Of the run under way.")
    waiting_on = models.ForeignKey(Entrant, models.PROTECT, related_name="+")
    app_rolls = models.BooleanField(default=False, help_text="Whether the last reply had the app roll on.")
    pencilled = models.JSONField(default=dict, help_text="Table dice of this run to show again, by question.")
    started = models.DateTimeField()
    finished = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "uuid"], name="sequence_uuid")]
        indexes = [models.Index(fields=["campaign"], condition=models.Q(finished=None), name="unfinished_sequences")]

    def __str__(self) -> str:
        return self.get_kind_display()

    def get_absolute_url(self) -> str:
        return reverse("sequence", args=[self.campaign.slug, self.uuid])

    @property
    def heading(self) -> str:
        """Its kind, in the game's terms."""
        own = {self.Kind.PRE_BATTLE.value: "Before the $battle", self.Kind.POST_BATTLE.value: "$Post_battle"}
        own[self.Kind.DEALING] = "Between $battles"
        return self.campaign.rules.terms.fill(own.get(self.kind, str(self)))


class Run(models.Model):
    """One injury, encounter or sale. Until it is `done` it has changed nothing, and is replayed from `answers`."""

    sequence = models.ForeignKey(Sequence, models.CASCADE, related_name="runs", db_index=False)
    position = models.PositiveIntegerField()
    stage = models.CharField(max_length=80)
    agenda = models.JSONField(help_text="The sequence's agenda when it began, to wind back to.")
    answers = models.JSONField(default=list, help_text="Each with the number of the entry that logged it.")
    entries = models.JSONField(default=list, help_text="The numbers of the entries that it wrote.")
    last_entry = models.PositiveIntegerField(default=0)
    done = models.BooleanField(default=False)
    cancelled = models.BooleanField(default=False)
    title = models.TextField(blank=True)
    story = models.JSONField(default=list)
    changes = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sequence", "position"], name="run_position")]
        indexes = [models.Index(fields=["sequence", "last_entry"], name="runs_by_last_entry")]  # for an undo

    def __str__(self) -> str:
        return self.title


class Kills(models.Model):
    """An index of how many enemies each warrior downed, in a battle whose post-battle has begun."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+", db_index=False)
    sequence = models.ForeignKey(Sequence, models.CASCADE, related_name="+")
    warrior = models.UUIDField()
    count = models.PositiveIntegerField()

    class Meta:
        verbose_name_plural = "kills"
        indexes = [models.Index(fields=["campaign", "warrior", "count"], name="kills_by_warrior")]

    def __str__(self) -> str:
        return f"{self.count} downed"


def kills_in(sequence: Sequence, battle: dict[str, Any] | None = None) -> list[Kills]:
    """Not stored yet. `battle` stands in for what the sequence knows."""
    downed = {id: fared.get("kills") for id, fared in (battle or sequence.battle).get("warriors", {}).items()}
    return [
        Kills(campaign_id=sequence.campaign_id, sequence=sequence, warrior=id, count=count)
        for id, count in downed.items()
        if count
    ]


class Tally(models.Model):
    """The record of a battle. Each side's part is logged when its post-battle begins, and so is any later change."""

    battle = models.OneToOneField(Battle, models.CASCADE, related_name="tally")
    marks = models.JSONField(default=dict, help_text="By the name of the form's field.")
    line_ups = models.JSONField(default=dict, help_text="Who fought for each side, once the battle is reported.")

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return f"tally of {self.battle}"
