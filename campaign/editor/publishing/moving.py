"""Moving a campaign to other versions of its rules, and back."""

import json
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import lru_cache

from campaign.editor.models import Notice
from campaign.editor.publishing.differences import Difference, Rulebooks, differences
from campaign.editor.publishing.pins import Pins, rulebooks, standing_of, versions_of
from campaign.engine.errors import Refused, RuleError
from campaign.engine.story import note
from campaign.games import game_of
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign, Entrant
from campaign.leagues.operations.repinning import rate_afresh, require_settings, settings_in_use
from campaign.ledger.models import Entry
from campaign.ledger.undoing import changes_of

MOVE = "rules"
MOST_LOGGED, LONGEST_LOGGED = 40, 300


@dataclass(frozen=True)
class Touch:
    """An entrant that uses something changed or removed. `rating` is what its rating would become.

    `lost` names what it has and the new rules cannot hold. An upgrade leaves such a move to the organiser.
    """

    entrant: Entrant
    rating: int
    notes: Sequence[str]
    lost: Sequence[str] = ()


@dataclass(frozen=True)
class Impact:
    differences: list[Difference]
    touches: Sequence[Touch]

    @property
    def rerated(self) -> list[Touch]:
        return [touch for touch in self.touches if touch.rating != touch.entrant.rating]

    @property
    def reratings(self) -> list[str]:
        return [f"{touch.entrant}: rating {touch.entrant.rating} → {touch.rating}." for touch in self.rerated]


def impact_of(campaign: Campaign, new: Rulebooks) -> Impact:
    """What moving to these rules would touch. Refused if a roster could not be read under them."""
    old = rulebooks(campaign.packs)
    return Impact(differences(old, new), _touches(campaign, old, new))


def impact_of_move(campaign: Campaign, pins: Pins) -> Impact:
    """`impact_of` for rules that are published."""
    touches = _touches(campaign, rulebooks(campaign.packs), rulebooks(pins))
    return Impact(_differences(json.dumps([campaign.packs, pins])), touches)


def impact_of_past(campaign: Campaign, entry: Entry) -> Impact:
    """What a move changed: ratings as its entry has them, and the rest on the rosters as they stand."""
    before, after = repinning(entry) or ({}, {})
    shared = campaign.setting in before and campaign.setting in after
    found = _touches(campaign, rulebooks(before), rulebooks(after)) if shared else []
    touches = {str(each.entrant.uuid): replace(each, rating=each.entrant.rating) for each in found if each.notes}
    entrants = {str(entrant.uuid): entrant for entrant in Entrant.objects.filter(campaign=campaign)}
    for change in changes_of(entry):
        if change.id in entrants and change.before and change.after and "rating" in change.after:
            then, notes = copy(entrants[change.id]), touches[change.id].notes if change.id in touches else []
            then.rating = change.before["rating"]
            touches[change.id] = Touch(then, change.after["rating"], notes)
    return Impact(_differences(json.dumps([before, after])), list(touches.values()))


@lru_cache(maxsize=4)
def _differences(old_and_new: str) -> list[Difference]:
    """Remembered, since an upgrade moves most campaigns between the same two sets of rules."""
    return differences(*map(rulebooks, json.loads(old_and_new)))


def _touches(campaign: Campaign, old: Rulebooks, new: Rulebooks) -> Sequence[Touch]:
    before, after = old[campaign.setting], new[campaign.setting]
    try:
        return game_of(after).touched_by_move(campaign, before, after)
    except RuleError as fault:
        raise Refused(f"These rules cannot be used, because one of them fails. {fault}") from None


def move(operation: Operation, pins: Pins, sentence: str = "The campaign's rules change") -> Entry:
    """Change the pins, and with them the stored ratings. Raises `PackError` if the packs do not fit together."""
    operation.require_organiser()
    campaign = operation.campaign
    if pins == campaign.packs:
        raise Refused("The campaign plays by those rules already.")
    require_settings(campaign, pins)
    impact = impact_of_move(campaign, pins)
    old, new = versions_of(campaign.packs), versions_of(pins)
    kept = {version.slug for version in new}
    said = [f"Now in play: {version}." for version in new if version not in old]
    said += [f"No longer in play: {version}." for version in old if version.slug not in kept]
    for difference in impact.differences[:MOST_LOGGED]:
        short = len(str(difference)) <= LONGEST_LOGGED
        said.append(str(difference) if short else f"{difference.name}: {difference.kind}.")
    if more := impact.differences[MOST_LOGGED:]:
        said.append(f"And {len(more)} more.")
    said += impact.reratings
    campaign.packs = pins
    operation.ledger.save(campaign)
    rate_afresh(operation)
    Notice.objects.filter(member__campaign=campaign, held=True).delete()
    about = [touch.entrant.uuid for touch in impact.rerated]
    return operation.ledger.log(MOVE, sentence, about=about, lines=map(note, said), packs=campaign.stack)


def pins_before(campaign: Campaign, entry: Entry) -> Pins:
    """Where moving back over an entry leads. A setting that has come into use since then stays."""
    before, _ = repinning(entry) or (campaign.packs, None)
    return standing_of(campaign).keeping(before, settings_in_use(campaign))


def moves_of(campaign: Campaign) -> list[Entry]:
    """The last few, newest first."""
    entries = Entry.objects.filter(chain_id=campaign.pk, kind=MOVE).order_by("-number")[:10]
    return [entry for entry in entries if repinning(entry)]


def repinning(entry: Entry) -> tuple[Pins, Pins] | None:
    """The pins before and after it. Not every entry of this kind is a move: a procedure may have the same name."""
    for change in changes_of(entry):
        if change.kind == Campaign.record_kind and change.before and change.after and "packs" in change.after:
            return change.before["packs"], change.after["packs"]
    return None
