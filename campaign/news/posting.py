"""The outbox. It is filled from the log after each commit, so no operation waits for a chat and none can be missed."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from campaign.accounts.resetting import site_address
from campaign.ledger.models import Entry
from campaign.news import services
from campaign.news.models import Post, Webhook
from campaign.news.writing import correction, news_in

# In seconds. One post in two keeps inside both services' limits, and a claim outlasts any try.
BETWEEN_POSTS, CLAIM, FIRST_RETRY, LONGEST_RETRY = 2, 120, 4, 3600
ENTRIES_AT_ONCE = 200
ROOM_FOR_A_LINK = 400


def post_news() -> None:
    """A chore: for each chat whose turn has come, look for news and send its oldest post."""
    unsent = Exists(Post.objects.filter(webhook=OuterRef("pk"), sent=False))
    due = Webhook.objects.filter(Q(read_to__lt=F("campaign__chain__length")) | unsent, not_before__lte=timezone.now())
    for webhook in list(due.select_related("campaign__chain")):
        until = timezone.now() + timedelta(seconds=CLAIM)
        if Webhook.objects.filter(pk=webhook.pk, not_before=webhook.not_before).update(not_before=until):
            with timezone.override(webhook.campaign.time_zone):
                _gather(webhook)
            _send_oldest(webhook)


def posts_of(webhook: Webhook, entry: int, text: str, path: str) -> list[Post]:
    pieces = services.in_pieces(webhook.address, text, services.LONGEST - ROOM_FOR_A_LINK)
    return [Post(webhook=webhook, entry=entry, text=piece, path=path) for piece in pieces]


def _gather(webhook: Webhook) -> None:
    campaign, posts = webhook.campaign, list[Post]()
    unread = Entry.objects.filter(chain_id=campaign.pk, number__gt=webhook.read_to).order_by("number")
    if not (entries := list(unread[:ENTRIES_AT_ONCE])):
        return
    for entry in entries:
        if cancelled := entry.content["cancels"] if entry.audience is None else []:
            told = [*webhook.posts.filter(entry__in=cancelled).order_by("pk"), *posts]
            if headlines := {post.entry: post for post in reversed(told) if post.entry in cancelled}:
                text = correction([post.text for post in reversed(headlines.values())])
                posts += posts_of(webhook, 0, text, reverse("entry", args=[campaign.slug, entry.number]))
        for news in news_in(campaign, entry):
            posts += posts_of(webhook, entry.number, news.text, news.path) if news.topic in webhook.topics else []
    with transaction.atomic():
        if Webhook.objects.filter(pk=webhook.pk, read_to=webhook.read_to).update(read_to=entries[-1].number):
            Post.objects.bulk_create(posts)


def _send_oldest(webhook: Webhook) -> None:
    wait, failure = 0.0, ""
    if post := webhook.posts.filter(sent=False).order_by("pk").first():
        outcome = services.send(webhook.address, post.text, (site_address() or webhook.site) + post.path)
        retry = 0 if outcome.sent or outcome.pause else min(LONGEST_RETRY, FIRST_RETRY * 2 ** min(webhook.failures, 20))
        wait, failure = max(BETWEEN_POSTS, outcome.pause, retry), outcome.failure
        Post.objects.filter(pk=post.pk).update(sent=outcome.sent)
    # The address may have been replaced meanwhile, and the new one has not failed.
    Webhook.objects.filter(pk=webhook.pk, address=webhook.address).update(
        not_before=timezone.now() + timedelta(seconds=wait),
        failure=failure,
        failures=webhook.failures + 1 if failure else 0,
    )
