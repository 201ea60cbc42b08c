"""From the rules' reports to ledger entries: one for everyone, one for each realm, and one that is sealed.

A header is public even when its payload is not, so every secret entry is of the same kind.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from uuid import UUID

from campaign.engine.changes import Change, Record
from campaign.engine.prose.expressions import capital
from campaign.engine.story import Line, note
from campaign.leagues.models import Round
from campaign.ledger.models import SEALED
from events.league import keep_score
from events.rules.state import Report
from events.store import OpenMap

SECRET = "dispatch"
# Kinds of report that belong in the log but would clutter a turn's report.
_ROUTINE = {"ready", "order", "army"}


def publish(
    opened: OpenMap,
    reports: Sequence[Report],
    *,
    headline: str = "",
    kind: str = "news",
    by: str = "",
    about: Iterable[UUID | str] = (),
    flagged: bool = False,
) -> None:
    """Save the world and log it. `by` is the acting realm, and `about` goes on secret entries only.

    With a `headline` it is a step of the turn. Every realm then gets an entry, since a missing one would tell a tale.
    """
    campaign, ledger, world = opened.operation.campaign, opened.operation.ledger, opened.world
    before, about, packs = opened.stored, list(about), campaign.stack
    changes = opened.save()
    round = Round.objects.filter(campaign=campaign, number=campaign.round).values_list("uuid", flat=True)

    def turn(told: Sequence[Report]) -> list[UUID]:
        """An entry that mentions the round is in the turn's report."""
        return list(round) if any(report.kind not in _ROUTINE for report in told) else []

    if public := [report for report in reports if report.audience is None]:
        sentence, lines = _telling(public, headline)
        ledger.log(
            kind, sentence, about=[*turn(public), *filter(None, [by])], lines=lines, packs=packs, flagged=flagged
        )
    for id, realm in world.realms.items():
        own = [report for report in reports if id in (report.audience or ())]
        if own and id == by and all(_known_to(id, change, before, opened.stored) for change in changes):
            ledger.unlogged, changes = changes, []
        if own or headline:
            sentence, lines = _telling(own, headline and f"{headline} ({realm.name})")
            subjects = [*turn(own), id, *about, *_come_and_gone(id, before, opened.stored)]
            ledger.log(SECRET, sentence, about=subjects, lines=lines, packs=packs, audience=UUID(id))
    unseen = [report for report in reports if report.audience == ()]
    if changes or unseen:
        ledger.unlogged = changes
        sentence = f"Behind the fog: {headline or (reports[0].title if reports else 'the map is brought up to date')}"
        lines = _telling(unseen, sentence)[1] if unseen else []
        ledger.log(SECRET, sentence, about=turn(unseen), lines=lines, packs=packs, audience=SEALED)
    keep_score(opened, before)


def _come_and_gone(realm: str, before: Mapping[str, Record], after: Mapping[str, Record]) -> list[str]:
    pieces = {id: before.get(id) or after[id] for id in sorted(before.keys() ^ after.keys())}
    return [
        id
        for id, piece in pieces.items()
        if (piece["kind"] == "army" and piece["state"]["realm"] == realm)
        or (piece["kind"] == "task" and realm in piece["state"]["realms"])
    ]


def _known_to(realm: str, change: Change, *states: Mapping[str, Record]) -> bool:
    versions = [pieces[change.id] for pieces in states if change.id in pieces]
    own = all(piece["kind"] in ("army", "visit") and piece["state"]["realm"] == realm for piece in versions)
    return own or change.id == realm


def _telling(reports: Sequence[Report], sentence: str) -> tuple[str, list[Line]]:
    if not reports:
        return sentence, [note("Nothing to report.")]
    sentence, lines = sentence or reports[0].title.removesuffix("."), []
    for place, report in enumerate(reports):
        if report.title.removesuffix(".") == sentence:
            pass
        elif not report.lines:
            lines.append(note(report.title))
        elif not place or report.title != reports[place - 1].title:
            lines.append(Line("heading", capital(re.sub(r"^Turn \d+: ", "", report.title))))
        lines += report.lines
    return sentence, lines
