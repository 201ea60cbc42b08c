"""Rosters as stored. `state.py` explains the fields; only `store.py` writes them."""

from django.db import models

from campaign.leagues.models import Entrant, InCampaign


class Warband(InCampaign):
    """It shares its entrant's UUID."""

    record_kind = "warband"

    entrant = models.OneToOneField(Entrant, models.PROTECT, related_name="warband")
    type = models.CharField(max_length=80)
    tags = models.JSONField(default=list)
    purse = models.JSONField(default=dict)
    marks = models.JSONField(default=dict)
    notes = models.TextField(blank=True)
    custom = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.entrant.name

    def get_absolute_url(self) -> str:
        return self.entrant.url_in(self.campaign)


class Part(InCampaign):
    warband = models.ForeignKey(Warband, models.PROTECT, related_name="+")
    name = models.CharField(max_length=200)

    class Meta(InCampaign.Meta):
        abstract = True

    def __str__(self) -> str:
        return self.name


class Warrior(Part):
    record_kind = "warrior"

    type = models.CharField(max_length=80, blank=True)
    title = models.CharField(max_length=120)
    role = models.CharField(max_length=10)
    place = models.PositiveIntegerField()
    count = models.PositiveSmallIntegerField()
    lost = models.PositiveSmallIntegerField()
    fate = models.TextField(blank=True)
    leader = models.BooleanField()
    experience = models.IntegerField()
    advances = models.SmallIntegerField()
    paid = models.IntegerField()
    profile = models.JSONField()
    increases = models.JSONField()
    skill_lists = models.JSONField()
    skills = models.JSONField()
    spells = models.JSONField()
    marks = models.JSONField()
    custom = models.JSONField()
    flagged = models.BooleanField()
    notes = models.TextField(blank=True)
    tier = models.CharField(max_length=80, blank=True)
    allied = models.BooleanField(default=False)
    points = models.IntegerField(default=0)


class Item(Part):
    record_kind = "item"

    type = models.CharField(max_length=80, blank=True)
    holder = models.UUIDField(null=True)
    paid = models.IntegerField()
    value = models.IntegerField(null=True)
    spell = models.CharField(max_length=80, blank=True)
    custom = models.JSONField()
    flagged = models.BooleanField()
    issued = models.BooleanField(default=False)


class Effect(Part):
    record_kind = "effect"

    text = models.TextField()
    kind = models.CharField(max_length=10)
    holder = models.UUIDField(null=True)
    tag = models.CharField(max_length=200, blank=True)
    starts = models.CharField(max_length=80, blank=True)
    until = models.CharField(max_length=80, blank=True)
    times = models.IntegerField()
    item = models.UUIDField(null=True)
    definition = models.JSONField()
