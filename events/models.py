from django.db import models

from campaign.leagues.models import Campaign, Entrant, InCampaign, Member


class Board(InCampaign):
    """A campaign's map. Its hexes are in its patches."""

    record_kind = "board"

    columns = models.PositiveSmallIntegerField()
    rows = models.PositiveSmallIntegerField()
    starts = models.JSONField(default=list, help_text="The city and the fort of each starting place.")
    revealed = models.BooleanField(default=False, help_text="Whether the fog of war was lifted after the end.")

    class Meta(InCampaign.Meta):
        constraints = [*InCampaign.Meta.constraints, models.UniqueConstraint(fields=["campaign"], name="one_board")]

    def __str__(self) -> str:
        return f"map of {self.columns} by {self.rows}"


class Patch(InCampaign):
    """A square of the land, as `Land.patches` writes it."""

    record_kind = "patch"

    corner = models.CharField(max_length=8)
    terrain = models.TextField()
    roads = models.TextField()
    rivers = models.TextField()
    bridges = models.TextField(blank=True)
    sites = models.JSONField(default=dict)

    class Meta(InCampaign.Meta):
        verbose_name_plural = "patches"
        constraints = [
            *InCampaign.Meta.constraints,
            models.UniqueConstraint(fields=["campaign", "corner"], name="patch_corner"),
        ]

    def __str__(self) -> str:
        return f"patch at {self.corner}"


class Heraldry(InCampaign):
    """A realm's banner, which everyone knows."""

    record_kind = "heraldry"

    entrant = models.OneToOneField(Entrant, models.PROTECT, related_name="+")
    colour = models.SlugField(max_length=20)
    charge = models.SlugField(max_length=20)

    class Meta(InCampaign.Meta):
        verbose_name_plural = "heraldry"

    def __str__(self) -> str:
        return f"{self.colour} {self.charge}"


class Piece(InCampaign):
    """One part of the `World`, such as an army or a task. Pages show it only through `seen_by`.

    `units` has a column of its own so that a march does not log the whole army again.
    """

    record_kind = "piece"
    secret = True

    kind = models.CharField(max_length=20)
    state = models.JSONField()
    units = models.JSONField(null=True)

    def __str__(self) -> str:
        return self.kind


class Snapshot(models.Model):
    """The map's rows as of an entry, so that an old turn is found without reading all of the log since."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+", db_index=False)
    entry = models.PositiveIntegerField()
    rows = models.TextField(help_text="JSON, kept as text because the order of the pieces matters.")

    class Meta:
        indexes = [models.Index(fields=["campaign", "entry"], name="snapshots_in_order")]

    def __str__(self) -> str:
        return f"map as of entry {self.entry}"


class Overseer(InCampaign):
    """An organiser who has or had a realm, and has switched the all-seeing view on."""

    record_kind = "overseer"

    member = models.OneToOneField(Member, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return "all-seeing view"
