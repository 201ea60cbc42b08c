"""What the season is waiting for: of the league as a whole, and of one player."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import permutations

from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format

from campaign.engine.prose.expressions import listed
from campaign.leagues.log import readable_by
from campaign.leagues.models import Entrant, Member
from campaign.leagues.operations.battles import outcome
from campaign.leagues.operations.witnessing import owed, witness_reminders
from campaign.leagues.reminders import Reminder, reminders
from campaign.leagues.season.bracket import Bracket
from campaign.leagues.season.history import Match, Season
from campaign.leagues.season.operations.awards import rounds_missed
from campaign.leagues.season.operations.challenges import open_challenges
from campaign.leagues.season.operations.pairings import Method
from campaign.ledger.models import CANCELLED_BY, Entry


@dataclass(frozen=True)
class Need:
    """A line of the overview. With no `url` it only informs; an `action` is for a member who can deal with it."""

    subject: str
    text: str
    url: str = ""
    action: str = ""
    since: datetime | None = None

    @property
    def waited(self) -> str:
        """In days, since a page that is left open is redrawn only when something happens."""
        if self.since is None:
            return ""
        days = (timezone.localdate() - timezone.localdate(self.since)).days
        return {0: "today", 1: "1 day"}.get(days, f"{days} days")


def needs(season: Season, member: Member) -> list[Need]:
    """The most pressing first."""
    slug, runs = season.campaign.slug, member.organises and member.may_play and not season.campaign.closed
    found = []
    for match in season.matches:
        if match.disputes and match.battle:
            url = reverse("settle" if runs else "battle", args=[slug, match.battle.uuid])
            text = f"They dispute “{outcome(match.sides)}”"
            found.append(Need(listed(match.disputes), text, url, "Review" if runs else ""))
    shown = reminders(season.campaign, season.entrants, reader=member)
    unfinished, others = _next_of_each(shown), []
    for each in unfinished:
        url = each.url if member.controls(each.entrant) else ""
        if url and each.entrant.player_id == member.pk:
            found.append(Need(each.entrant.name, each.text, url, each.action, each.since))
        else:
            others.append(Need(each.entrant.name, each.text, url, since=each.since))
    found += others if season.campaign.closed else [*_field(season, runs), *others, *_matches(season, member)]
    reminded = {reminder.entrant.pk for reminder in unfinished}
    for entrant in season.entrants:
        if entrant.status == Entrant.Status.DRAFT and entrant.pk not in reminded and not entrant.player.left:
            found.append(Need(entrant.name, "Not mustered yet", entrant.url_in(season.campaign)))
    if season.campaign.witnesses and (count := owed(season.campaign).count()):
        text = f"{count} {'entry needs' if count == 1 else 'entries need'} a witness"
        found.append(Need("Table dice", text, reverse("witness", args=[slug])))
    return found


def _next_of_each(found: Iterable[Reminder]) -> list[Reminder]:
    """One line an entrant: what it must do first, and how much is queued behind that."""
    queues = defaultdict(list)
    for reminder in found:
        queues[reminder.entrant.pk].append(reminder)
    return [
        replace(first, text=f"{first.text} (+{len(more)} more)") if more else first for first, *more in queues.values()
    ]


def _matches(season: Season, member: Member) -> Iterator[Need]:
    slug = season.campaign.slug
    for each in open_challenges(season):
        text = f"{'Agreed' if each.accepted else 'A challenge'}, for {date_format(each.date, 'D j M')}"
        to_answer = not each.accepted and each.challenged.player_id == member.pk and member.may_play
        yield Need(str(each), text, reverse("challenges", args=[slug]), "Answer" * to_answer)
    for match in season.matches:
        if match.unplayed:
            gone = [entrant for entrant in match.entrants if entrant.gone]
            text = _due(season, match) if match.playable else "One of them can no longer play"
            if gone:
                text = f"{listed(gone)} are out of the pairings, so this needs a result or a forfeit"
            yield Need(match.title, text, reverse("round", args=[slug, match.round]))
    for match in season.matches:
        if match.unconfirmed and match.battle and not match.disputes and _worth_checking(season, match):
            own = any(side.entrant and side.entrant.player_id == member.pk for side in match.unconfirmed)
            text, url = (
                f"Not confirmed by {listed(match.unconfirmed)}",
                reverse("battle", args=[slug, match.battle.uuid]),
            )
            yield Need(
                outcome(match.sides), text, url, "Check" if own and member.may_play else "", match.battle.reported
            )


def _worth_checking(season: Season, match: Match) -> bool:
    """A game that runs its own rounds has acted on a result once its round is over."""
    return match.round == season.campaign.round or not season.campaign.game.self_run


def _field(season: Season, runs: bool) -> Iterator[Need]:
    if season.campaign.game.self_run:
        return
    slug, round = season.campaign.slug, season.current
    if season.campaign.finals:
        yield from _play_offs(Bracket(season), slug, runs)
        return
    url, matches = reverse("round", args=[slug, round.number]), season.matches_in(round.number)
    if any(match.paired for match in matches) and round.method not in (Method.FREE, round.PLAY_OFF):
        if unpaired := season.unpaired(round.number):
            yield Need(listed(unpaired), "No pairing in this round", url, "Fit them in" if runs else "")
    elif (matches and not round.play_off) or round.method == Method.FREE:
        playing = {entrant.pk for match in matches for entrant in match.seated}
        if idle := [entrant for entrant in season.field if entrant.pk not in playing]:
            yield Need(listed(idle), "No game yet in this round", url)
    for entrant in season.field if runs else []:
        if missed := rounds_missed(season, entrant):
            text = f"Missed {missed} round{'s' if missed > 1 else ''}"
            yield Need(entrant.name, text, reverse("catch-up", args=[slug, entrant.uuid]), "Catch up")


def _play_offs(bracket: Bracket, slug: str, runs: bool) -> Iterator[Need]:
    if stage := bracket.due:
        yield Need(stage.name, "Ready to be paired", reverse("play-offs", args=[slug]), "Pair" if runs else "")
    elif champions := bracket.champions:
        yield Need(
            listed(champions), "They have won the final", reverse("finale", args=[slug]), "Close" if runs else ""
        )


def _due(season: Season, match: Match) -> str:
    ends = match.pairing.round.ends if match.pairing else None
    if match.round < season.campaign.round:
        return f"Not played, from round {match.round}"
    if ends:
        return f"Not played, {'was ' if ends < timezone.localdate() else ''}due by {date_format(ends, 'j M')}"
    return "Not played yet"


_OVERRIDES = f"""
    SELECT id, audience FROM ledger_entry AS entry
    WHERE chain_id = %(chain)s AND flagged AND ({CANCELLED_BY}) IS NULL AND number >= (
        SELECT COALESCE(MAX(number), 0) FROM ledger_entry WHERE chain_id = %(chain)s AND kind = 'round'
    )
