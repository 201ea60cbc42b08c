"""Under free challenge, one player proposes a game and a date to another."""

from datetime import date, timedelta

from django.utils import timezone
from django.utils.formats import date_format

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation
from campaign.leagues.models import Challenge, Entrant
from campaign.leagues.operations.guards import require_open, reread
from campaign.leagues.season.history import Season
from campaign.leagues.season.operations.pairings import Method

FURTHEST_AHEAD = timedelta(days=366)
MOST_OPEN = 10


def are_open(season: Season) -> bool:
    """A round that nobody has paired is as free as one that says so."""
    campaign = season.campaign
    return season.current.method in ("", Method.FREE) and not (campaign.closed or campaign.game.self_run)


def open_challenges(season: Season) -> list[Challenge]:
    """Soonest first. One lapses when its entrants meet, or when either leaves the field."""
    if not are_open(season):
        return []
    field, found = {entrant.pk: entrant for entrant in season.field}, []
    for each in Challenge.objects.of(season.campaign):
        if {each.challenger_id, each.challenged_id} <= field.keys():
            each.challenger, each.challenged = field[each.challenger_id], field[each.challenged_id]
            met = (match.battle for match in season.matches_of(each.challenger) if each.challenged in match.entrants)
            found += [] if any(battle and battle.started > each.made for battle in met) else [each]
    return sorted(found, key=lambda each: each.date)


def _log(operation: Operation, challenge: Challenge, sentence: str) -> None:
    about = [challenge.challenger.uuid, challenge.challenged.uuid]
    operation.ledger.log("challenge", f"{sentence}, for {date_format(challenge.date, 'l j F')}", about=about)


def challenge(operation: Operation, challenger: Entrant, challenged: Entrant, day: date) -> None:
    operation.require_control(challenger)
    require_open(operation.campaign)
    season = Season(operation.campaign)
    if not are_open(season):
        raise Refused("This round is not open to free challenges.")
    if challenger == challenged or not {challenger, challenged} <= set(season.field):
        raise Refused("A challenge is between two who have mustered and are still playing.")
    if not timedelta() <= day - timezone.localdate() <= FURTHEST_AHEAD:
        raise Refused("Pick a date from today to a year ahead.")
    own = [each for each in open_challenges(season) if challenger in (each.challenger, each.challenged)]
    if any(challenged in (each.challenger, each.challenged) for each in own):
        raise Refused(f"There is a challenge between {challenger} and {challenged} already. Call that off first.")
    if sum(each.challenger == challenger for each in own) >= MOST_OPEN:
        raise Refused(f"{challenger} have {MOST_OPEN} challenges open. Call one off first.")
    made = Challenge(
        campaign=operation.campaign, challenger=challenger, challenged=challenged, date=day, made=timezone.now()
    )
    operation.ledger.save(made)
    _log(operation, made, f"{challenger} challenge {challenged}")


def accept(operation: Operation, challenge: Challenge) -> None:
    reread(operation, challenge)
    operation.require_control(challenge.challenged)
    require_open(operation.campaign)
    if not challenge.accepted:
        challenge.accepted = True
        operation.ledger.save(challenge)
        _log(operation, challenge, f"{challenge.challenged} accept the challenge of {challenge.challenger}")


def call_off(operation: Operation, challenge: Challenge) -> None:
    """Either side may, whether or not it was accepted."""
    reread(operation, challenge)
    if not operation.member.controls(challenge.challenged):
        operation.require_control(challenge.challenger)
    operation.ledger.delete(challenge)
    _log(operation, challenge, f"Called off: {challenge}")
