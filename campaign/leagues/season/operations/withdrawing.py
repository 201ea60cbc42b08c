"""Operations that take an entrant out of its games: a forfeit, dropping out, and its player's going."""

from collections.abc import Collection, Sequence

from django.db.models import Q

from campaign.engine.errors import Refused
from campaign.engine.story import Line, note
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign, Entrant, Pairing
from campaign.leagues.operations.guards import a_reason, require_open, reread
from campaign.leagues.season.history import Season, arrangement
from campaign.ledger.writing import Writer


def forfeit(operation: Operation, pairing: Pairing, giving_up: Collection[Entrant], reason: str = "") -> None:
    """Set who forfeits a paired game. A player gives up their own, and only an organiser withdraws a forfeit."""
    require_open(operation.campaign)
    reread(operation, pairing)
    season = Season(operation.campaign)
    match = next(match for match in season.matches if match.pairing == pairing)
    if len(match.seated) < 2 or not set(giving_up) <= set(match.seated):
        raise Refused("That pairing has changed since you opened the page.")
    if match.begun:
        raise Refused("This game has begun. Report its result, or call it off first.")
    if set(giving_up) == set(match.forfeited):
        raise Refused("Tick whoever forfeits." if not giving_up else "That forfeit is recorded already.")
    for entrant in set(giving_up) - set(match.forfeited):
        operation.require_control(entrant)
    for entrant in set(match.forfeited) - set(giving_up):
        operation.require_organiser()
        if entrant not in season.field:
            raise Refused(f"{entrant} are out of the pairings, so their forfeit stands.")
    playing = [each for each in match.seated if each not in giving_up]
    gone = [each for each in match.seated if each in giving_up]
    pairing.entrants, pairing.forfeited = _ids(playing), _ids(gone)
    operation.ledger.save(pairing)
    sentence = f"Round {match.round}: {'' if gone else 'the forfeit is withdrawn from '}{arrangement(playing, gone)}"
    lines = [note(a_reason(reason))] if reason else []
    operation.ledger.log("pairing", sentence, about=_ids(match.seated), lines=lines)


def drop_out(operation: Operation, entrant: Entrant) -> None:
    """Leave the pairings, keeping results and roster."""
    reread(operation, entrant)
    operation.require_control(entrant)
    require_open(operation.campaign)
    if not entrant.dropped_out:
        entrant.dropped_out = True
        operation.ledger.save(entrant)
        lines, about = _unpair(operation.ledger, operation.campaign, [entrant])
        operation.ledger.log("pairing", f"{entrant} drop out of the pairings", about=about, lines=lines)


def come_back(operation: Operation, entrant: Entrant) -> None:
    reread(operation, entrant)
    operation.require_control(entrant)
    require_open(operation.campaign)
    if entrant.dropped_out:
        entrant.dropped_out = False
        operation.ledger.save(entrant)
        operation.ledger.log("pairing", f"{entrant} return to the pairings", about=[entrant.uuid])


def withdraw(ledger: Writer, entrants: Sequence[Entrant]) -> None:
    """Take those who have gone out of the pairings. A closed or archived season keeps its table until it goes on."""
    campaign = Campaign.objects.get(pk=ledger.chain.pk)
    for entrant in [] if campaign.closed or campaign.archived else entrants:
        lines, about = _unpair(ledger, campaign, [entrant, *entrants])
        if lines:
            ledger.log("pairing", f"{entrant} leave the pairings", about=about, lines=lines)


def withdraw_the_absent(ledger: Writer) -> None:
    """When play resumes: those who left or retired in the meantime."""
    gone = Q(player__left=True) | Q(status=Entrant.Status.RETIRED)
    withdraw(ledger, list(Entrant.objects.filter(gone, campaign_id=ledger.chain.pk).order_by("pk")))


def _unpair(ledger: Writer, campaign: Campaign, going: Sequence[Entrant]) -> tuple[list[Line], list[str]]:
    """The first of `going` gives up its unplayed games and this round's bye. An opponent left alone has a bye."""
    entrant, lines, about = going[0], [], _ids(going[:1])
    for match in Season(campaign, only=entrant).matches:
        if match.pairing and (match.unplayed or (match.bye and match.round == campaign.round)):
            others = [each for each in match.entrants if each not in going]
            match.pairing.entrants = _ids(others)
            if others or match.forfeited:
                ledger.save(match.pairing)
                said = arrangement(others, match.forfeited)
            else:
                ledger.delete(match.pairing)
                said = f"{entrant} give up their bye" if match.bye else f"{match.title} will not be played"
            lines.append(note(f"Round {match.round}: {said}"))
            about += _ids(match.entrants)
    return lines, about


def _ids(entrants: Sequence[Entrant]) -> list[str]:
    return [str(each.uuid) for each in entrants]
