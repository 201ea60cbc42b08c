"""Finding the campaign that a command names."""

from django.core.management import CommandError

from campaign.leagues.models import Campaign

MOST_LISTED = 30


def campaign_named(slug: str) -> Campaign:
    campaigns = Campaign.objects.filter(chain__arrival=None)
    if campaign := campaigns.filter(slug=slug).first():
        return campaign
    known = ", ".join(campaigns.order_by("slug").values_list("slug", flat=True)[:MOST_LISTED]) or "none"
    raise CommandError(f"There is no campaign “{slug}”. Name it as in its address. There are: {known}.")
