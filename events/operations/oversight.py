"""Who sees through the fog of war, and who may act for a realm."""

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, Q, QuerySet

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation
from campaign.leagues.models import Entrant, Member
from campaign.ledger.models import Mention
from events.models import Board, Overseer

BLIND = "That needs the all-seeing view. Switch it on at the turn desk; everyone will see in the log that you did."


def realms_played(member: Member) -> QuerySet[Entrant]:
    """Those handed over count too, since they can be handed back."""
    about_them = Mention.objects.filter(subject=member.uuid, entry__kind="people").values("entry")
    handed = Mention.objects.filter(entry__in=about_them).values("subject")
    return Entrant.objects.filter(Q(player_id=member.pk) | Q(uuid__in=handed), campaign_id=member.campaign_id)


def sees_all(member: Member) -> bool:
    """An organiser who has had a realm is a rival, and so sees everything only by saying so in the log."""
    opened = Q(revealed=True)
    if member.organises:
        opened |= Q(~Exists(realms_played(member))) | Q(Exists(Overseer.objects.filter(member_id=member.pk)))
    return Board.objects.filter(opened, campaign_id=member.campaign_id).exists()


def commands(member: Member, realm: Entrant) -> bool:
    """`Member.controls`, but for an organiser who has chosen not to see."""
    return member.controls(realm) and (realm.player_id == member.pk or sees_all(member))


def require_command(operation: Operation, realm: Entrant) -> None:
    operation.require_control(realm)
    if not commands(operation.member, realm):
        raise PermissionDenied(BLIND)


def require_umpire(operation: Operation) -> None:
    operation.require_organiser()
    if not sees_all(operation.member):
        raise PermissionDenied(BLIND)


def set_oversight(operation: Operation, on: bool) -> None:
    operation.require_organiser()
    member, ledger = operation.member, operation.ledger
    realm = member.entrants.order_by("pk").first() or realms_played(member).order_by("pk").first()
    if realm is None:
        raise Refused("An organiser with no realm always sees everything.")
    row = Overseer.objects.filter(member=member).first()
    if on and not row:
        ledger.save(Overseer(campaign=operation.campaign, member=member))
    elif row and not on:
        ledger.delete(row)
    else:
        return
    plays = "plays" if realm.player_id == member.pk else "played"
    sentence = f"The organiser who {plays} {realm} switches the all-seeing view {'on' if on else 'off'}"
    ledger.log("oversight", sentence, about=[realm.uuid], flagged=on)


def lift_fog(operation: Operation) -> None:
    operation.require_organiser()
    board = Board.objects.filter(campaign=operation.campaign).first()
    if board is None or not operation.campaign.closed:
        raise Refused("The fog of war can be lifted only once the campaign has ended.")
    if not board.revealed:
        board.revealed = True
        operation.ledger.save(board)
        operation.ledger.log("oversight", "The fog of war is lifted: every turn and every secret is open to all")
