"""The operations that bring a warband into a campaign, and give a home-made one its proper type."""

from collections.abc import Mapping
from dataclasses import fields

from campaign.engine.errors import Refused
from campaign.engine.story import note
from campaign.leagues.acting import Operation
from rosters.import_export.matching.arrival import Arrival
from rosters.import_export.matching.retyping import Retyping
from rosters.models import Warband
from rosters.operations import uniques
from rosters.operations.amending import Amendment, checked_name
from rosters.operations.founding import require_unused
from rosters.store import new_warband, subjects_of


def import_warband(operation: Operation, arrival: Arrival) -> Warband:
    """For the acting member, as one entry. The dead, the purse and every profile come as they are."""
    if arrival.needs_a_type:
        raise Refused(f"{arrival.why_a_type_is_needed} Choose one.")
    name = checked_name(arrival.sheet.roster.name)
    require_unused(operation.campaign, name)
    opened = new_warband(operation, operation.member, name, arrival.sheet.roster.type)
    sheet, roster, entrant = opened.sheet, opened.sheet.roster, opened.warband.entrant
    for field in fields(roster):
        if field.name not in ("id", "name"):
            setattr(roster, field.name, getattr(arrival.sheet.roster, field.name))
    if entrant.description != sheet.type.name:
        entrant.description = sheet.type.name
        operation.ledger.save(entrant)
    irregular, left_behind = arrival.irregular, uniques.settle_arrival(operation.campaign, sheet)
    changes = opened.save()
    purse = ", ".join(f"{roster.purse.get(id, 0)} {word}" for id, word in sheet.rules.resources.items())
    models = sum(warrior.count for warrior in roster.living)
    figures = f"{models} {sheet.rules.terms.warrior}{'s' * (models != 1)}, {sheet.rules.figures['rating'].name}"
    lines = [note(f"{sheet.type.name}: {figures} {sheet.rating}, {purse}."), note(f"From: {arrival.format}.")]
    operation.ledger.log(
        "founding",
        f"{name} are imported",
        about=subjects_of(opened.warband, changes),
        lines=[*lines, *(note(text) for text in (*left_behind, *irregular))],
        packs=operation.campaign.stack,
        flagged=bool(irregular),
    )
    return opened.warband


def retype(operation: Operation, warband: Warband, type_id: str, choices: Mapping[str, str]) -> Retyping:
    change = Amendment(operation, warband)
    change.require_unlocked()
    if not change.roster.custom:
        raise Refused(f"{change.roster.name} are {change.sheet.type.name} already.")
    if type_id not in change.sheet.rules.warbands:
        raise Refused("That type is no longer in this campaign's rules.")
    retyping, entrant = Retyping(change.sheet, type_id, choices), change.warband.entrant
    entrant.description = change.sheet.type.name
    operation.ledger.save(entrant)
    irregular = retyping.arrival.irregular
    sentence = f"{change.roster.name} become {change.sheet.type.name}"
    change.log("correction", sentence, *retyping.lines, *irregular, flagged=True)
    return retyping