"""


def overrides(member: Member) -> int:
    """How many flagged entries of this round still stand."""
    found = list(Entry.objects.raw(_OVERRIDES, {"chain": member.campaign_id}))
    secret = [entry.pk for entry in found if entry.audience]
    return len(found) - len(secret) + (readable_by(member).filter(pk__in=secret).count() if secret else 0)


def waiting_for(member: Member) -> list[Reminder]:
    """What this player must do, their game's own business first, and for an organiser the disputes."""
    campaign = member.campaign
    season = Season(campaign)
    entrants = [each for each in season.entrants if each.player_id == member.pk]
    found = _next_of_each(reminders(campaign, entrants, reader=member))
    found += witness_reminders(member)
    for match in [] if campaign.closed else season.matches:
        if match.begun:
            for side in match.unconfirmed if _worth_checking(season, match) else ():
                if match.battle and side.entrant and side.entrant.player_id == member.pk:
                    text, url = (
                        f"Reported: {outcome(match.sides)}",
                        reverse("battle", args=[campaign.slug, match.battle.uuid]),
                    )
                    found.append(Reminder(side.entrant, text, "Check the result", url, match.battle.reported))
            if member.organises and match.disputes and match.battle and (disputer := match.disputes[0].entrant):
                url = reverse("settle", args=[campaign.slug, match.battle.uuid])
                found.append(Reminder(disputer, "They dispute a result", "Review", url))
        elif match.unplayed and match.playable:
            for own in (entrant for entrant in match.entrants if entrant.player_id == member.pk):
                others = listed([entrant for entrant in match.entrants if entrant != own])
                text, url = (
                    f"Against {others}. {_due(season, match)}",
                    reverse("round", args=[campaign.slug, match.round]),
                )
                found.append(Reminder(own, text, "See the game", url))
    for challenge in open_challenges(season):
        url, day = reverse("challenges", args=[campaign.slug]), date_format(challenge.date, "D j M")
        for own, other in permutations([challenge.challenger, challenge.challenged]):
            if own.player_id == member.pk and challenge.accepted:
                found.append(Reminder(own, f"Against {other}, on {day}", "See the game", url))
            elif own.player_id == member.pk and own == challenge.challenged:
                found.append(Reminder(own, f"{other} challenge you, for {day}", "Answer", url, challenge.made))
    return found
