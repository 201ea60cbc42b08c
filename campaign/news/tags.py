from django import template

from campaign.leagues.models import Campaign
from campaign.news.models import Webhook

register = template.Library()


@register.simple_tag
def chat_failure(campaign: Campaign) -> str:
    """Why the news is not getting through. In SQL, as the campaign page is one of the busiest."""
    found = Webhook.objects.raw("SELECT id, failure FROM news_webhook WHERE campaign_id = %s", [campaign.pk])
    return next((webhook.failure for webhook in found), "")
