from django.db import models

from campaign.leagues.models import Campaign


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
