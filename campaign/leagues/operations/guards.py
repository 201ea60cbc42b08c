"""What the season's operations ask before they change anything."""

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign, InCampaign

LONGEST_REASON = 200


def require_open(campaign: Campaign) -> None:
    if campaign.closed:
        raise Refused("The season is closed. An organiser can reopen it.")


def require_running(operation: Operation) -> None:
    """An organiser, in a season that is still open."""
    operation.require_organiser()
    require_open(operation.campaign)


def reread(operation: Operation, row: InCampaign) -> None:
    """Bring a row up to date under the lock. One of another campaign, or one deleted meanwhile, is refused."""
    if not type(row)._default_manager.filter(campaign=operation.campaign, pk=row.pk).exists():
        raise Refused(f"That {row.record_kind} is not in this campaign, or is no longer.")
    row.refresh_from_db()


def a_reason(text: str, longest: int = LONGEST_REASON) -> str:
    reason = " ".join(text.split())
    if not 1 <= len(reason) <= longest:
        raise Refused(f"Give a reason, in at most {longest} characters.")
    return reason
