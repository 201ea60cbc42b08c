"""Deleting an account. Its seats stay, because the ledger points at them."""

from django.db import transaction
from django.db.models import QuerySet

from campaign.accounts.models import User
from campaign.accounts.resetting import forget_attempts
from campaign.accounts.site import is_last_admin
from campaign.engine.errors import Refused
from campaign.leagues.acting import acting
from campaign.leagues.members.operations import leave
from campaign.leagues.models import Member


def seats_of(user: User) -> QuerySet[Member]:
    # In one order for everyone, so that two deletions at once cannot each hold a lock that the other wants.
    return user.memberships.filter(left=False).select_related("campaign").order_by("campaign_id")


def needs_another_admin(user: User) -> bool:
    return is_last_admin(user) and User.objects.exclude(pk=user.pk).exists()


@transaction.atomic
def delete_account(user: User) -> None:
    """All or nothing: if one campaign cannot spare them, they have left none."""
    if needs_another_admin(user):
        raise Refused("You are the site's only admin. Make someone else an admin first.")
    for member in seats_of(user):
        with acting(member, housekeeping=True) as operation:
            leave(operation)
    forget_attempts(user)
    User.objects.filter(pk=user.pk).delete()
