"""Operations on who sits in a campaign, and in what role. Entries name seats, never people."""

from django.db.models import QuerySet

from campaign.accounts.models import User
from campaign.engine.errors import Refused
from campaign.engine.story import note
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign, Entrant, Member
from campaign.leagues.operations.invites import close_seat_invites, renew_open_invites
from campaign.leagues.season.operations.withdrawing import withdraw
from campaign.ledger.writing import Writer, writing

LONGEST_NAME = 60
MOST_KEPT_SEATS = 100
A_ROLE = {"organiser": "an organiser", "player": "a player", "spectator": "a spectator"}


def present(campaign: Campaign) -> QuerySet[Member]:
    """The members who can sign in."""
    return Member.objects.filter(campaign=campaign, left=False, user__isnull=False).select_related("user")


def only_organiser(member: Member) -> bool:
    others = present(member.campaign).filter(role=Member.Role.ORGANISER).exclude(pk=member.pk)
    return member.organises and not member.kept and not others.exists()


def needs_successor(member: Member) -> bool:
    """Whether this member's going would leave people in a running campaign with nobody to run it."""
    running = not member.campaign.archived
    return running and only_organiser(member) and present(member.campaign).exclude(pk=member.pk).exists()


def current(operation: Operation, member: Member) -> Member:
    """The seat as it stands under the lock."""
    found = Member.objects.filter(campaign=operation.campaign, pk=member.pk, left=False).first()
    if found is None:
        raise Refused("That person is not in this campaign.")
    return found


def change_role(operation: Operation, member: Member, role: str) -> None:
    operation.require_organiser()
    member = current(operation, member)
    if role not in Member.Role.values:
        raise Refused("Choose organiser, player or spectator.")
    if role == member.role:
        return
    if member.kept and role != Member.Role.PLAYER:
        raise Refused(f"{member} has no account, so can only be a player.")
    if only_organiser(member):
        raise Refused("A campaign needs an organiser. Make someone else one first.")
    if role == Member.Role.SPECTATOR and (entrant := member.entrants.exclude(status=Entrant.Status.RETIRED).first()):
        has_none = operation.campaign.rules.terms.fill("A spectator has no $warband.")
        raise Refused(f"{has_none} Hand {entrant} to someone else first.")
    sentence = f"{A_ROLE[member.role].capitalize()} becomes {A_ROLE[role]}"
    member.role = role
    operation.ledger.save(member)
    operation.ledger.log("people", sentence, about=[member.uuid])


def remove_member(operation: Operation, member: Member, *, renew_invites: bool = False) -> None:
    """With `renew_invites`, the links that they may still hold stop working."""
    operation.require_organiser()
    member = current(operation, member)
    if member == operation.member:
        raise Refused("To go yourself, leave the campaign.")
    vacate(operation.ledger, member, f"{A_ROLE[member.role].capitalize()} is removed from the campaign")
    if renew_invites:
        renew_open_invites(operation)


def leave(operation: Operation, successor: Member | None = None) -> None:
    """Give up the seat. The last one out archives the campaign, which would otherwise have nobody to run it."""
    member, campaign = operation.member, operation.campaign
    if successor is not None:
        change_role(operation, successor, Member.Role.ORGANISER)
    if needs_successor(member):
        raise Refused(f"You are the only organiser of {campaign}. Name a successor, or archive it, first.")
    vacate(operation.ledger, member, f"{A_ROLE[member.role].capitalize()} leaves the campaign")
    if not campaign.archived and not present(campaign).exists():
        campaign.archived = True
        operation.ledger.save(campaign)
        operation.ledger.log("settings", "The campaign is archived", lines=[note("Its last member has left.")])


def vacate(ledger: Writer, member: Member, sentence: str) -> None:
    """The seat stays, with its warbands, for the log to point at and for its holder to come back to."""
    member.left, member.name = True, ""
    ledger.save(member)
    close_seat_invites(member)
    entrants = list(member.entrants.order_by("pk"))
    lines = [note(f"{entrant} stay in the campaign, in the organisers' care.") for entrant in entrants]
    ledger.log("people", sentence, about=[member.uuid, *(entrant.uuid for entrant in entrants)], lines=lines)
    withdraw(ledger, entrants)


def keep_seat(operation: Operation, name: str) -> Member:
    """A seat for someone with no account. The organisers act for it."""
    operation.require_organiser()
    name = " ".join(name.split())
    if not 1 <= len(name) <= LONGEST_NAME or not name.isprintable():
        raise Refused(f"A name has from 1 to {LONGEST_NAME} printable characters.")
    members = list(Member.objects.filter(campaign=operation.campaign, left=False).select_related("user"))
    if name.casefold() in {str(member).casefold() for member in members}:
        raise Refused(f"Someone in this campaign is called {name} already. Add an initial.")
    if sum(member.kept for member in members) >= MOST_KEPT_SEATS:
        raise Refused(f"A campaign has at most {MOST_KEPT_SEATS} players without an account.")
    member = Member(campaign=operation.campaign, name=name, role=Member.Role.PLAYER)
    operation.ledger.save(member)
    operation.ledger.log("people", "A seat is kept for a player with no account", about=[member.uuid])
    return member


def hand_over(operation: Operation, entrant: Entrant, member: Member) -> None:
    operation.require_organiser()
    member = current(operation, member)
    found = Entrant.objects.filter(campaign=operation.campaign, pk=entrant.pk).first()
    if found is None:
        raise Refused(operation.campaign.rules.terms.fill("That $warband is not in this campaign."))
    if member.spectates:
        raise Refused(f"{member} is a spectator. Make them a player first.")
    if found.player_id != member.pk:
        pass_on(operation.ledger, found, member)


def pass_on(ledger: Writer, entrant: Entrant, member: Member) -> None:
    about = [entrant.uuid, entrant.player.uuid, member.uuid]
    entrant.player = member
    ledger.save(entrant)
    # Where sides have secrets, an organiser who takes one over can read them.
    peeks = member.organises and member.campaign.game.self_run is not None
    ledger.log("people", f"{entrant} pass to another player", about=about, flagged=peeks)


def appoint_organiser(campaign: Campaign, user: User) -> Member:
    """The site admin's one way into a campaign. It is flagged in the log, so that the members see it."""
    with writing(campaign.pk, None) as ledger:
        member = Member.objects.filter(campaign=campaign, user=user).first() or Member(campaign=campaign, user=user)
        if member.organises:
            return member
        known = member.pk is not None and not member.left
        member.role, member.left = Member.Role.ORGANISER, False
        ledger.save(member)
        lines = [note("They were a member already." if known else "They were not a member, and can now read it all.")]
        ledger.log("people", "The site admin appoints an organiser", about=[member.uuid], lines=lines, flagged=True)
    return member
