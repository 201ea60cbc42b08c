"""Moving a campaign to other versions of its rules, and back."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.editor.publishing.differences import Difference, Rulebooks, differences
from campaign.editor.publishing.games import GAMES, Touch
from campaign.editor.publishing.pins import Pins, rulebooks, settings_in_use, standing_of, versions_of
from campaign.engine.errors import Refused, RuleError
from campaign.engine.story import note
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign, Entrant
from campaign.leagues.undo import Rewinder
from campaign.ledger.models import Entry
from campaign.ledger.undoing import changes_of

MOVE = "rules"
MOST_LOGGED, LONGEST_LOGGED = 40, 300


@dataclass(frozen=True)
class Impact:
    differences: list[Difference]
    touches: Sequence[Touch]


def impact_of(campaign: Campaign, new: Rulebooks) -> Impact:
    """What moving to these rules would touch. Refused if a roster could not be read under them."""
    old = rulebooks(campaign.packs)
    before, after = old[campaign.setting], new[campaign.setting]
    try:
        touches = game.touches(campaign, before, after) if (game := after.among(GAMES)) else []
    except RuleError as fault:
        raise Refused(f"These rules cannot be used, because one of them fails. {fault}") from None
    return Impact(differences(old, new), touches)


def move(operation: Operation, pins: Pins) -> Entry:
    """Change the pins, and with them the stored ratings. Raises `PackError` if the packs do not fit together."""
    operation.require_organiser()
    campaign = operation.campaign
    if pins == campaign.packs:
        raise Refused("The campaign plays by those rules already.")
    _require_settings(campaign, pins)
    impact = impact_of(campaign, rulebooks(pins))
    old, new = versions_of(campaign.packs), versions_of(pins)
    kept = {version.slug for version in new}
    said = [f"Now in play: {version}." for version in new if version not in old]
    said += [f"No longer in play: {version}." for version in old if version.slug not in kept]
    for difference in impact.differences[:MOST_LOGGED]:
        short = len(str(difference)) <= LONGEST_LOGGED
        said.append(str(difference) if short else f"{difference.name}: {difference.kind}.")
    if more := impact.differences[MOST_LOGGED:]:
        said.append(f"And {len(more)} more.")
    rerated = [touch for touch in impact.touches if touch.rating != touch.entrant.rating]
    said += [f"{touch.entrant}: rating {touch.entrant.rating} → {touch.rating}." for touch in rerated]
    campaign.packs = pins
    operation.ledger.save(campaign)
    _settle(operation)
    about = [touch.entrant.uuid for touch in rerated]
    lines = map(note, said)
    return operation.ledger.log(MOVE, "The campaign's rules change", about=about, lines=lines, packs=campaign.stack)


def pins_before(campaign: Campaign, entry: Entry) -> Pins:
    """Where moving back over an entry leads. A setting that has come into use since then stays."""
    [before] = [change.before for change in changes_of(entry) if change.kind == Campaign.record_kind and change.before]
    return standing_of(campaign).keeping(before["packs"], settings_in_use(campaign))


def _require_settings(campaign: Campaign, pins: Pins) -> None:
    if missing := sorted(settings_in_use(campaign) - pins.keys()):
        raise Refused(
            f"A round or battle uses the setting {missing[0]}, which those rules lack. "
            "Move back on the page of rules updates instead, which keeps it."
        )


def _settle(operation: Operation) -> None:
    game = operation.campaign.rules.among(GAMES)
    if game and Entrant.objects.filter(campaign=operation.campaign).exists():
        try:
            game.settle(operation)
        except RuleError as fault:
            raise Refused(f"These rules cannot be used, because one of them fails. {fault}") from None


class MoveRewinder(Rewinder):
    """Undoing a move re-rates every entrant, since one that the move left alone may have changed since."""

    def after(self, operation: Operation, entries: Sequence[Entry]) -> None:
        if any(entry.kind == MOVE and _repins(entry) for entry in entries):
            _require_settings(operation.campaign, operation.campaign.packs)
            _settle(operation)


def moves_of(campaign: Campaign) -> list[Entry]:
    """The last few, newest first."""
    entries = Entry.objects.filter(chain_id=campaign.pk, kind=MOVE).order_by("-number")[:10]
    return [entry for entry in entries if _repins(entry)]


def _repins(entry: Entry) -> bool:
    """A pack's procedure may have the same name as this kind of entry."""
    return any(change.kind == Campaign.record_kind and "packs" in (change.after or {}) for change in changes_of(entry))
