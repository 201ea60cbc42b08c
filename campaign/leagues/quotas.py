"""How much one account may make. The site's admin can raise each figure."""

from campaign.accounts.models import User
from campaign.accounts.site import site_settings
from campaign.engine.errors import Refused
from campaign.leagues.models import Entrant, Member

RAISE = "The site's admin can raise that limit."


def require_room_for_campaign(user: User) -> None:
    """One that they have archived or left still counts, as it is still stored."""
    most = site_settings().most_campaigns
    if Member.objects.filter(user=user, role=Member.Role.ORGANISER).count() >= most:
        raise Refused(f"One account organises at most {most} campaigns on this site. {RAISE}")


def require_room_for_entrant(player: Member) -> None:
    if not player.user_id:
        return
    site = site_settings()
    statuses = list(Entrant.objects.filter(player__user=player.user_id).values_list("status", flat=True))
    if len(statuses) >= site.most_warbands:
        raise Refused(f"One account has at most {site.most_warbands} warbands and teams on this site. {RAISE}")
    if statuses.count(Entrant.Status.DRAFT) >= site.most_drafts:
        raise Refused(f"One account has at most {site.most_drafts} drafts. Muster or discard one first. {RAISE}")
