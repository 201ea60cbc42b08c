"""The kinds of entry, named and grouped for the log's filter."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Any

from django.db import connection

from campaign.leagues.log import readable_by
from campaign.leagues.models import Campaign, Member
from campaign.ledger.models import SEALED
from campaign.packs.store import rules_for

NAMED = {
    "Battles": {
        "battle": "$Battles opened or called off",
        "scenario-roll": "Rolls for a scenario",
        "rout-test": "Rout tests",
        "result": "Results",
        "district": "Districts picked",
        "footholds": "Footholds",
        "crossing": "Districts crossed",
        "confirm": "Confirmations",
        "dispute": "Disputes",
        "settlement": "Results put right",
        "lay-out": "Tables laid out",
        "impulse-chart": "Impulse charts",
        "guest-marker": "Guests' markers",
    },
    "Rosters": {
        "founding": "$Warbands founded",
        "muster": "Musters",
        "hire": "Hiring",
        "enlist": "Troops enlisted",
        "upgrade": "Troops upgraded",
        "replace": "Troops replaced",
        "dismissal": "Dismissals",
        "purchase": "Purchases",
        "buy": "Rare items and rolled prices",
        "sell-item": "Items sold",
        "sale": "Gear sold",
        "barter": "Trades between $warbands",
        "refund": "Refunds",
        "move": "Equipment moved",
        "naming": "Names and notes",
        "retirement": "Retirements",
    },
    "The map": {
        "new-land": "Maps made",
        "land": "The map painted",
        "realm": "Realms founded",
        "turn": "Turns",
        "dispatch": "Secret orders and reports",
        "news": "News",
        "oversight": "The all-seeing view",
    },
    "The season": {
        "round": "$Rounds begun",
        "plan": "$Rounds changed",
        "pairing": "Pairings",
        "challenge": "Challenges",
        "award": "Points awarded",
        "grant": "Catch-up grants",
        "season": "Closing and reopening",
    },
    "The campaign": {
        "campaign": "The campaign's start",
        "settings": "Settings",
        "scoring": "Scoring",
        "house-rules": "House rules",
        "rules": "Rules updates",
        "join": "Joining",
        "arrival": "Imported from an archive",
        "people": "Roles and seats",
    },
    "Checks and corrections": {
        "witness": "Dice witnessed",
        "undo": "Undoing",
        "correction": "Corrections",
        "skip": "Skipped steps",
        "retry": "Steps tried again",
    },
}
OTHER = "Other"
CALLS = ("run", "next", "errand")
# DISTINCT would read every entry. This leaps along the index from each kind to the next.
_PUBLIC_KINDS = """
    WITH RECURSIVE found(kind) AS (
        SELECT CAST('' AS text)
        UNION ALL
        SELECT (
            SELECT CAST(entry.kind AS text) FROM ledger_entry AS entry
            WHERE entry.chain_id = %s AND entry.kind > found.kind AND entry.audience IS NULL
            ORDER BY entry.kind LIMIT 1
        ) FROM found WHERE found.kind IS NOT NULL
    )
    SELECT kind FROM found WHERE kind <> ''
"""


def seen_by(member: Member) -> set[str]:
    """The kinds of the entries that a member can read."""
    with connection.cursor() as cursor:
        cursor.execute(_PUBLIC_KINDS, [member.campaign_id])
        public = {kind for (kind,) in cursor.fetchall()}
    secrets = readable_by(member).filter(audience__gte=SEALED)
    return public.union(secrets.values_list("kind", flat=True).distinct())


def grouped(campaign: Campaign, kinds: Collection[str]) -> dict[str, dict[str, str]]:
    """The name of each of these kinds, by group. A procedure goes under the stage of the sequence that leads to it."""
    groups: dict[str, dict[str, str]] = defaultdict(dict)
    left = set(kinds)
    known = [(group, kind, name) for group, names in NAMED.items() for kind, name in names.items()]
    staged = [(stage, kind, "") for kind, stage in _stages(campaign.stack).items()]
    for group, kind, name in [*known, *staged, *((OTHER, kind, "") for kind in sorted(left))]:
        if kind in left:
            left.remove(kind)
            groups[group][kind] = campaign.rules.terms.fill(name) or _name_in(campaign, kind)
    return dict(groups)


def _name_in(campaign: Campaign, kind: str) -> str:
    procedure = campaign.rules.procedures.get(kind)
    return (procedure and procedure.name) or kind.replace("-", " ").replace("_", " ").capitalize()


@lru_cache(maxsize=32)
def _stages(stack: tuple[str, ...]) -> dict[str, str]:
    """For each procedure, the name of the nearest stage."""
    pack = rules_for(stack)
    stages: dict[str, str] = {}
    seen: set[tuple[str, str]] = set()
    every_stage = [stage for sequence in pack.sequences.values() for stage in sequence.values()]
    reached = [("procedures", id, stage.name) for stage in every_stage for id in stage.run]
    while reached:
        section, id, stage = reached.pop(0)
        rule = getattr(pack, section).get(id)
        if rule and (section, id) not in seen:
            seen.add((section, id))
            if section == "procedures":
                stages[id] = stage
            reached += [(*reference, stage) for reference in _references(rule.written())]
    order = [stage.name for stage in every_stage]
    return dict(sorted(stages.items(), key=lambda pair: order.index(pair[1])))


def _references(written: Any) -> Iterator[tuple[str, str]]:
    """The procedures and tables that a rule names."""
    if isinstance(written, list):
        for part in written:
            yield from _references(part)
    elif isinstance(written, dict):
        for key, part in written.items():
            if isinstance(part, str) and key in (*CALLS, "table"):
                yield "tables" if key == "table" else "procedures", part
            else:
                yield from _references(part)
