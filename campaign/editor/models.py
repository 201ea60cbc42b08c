from django.db import models

from campaign.leagues.models import Campaign, InCampaign, Member


class Draft(models.Model):
    """Edits that are not published yet: the site's to one pack, or a campaign's house rules.

    `text` is a layer in YAML, which holds only what differs from the packs beneath it.
    """

    slug = models.SlugField(max_length=80, unique=True, help_text="The id that it is published under.")
    amends = models.SlugField(max_length=80)
    campaign = models.OneToOneField(Campaign, models.CASCADE, null=True, related_name="draft")
    text = models.TextField()
    revision = models.PositiveIntegerField(default=0)
    saved = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"draft of {self.slug}"


class Pin(InCampaign):
    """An organiser's word on whether upgrades may move the campaign to newer shipped packs. With none, they may."""

    record_kind = "pin"

    pinned = models.BooleanField(default=False)

    class Meta(InCampaign.Meta):
        constraints = [*InCampaign.Meta.constraints, models.UniqueConstraint(fields=["campaign"], name="one_pin_each")]

    def __str__(self) -> str:
        return "pin on the rules"


class Notice(models.Model):
    """What an upgrade did to a campaign's rules, until this organiser has looked."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    entry = models.PositiveIntegerField(help_text="The number of the entry that says so.")
    held = models.BooleanField(default=False, help_text="Whether the campaign had to stay as it was.")

    def __str__(self) -> str:
        return f"notice of entry {self.entry}"
