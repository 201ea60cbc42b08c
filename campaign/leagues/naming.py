"""Finding the campaign that a command names."""

from django.core.management import CommandError

from campaign.leagues.models import Campaign

MOST_LISTED = 30


def campaign_named(slug: str) -> Campaign:
    if campaign := Campaign.objects.filter(slug=slug).first():
        return campaign
    known = ", ".join(Campaign.objects.order_by("slug").values_list("slug", flat=True)[:MOST_LISTED]) or "none"
    raise CommandError(f"There is no campaign “{slug}”. Name it as in its address. There are: {known}.")
