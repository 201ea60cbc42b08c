"""These can be deleted for good, so they are not in the ledger.

Each names what it is about by its UUID and not by a link, so that undoing a battle destroys nobody's photos.
"""

from uuid import uuid4

from django.db import models
from django.urls import reverse

from campaign.leagues.models import Campaign, Member

LONGEST_WRITE_UP, LONGEST_CAPTION = 10_000, 200


class WriteUp(models.Model):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+", db_index=False)
    side = models.UUIDField()
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "side"], name="one_write_up_a_side")]

    def __str__(self) -> str:
        return self.text[:60]


class Picture(models.Model):
    """In the database, so that every server has it and every backup holds it. Both copies are WebP."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+", db_index=False)
    uuid = models.UUIDField(default=uuid4)
    subject = models.UUIDField(help_text="A side of a battle, an entrant or a warrior.")
    portrait = models.BooleanField(help_text="Whether it is its subject's one picture, and not a photo of a battle.")
    owner = models.ForeignKey(Member, models.PROTECT, related_name="+")
    caption = models.CharField(max_length=LONGEST_CAPTION, blank=True)
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    small = models.BinaryField()
    large = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "uuid"], name="picture_uuid")]

    def __str__(self) -> str:
        return self.caption or "a picture"

    def url_in(self, campaign: Campaign) -> str:
        return reverse("picture", args=[campaign.slug, self.uuid])


def pictures_in(campaign: Campaign) -> models.QuerySet[Picture]:
    """Without their bytes."""
    return Picture.objects.filter(campaign=campaign).defer("small", "large").order_by("pk")
