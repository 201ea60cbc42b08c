"""None of this is game state, and none of it is in a campaign's download."""

from django.db import models
from django.utils import timezone

from campaign.leagues.models import Campaign, Member


class Topic(models.TextChoices):
    PAIRINGS = "pairings", "Pairings and challenges"
    RESULTS = "results", "Results"
    TALES = "tales", "Notable deaths and finds"
    STANDINGS = "standings", "Standings at a round's end"
    WINNER = "winner", "The season's winner"


class Webhook(models.Model):
    """A campaign's chat. Whoever has its `address` can post there, so that is never shown or logged."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    address = models.TextField()
    topics = models.JSONField(default=list)
    site = models.TextField(help_text="Where links lead, unless the server has a public address.")
    read_to = models.PositiveIntegerField(help_text="The last entry of the log that has been looked at for news.")
    not_before = models.DateTimeField(default=timezone.now, help_text="A worker claims it by moving this on.")
    failures = models.PositiveIntegerField(default=0, help_text="In a row.")
    failure = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"webhook of {self.campaign}"


class Post(models.Model):
    """A message in the outbox. It is kept once it is sent, so that an undo can be told."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts")
    entry = models.PositiveIntegerField(help_text="The number of the entry that it tells of, or 0.")
    text = models.TextField()
    path = models.TextField(help_text="Of the page that it links to.")
    sent = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["webhook"], condition=models.Q(sent=False), name="unsent_posts")]

    def __str__(self) -> str:
        return self.text.partition("\n")[0]


class Subscription(models.Model):
    """A member's wish to be e-mailed when something waits for them."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    not_before = models.DateTimeField(default=timezone.now, db_index=True)
    waiting = models.JSONField(default=dict, help_text="What waited at the last look, and whether it has been told.")

    def __str__(self) -> str:
        return f"subscription of {self.member}"
