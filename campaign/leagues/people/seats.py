"""Operations on who sits in a campaign, and in what role. Entries name seats, never people."""

from django.db.models import QuerySet

from campaign.accounts.models import User
from campaign.engine.errors import Refused
from campaign.engine.story import note
from campaign.leagues.acting import Operation
from campaign.leagues.invites import close_seat_invites, renew_open_invites
from campaign.leagues.models import Campaign, Entrant, Member
from campaign.leagues.season.withdrawing import withdraw
from campaign.ledger.writing import Writer, writing

LONGEST_NAME = 60
MOST_KEPT_SEATS = 100
A_ROLE = {"organiser": "an organiser", "player": "a player", "spectator": "a spectator"}


def present(campaign: Campaign) -> QuerySet[Member]:
    """The members who can sign in."""
    return Member.objects.filter(campaign=campaign, left=False, user__isnull=False).select_related("user")


def only_organiser(seat: Member) -> bool:
    others = present(seat.campaign).filter(role=Member.Role.ORGANISER).exclude(pk=seat.pk)
    return seat.organises and not seat.kept and not others.exists()


def needs_successor(seat: Member) -> bool:
    """Whether this member's going would leave people in a running campaign with nobody to run it."""
    running = not seat.campaign.archived
    return running and only_organiser(seat) and present(seat.campaign).exclude(pk=seat.pk).exists()


def current(operation: Operation, seat: Member) -> Member:
    """The seat as it stands under the lock."""
    found = Member.objects.filter(campaign=operation.campaign, pk=seat.pk, left=False).first()
    if found is None:
        raise Refused("That person is not in this campaign.")
    return found


def change_role(operation: Operation, seat: Member, role: str) -> None:
    operation.require_organiser()
    seat = current(operation, seat)
    if role not in Member.Role.values:
        raise Refused("Choose organiser, player or spectator.")
    if role == seat.role:
        return
    if seat.kept and role != Member.Role.PLAYER:
        raise Refused(f"{seat} has no account, so can only be a player.")
    if only_organiser(seat):
        raise Refused("A campaign needs an organiser. Make someone else one first.")
    if role == Member.Role.SPECTATOR and (entrant := seat.entrants.exclude(status=Entrant.Status.RETIRED).first()):
        has_none = operation.campaign.rules.terms.fill("A spectator has no $warband.")
        raise Refused(f"{has_none} Hand {entrant} to someone else first.")
    sentence = f"{A_ROLE[seat.role].capitalize()} becomes {A_ROLE[role]}"
    seat.role = role
    operation.ledger.save(seat)
    operation.ledger.log("people", sentence, about=[seat.uuid])


def remove_member(operation: Operation, seat: Member, *, renew_invites: bool = False) -> None:
    """With `renew_invites`, the links that they may still hold stop working."""
    operation.require_organiser()
    seat = current(operation, seat)
    if seat == operation.member:
        raise Refused("To go yourself, leave the campaign.")
    vacate(operation.ledger, seat, f"{A_ROLE[seat.role].capitalize()} is removed from the campaign")
    if renew_invites:
        renew_open_invites(operation)


def leave(operation: Operation, successor: Member | None = None) -> None:
    """Give up the seat. The last one out archives the campaign, which would otherwise have nobody to run it."""
    seat, campaign = operation.member, operation.campaign
    if successor is not None:
        change_role(operation, successor, Member.Role.ORGANISER)
    if needs_successor(seat):
        raise Refused(f"You are the only organiser of {campaign}. Name a successor, or archive it, first.")
    vacate(operation.ledger, seat, f"{A_ROLE[seat.role].capitalize()} leaves the campaign")
    if not campaign.archived and not present(campaign).exists():
        campaign.archived = True
        operation.ledger.save(campaign)
        operation.ledger.log("settings", "The campaign is archived", lines=[note("Its last member has left.")])


def vacate(ledger: Writer, seat: Member, sentence: str) -> None:
    """The seat stays, with its warbands, for the log to point at and for its holder to come back to."""
    seat.left, seat.name = True, ""
    ledger.save(seat)
    close_seat_invites(seat)
    entrants = list(seat.entrants.order_by("pk"))
    lines = [note(f"{entrant} stay in the campaign, in the organisers' care.") for entrant in entrants]
    ledger.log("people", sentence, about=[seat.uuid, *(entrant.uuid for entrant in entrants)], lines=lines)
    withdraw(ledger, entrants)


def keep_seat(operation: Operation, name: str) -> Member:
    """A seat for someone with no account. The organisers act for it."""
    operation.require_organiser()
    name = " ".join(name.split())
    if not 1 <= len(name) <= LONGEST_NAME or not name.isprintable():
        raise Refused(f"A name has from 1 to {LONGEST_NAME} printable characters.")
    seats = list(Member.objects.filter(campaign=operation.campaign, left=False).select_related("user"))
    if name.casefold() in {str(seat).casefold() for seat in seats}:
        raise Refused(f"Someone in this campaign is called {name} already. Add an initial.")
    if sum(seat.kept for seat in seats) >= MOST_KEPT_SEATS:
        raise Refused(f"A campaign has at most {MOST_KEPT_SEATS} players without an account.")
    seat = Member(campaign=operation.campaign, name=name, role=Member.Role.PLAYER)
    operation.ledger.save(seat)
    operation.ledger.log("people", "A seat is kept for a player with no account", about=[seat.uuid])
    return seat


def hand_over(operation: Operation, entrant: Entrant, seat: Member) -> None:
    operation.require_organiser()
    seat = current(operation, seat)
    found = Entrant.objects.filter(campaign=operation.campaign, pk=entrant.pk).first()
    if found is None:
        raise Refused(operation.campaign.rules.terms.fill("That $warband is not in this campaign."))
    if seat.spectates:
        raise Refused(f"{seat} is a spectator. Make them a player first.")
    if found.player_id != seat.pk:
        pass_on(operation.ledger, found, seat)


def pass_on(ledger: Writer, entrant: Entrant, seat: Member) -> None:
    about = [entrant.uuid, entrant.player.uuid, seat.uuid]
    entrant.player = seat
    ledger.save(entrant)
    # Where sides have secrets, an organiser who takes one over can read them.
    peeks = seat.organises and seat.campaign.game.self_run is not None
    ledger.log("people", f"{entrant} pass to another player", about=about, flagged=peeks)


def appoint_organiser(campaign: Campaign, user: User) -> Member:
    """The site admin's one way into a campaign. It is flagged in the log, so that the members see it."""
    with writing(campaign.pk, None) as ledger:
        seat = Member.objects.filter(campaign=campaign, user=user).first() or Member(campaign=campaign, user=user)
        if seat.organises:
            return seat
        known = seat.pk is not None and not seat.left
        seat.role, seat.left = Member.Role.ORGANISER, False
        ledger.save(seat)
        lines = [note("They were a member already." if known else "They were not a member, and can now read it all.")]
        ledger.log("people", "The site admin appoints an organiser", about=[seat.uuid], lines=lines, flagged=True)
    return seat
