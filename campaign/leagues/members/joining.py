"""Taking up an invite."""

from django.db import transaction

from campaign.accounts.models import User
from campaign.engine.errors import Refused
from campaign.leagues.members.operations import pass_on, vacate
from campaign.leagues.models import Invite, Member
from campaign.leagues.operations.campaigns import join_campaign
from campaign.leagues.operations.invites import close_seat_invites, usable_invites
from campaign.ledger.models import Chain
from campaign.ledger.writing import writing


@transaction.atomic
def accept_invite(invite: Invite, user: User) -> Member:
    # Locked first, so that a link revoked or used a moment ago lets nobody in.
    Chain.objects.select_for_update().get(pk=invite.campaign_id)
    found = usable_invites().filter(pk=invite.pk).first()
    if found is None:
        raise Refused("This invite has been withdrawn.")
    return _take_over(found.seat, user) if found.seat else join_campaign(found.campaign, user, found.role)


def _take_over(kept: Member, user: User) -> Member:
    """Nobody has two seats, so someone who has or had one gets the kept seat's warbands instead."""
    own = Member.objects.filter(campaign_id=kept.campaign_id, user=user).first()
    member = own or kept
    with writing(kept.campaign_id, member.uuid) as ledger:
        # A seat that came from an archive can have any role. The higher of the two stands.
        held = {kept.role} if member.left else {kept.role, member.role}
        member.role = next(role for role in Member.Role if role in held)
        member.user, member.name, member.left = user, "", False
        ledger.save(member)
        ledger.log("join", "A player takes over the seat that was kept for them", about=[member.uuid, kept.uuid])
        close_seat_invites(kept)
        if own:
            for entrant in kept.entrants.order_by("pk"):
                pass_on(ledger, entrant, own)
            kept.merged_into = own.uuid
            vacate(ledger, kept, "The kept seat is no longer needed")
    return member
