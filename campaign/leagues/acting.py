"""An operation: a member changes a campaign, with its ledger locked."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.core.exceptions import PermissionDenied

from campaign.engine.errors import Refused
from campaign.engine.expressions.effort import Budget
from campaign.leagues.models import Campaign, Entrant, Member
from campaign.ledger.writing import Writer, writing

ARCHIVED = "This campaign is archived, so nothing in it can change until an organiser restores it."
SPECTATING = "A spectator can read everything and change nothing. To play, ask an organiser to make you a player."


@dataclass(frozen=True)
class Operation:
    member: Member
    campaign: Campaign
    ledger: Writer
    budget: Budget = field(default_factory=Budget)

    def require_organiser(self) -> None:
        if not self.member.organises:
            raise PermissionDenied("Only an organiser can do that.")

    def require_control(self, entrant: Entrant) -> None:
        if entrant.campaign_id != self.campaign.pk or not self.member.controls(entrant):
            raise PermissionDenied(f"Only its player or an organiser can act for {entrant.name}.")


@contextmanager
def acting(member: Member, key: str = "", *, housekeeping: bool = False) -> Iterator[Operation]:
    """`housekeeping` is a change to who belongs or who may look, which spectators and archives allow too."""
    with writing(member.campaign_id, member.uuid, key) as ledger:
        # Read again under the lock: a role or a setting may have changed since the request began.
        # After a restore, its row id may even be another seat's.
        current = Member.objects.select_related("campaign").filter(pk=member.pk, uuid=member.uuid).first()
        if current is None or current.left:
            raise PermissionDenied("You are no longer in this campaign.")
        if current.spectates and not housekeeping:
            raise PermissionDenied(SPECTATING)
        if current.campaign.archived and not housekeeping:
            raise Refused(ARCHIVED)
        yield Operation(current, current.campaign, ledger)
