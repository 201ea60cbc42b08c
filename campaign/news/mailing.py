"""E-mailing a player who has asked for it, once for each thing that waits for them."""

import logging
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from campaign.accounts.resetting import send, sends_mail, site_address
from campaign.engine.errors import Refused
from campaign.leagues.reminders import PrivateReminder, Reminder
from campaign.leagues.season.needs import waiting_for
from campaign.news.models import Subscription

# A thing is told only if it waits at two looks in a row, so nobody is e-mailed in the middle of doing it.
BETWEEN_LOOKS = timedelta(minutes=30)

logger = logging.getLogger(__name__)


def mail_reminders() -> None:
    """A chore."""
    if not sends_mail():
        return
    playing = Subscription.objects.filter(
        member__left=False, member__campaign__archived=False, member__user__is_active=True
    )
    due = playing.filter(not_before__lte=timezone.now()).exclude(member__user__email="")
    for each in list(due.select_related("member__campaign", "member__user")):
        claim = Subscription.objects.filter(pk=each.pk, not_before=each.not_before)
        if claim.update(not_before=timezone.now() + BETWEEN_LOOKS):
            with timezone.override(each.member.campaign.time_zone):
                _look(each)


def _look(subscription: Subscription) -> None:
    member, before = subscription.member, subscription.waiting
    now = {f"{each.entrant.uuid} {each.url} {each.since or each.action}": each for each in waiting_for(member)}
    waiting = {key: before.get(key, False) for key in now}
    if due := [each for key, each in now.items() if before.get(key) is False]:
        assert member.user
        page = site_address() + reverse("news", args=[member.campaign.slug])
        text = "\n\n".join([*map(_told, due), f"To stop these e-mails, open {page}\n"])
        try:
            send(member.user, f"Something waits for you in {' '.join(member.campaign.name.split())}", text)
        except Refused as refusal:
            logger.warning("A reminder was not e-mailed, and will be tried again. %s", refusal)
        else:
            waiting = {key: key in before for key in now}
    Subscription.objects.filter(pk=subscription.pk).update(waiting=waiting)


def _told(reminder: Reminder) -> str:
    what = "Something needs you" if isinstance(reminder, PrivateReminder) else reminder.text.rstrip(".")
    return f"{reminder.entrant}: {what}.\n{site_address()}{reminder.url}"
