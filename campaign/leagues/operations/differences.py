"""What an operation would change, found by doing it, comparing facts from before and after, and rolling it back."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.utils.text import Truncator

from campaign.engine.prose.expressions import listed
from campaign.leagues.acting import Operation, acting
from campaign.leagues.models import Campaign, Entrant, Member, Witness
from campaign.leagues.operations.battles import outcome
from campaign.leagues.reminders import reminders
from campaign.leagues.season.history import Match, Season
from campaign.leagues.season.scoring import Scoring
from campaign.leagues.season.standings import table_of, winners_of
from campaign.packs.models import PackVersion

WINNER, TABLE, LEAGUE = "The winner", "The standings", "The league"
LONGEST_TEXT = 240
STATUSES = {
    "draft": "a draft, which can be rebuilt freely and must muster before it fights",
    "active": "mustered",
    "retired": "retired",
}

Outlook = list[tuple[str, list[str]]]  # each party that is affected, and how


@dataclass(frozen=True)
class Fact:
    """Something that holds of a `party`. Its `key` is the same before and after, whatever is renamed.

    A new value is told as "`label` old → new `unit`". A fact that is `gone` or `new` is told in those words, if any.
    """

    party: str
    key: Hashable
    label: str = ""
    value: object = None
    unit: str = ""
    gone: str = ""
    new: str = ""


@contextmanager
def rehearsal(member: Member) -> Iterator[Operation]:
    """An operation that leaves no trace."""
    with transaction.atomic():
        with acting(member) as operation:
            yield operation
        transaction.set_rollback(True)


def differences(before: Iterable[Fact], after: Iterable[Fact]) -> Outlook:
    old, new = ({fact.key: fact for fact in facts} for facts in (before, after))
    said: dict[str, Counter[str]] = defaultdict(Counter)
    for key, fact in (old | new).items():
        first = old.get(key, fact)
        if key not in new or key not in old:
            words = fact.new if key in new else fact.gone
        else:
            words = "" if first.value == fact.value else _changed(first, fact)
        if words:
            said[first.party][words] += 1
    return [
        (party, [f"{words} (×{times})" if times > 1 else words for words, times in lines.items()])
        for party, lines in said.items()
    ]


def _changed(old: Fact, new: Fact) -> str:
    was, will_be = (Truncator(str(fact.value)).chars(LONGEST_TEXT) or "none" for fact in (old, new))
    return f"{old.label} {'earlier wording' if was == will_be else f'{was} → {will_be}'} {old.unit}".strip()


def in_lines(outlook: Outlook) -> list[str]:
    return [f"{party}: {line}" for party, lines in outlook for line in lines]


def league_facts(campaign: Campaign) -> list[Fact]:
    """All that every member can see of the league."""
    season = Season(campaign)
    return [*table_facts(season), *_confirmations(season), *_settings(season), *_entrants(season)]


def table_facts(season: Season) -> Iterator[Fact]:
    """What closing a season fixes: its winner, its table, and the results and awards behind them."""
    table, terms = table_of(season), season.campaign.rules.terms
    first = [standing.entrant for standing in winners_of(season, table)]
    scored = any(standing.scores or standing.awards for standing in table)
    yield Fact(WINNER, WINNER, "First place:", _Named(first if scored else []))
    for standing in table:
        name, id = standing.entrant.name, standing.entrant.uuid
        yield Fact(TABLE, (id, "listed"), gone=f"{name}: no longer in the table", new=f"{name}: back in the table")
        yield Fact(TABLE, (id, "points"), f"{name}:", standing.points, "points")
        yield Fact(TABLE, (id, "place"), f"{name}: place", standing.rank)
        yield Fact(TABLE, (id, "record"), f"{name}: won–drawn–lost", standing.record)
        yield Fact(TABLE, (id, "rating"), f"{name}: {terms.rating}", standing.rating)
    for match in season.matches:
        yield from _match(match, f"{terms.Round} {match.round}")
    names = {entrant.pk: entrant.name for entrant in season.entrants}
    for award in season.awards:
        what = f"“{award.reason}”, for {names[award.entrant_id]}:"
        yield Fact(LEAGUE, award.uuid, what, award.points, "points", f"{what} withdrawn", f"{what} given again")


class _Named(frozenset[Entrant]):
    """Compares as the entrants, and reads as their names."""

    def __str__(self) -> str:
        return listed(sorted(map(str, self))) if self else "nobody yet"


def _match(match: Match, round: str) -> Iterator[Fact]:
    if match.pairing:
        said = f"{round}, {match.arrangement}"
        key = (match.pairing.uuid, tuple(match.entrants), tuple(match.forfeited))
        yield Fact(LEAGUE, key, gone=f"{said}: no longer paired so", new=f"{said}: paired so again")
    if match.battle:
        result = outcome(match.sides)
        said, gone, new = f"{round}, {result}", "struck from the record", "back on the record"
        state = result if match.reported else "no result"
        yield Fact(LEAGUE, match.battle.uuid, f"{round}:", state, gone=f"{said}: {gone}", new=f"{said}: {new}")
        for side in match.disputes:
            whose = f"{round}, {side}:"
            yield Fact(LEAGUE, (side.uuid, side.dispute), gone=f"{whose} no dispute", new=f"{whose} dispute it again")


def _confirmations(season: Season) -> Iterator[Fact]:
    for match in season.matches:
        for side in match.sides if match.reported else ():
            label = f"{season.campaign.rules.terms.Round} {match.round}, {side.name}:"
            yield Fact(LEAGUE, side.uuid, label, "confirmed" if side.confirmed else "not confirmed")
    yield Fact(LEAGUE, Witness, "Entries with a witness:", Witness.objects.filter(campaign=season.campaign).count())


def _settings(season: Season) -> Iterator[Fact]:
    campaign = season.campaign
    pinned = PackVersion.stored.filter(digest__in={digest for stack in campaign.packs.values() for digest in stack})
    for digest, name in pinned.order_by("pk").values_list("digest", "name"):
        version = f"Rules, {name} ({digest[:8]}):"
        yield Fact(LEAGUE, digest, gone=f"{version} no longer in force", new=f"{version} in force again")
    values: dict[str, object] = {
        "Name": campaign.name,
        "Dice": campaign.get_dice_display(),
        "Time zone": campaign.time_zone,
        "Public page": "open" if campaign.public else "closed",
        "Chronicle": "public" if campaign.public_chronicle else "for members",
        "Archived": "yes" if campaign.archived else "no",
        "Witnesses": "required" if campaign.witnesses else "not required",
        "House rules": campaign.house_rules,
        "Scoring": campaign.rules.terms.fill(" ".join(Scoring.of(campaign).sentences)),
    }
    for round in season.rounds.values():
        plan = {name: getattr(round, name) or "" for name in ("setting", "scenario", "starts", "ends", "notes")}
        plan["awards"] = ", ".join(f"{id} {amount}" for id, amount in sorted(round.awards.items())) or "as usual"
        values |= {f"{campaign.rules.terms.Round} {round.number}, {name}": value for name, value in plan.items()}
    yield from (Fact(LEAGUE, label, f"{label}:", value) for label, value in values.items())


def _entrants(season: Season) -> Iterator[Fact]:
    for entrant in season.entrants:
        name, id = entrant.name, entrant.uuid
        yield Fact(name, id, "Name:", name, gone="Removed from the campaign", new="Back in the campaign")
        yield Fact(name, (id, "status"), "Status:", STATUSES[entrant.status])
        yield Fact(name, (id, "player"), "Player:", str(entrant.player))
        yield Fact(name, (id, "paired"), "Pairings:", "dropped out" if entrant.dropped_out else "taking part")
    for each in reminders(season.campaign, season.entrants):
        yield Fact(each.entrant.name, (each.entrant.uuid, each.url, each.text), new=f"Left to do: {each.text}")
