"""After an upgrade, each campaign follows the shipped packs. What people here wrote waits for its organiser."""

import logging
from contextlib import suppress
from dataclasses import dataclass

from campaign.editor.models import Notice, Pin
from campaign.editor.publishing import moving
from campaign.editor.publishing.pins import Pins, topped, versions_of
from campaign.engine.errors import PackError, Refused
from campaign.engine.story import note
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign, Member
from campaign.leagues.operations.repinning import settings_in_use
from campaign.ledger.models import Entry
from campaign.ledger.writing import writing
from campaign.packs.models import PackVersion
from campaign.packs.store import faults_of, is_earlier, latest_versions, lineage, versions_in

logger = logging.getLogger(__name__)

MOVED = "An upgrade moves the campaign to the newest shipped rules"
HELD = "The campaign stays on its rules after an upgrade"
MOST_NAMED = 5


@dataclass(frozen=True)
class Upgrade:
    """`pins` are the campaign's own with the newest shipped packs. `waits` says why it is left alone, if it is."""

    pins: Pins
    waits: str


def upgrade_for(campaign: Campaign) -> Upgrade | None:
    """None if it has the newest of every shipped pack."""
    pins = _on_newest_shipped(campaign)
    return None if pins == campaign.packs else Upgrade(pins, _why_wait(campaign, pins))


def _on_newest_shipped(campaign: Campaign) -> Pins:
    held = versions_in(each for stack in campaign.packs.values() for each in stack)
    shipped = {slug: version for slug, version in latest_versions().items() if version.shipped}

    def restacked(setting: str, digests: list[str]) -> list[PackVersion]:
        # Another site's own pack may share an id with a shipped one, and is no earlier version of it.
        own = (held[each] for each in digests if not held[each].owner)
        return lineage(setting, shipped | {v.slug: v for v in own if not (v.shipped and v.slug in shipped)})

    pins, house = dict(campaign.packs), [each for each in campaign.stack if held[each].owner]
    for setting, stack in campaign.packs.items():
        site = [version.digest for version in restacked(setting, stack)]
        # An uploaded setting that no longer fits holds back only the campaigns that play it.
        if site + house == stack or setting in settings_in_use(campaign) or not faults_of(tuple(site)):
            pins |= topped({setting: site}, house)
    for setting in shipped.keys() - pins.keys():
        versions = restacked(setting, list(held))
        stack = [*(version.digest for version in versions), *house]
        same_game = stack[0] == pins[campaign.setting][0] and all(each.shipped or each.amends for each in versions)
        if same_game and not faults_of(tuple(stack)):
            pins[setting] = stack
    return pins


def _why_wait(campaign: Campaign, pins: Pins) -> str:
    if campaign.archived:
        return "The campaign is archived, so upgrades leave it as it is."
    if campaign.closed:
        return "The season is closed, so upgrades leave it on the rules that it ended with."
    if is_pinned(campaign):
        return "The rules are pinned, so upgrades leave them as they are."
    now = {version.slug: version for version in versions_of(campaign.packs)}
    if any(version.slug in now and is_earlier(version, now[version.slug]) for version in versions_of(pins)):
        return "This site's shipped rules are older than the campaign's, so it keeps its own."
    if _moved_back_from(campaign, pins):
        return "The campaign was moved back from these shipped rules, so it waits for later ones."
    return ""


def _moved_back_from(campaign: Campaign, pins: Pins) -> bool:
    """By a move or by an undo. A later version of a pack that it plays with is a fresh correction."""

    def pairs(each: Pins) -> set[tuple[str, str]]:
        return {(setting, digest) for setting, stack in each.items() for digest in stack}

    moves = Entry.objects.filter(chain_id=campaign.pk, kind=moving.MOVE)
    had = {pair for entry in moves for each in moving.repinning(entry) or () for pair in pairs(each)}
    arriving, in_use = pairs(pins) - pairs(campaign.packs), settings_in_use(campaign)
    return bool(arriving & had) and not any(setting in in_use for setting, _ in arriving - had)


def obstacle_to(campaign: Campaign, pins: Pins) -> str:
    """Why the campaign cannot make that move with nobody to look at it first, or "" if it can."""
    held = versions_in(each for stack in pins.values() for each in stack)
    for stack in pins.values():
        if faults_of(tuple(stack)):
            misfit = next(held[each] for end, each in enumerate(stack, 1) if faults_of(tuple(stack[:end])))
            if misfit.owner:
                return "Its house rules do not fit the newer packs. An organiser can mend them."
            return f"It plays with {misfit}, which does not fit the newer packs. The site admin can mend that."
    try:
        touches = moving.impact_of_move(campaign, pins).touches
    except Refused as refusal:
        return str(refusal)
    if lost := [f"{what} ({touch.entrant})" for touch in touches for what in touch.lost]:
        more = f", and {len(lost) - MOST_NAMED} more" if len(lost) > MOST_NAMED else ""
        return f"The newer packs have no working rule for {', '.join(lost[:MOST_NAMED])}{more}."
    return ""


def upgrade_campaigns() -> list[str]:
    """Returns a line for the admin about each campaign that moved or could not."""
    running = Campaign.objects.filter(archived=False, closed=False, chain__arrival=None).order_by("pk")
    return [said for campaign in list(running) if (said := upgrade_campaign(campaign))]


def upgrade_campaign(campaign: Campaign) -> str:
    """Says what became of it, if anything did. It never raises, so that one campaign cannot stop the site."""
    try:
        return _upgrade(campaign)
    except Exception:
        logger.exception("The campaign %s could not be moved to the newest shipped rules.", campaign.slug)
    reason = "The move failed, and is tried again at the next start. The server's log has the cause."
    with suppress(Exception):  # the database itself may be what failed
        _hold(campaign, reason)
    return f"{campaign} stays on its rules. {reason}"


def _upgrade(campaign: Campaign) -> str:
    upgrade = upgrade_for(campaign)
    if upgrade is None or upgrade.waits:
        return ""
    # Asked before the lock as well as under it, because building rules is slow and is remembered.
    if not (obstacle := obstacle_to(campaign, upgrade.pins)):
        try:
            return f"{campaign} has moved to the newest shipped rules." if _move(campaign.pk) else ""
        except (Refused, PackError) as refusal:
            obstacle = str(refusal)
    _hold(campaign, obstacle)
    return f"{campaign} stays on its rules. {obstacle}"


def _move(campaign_id: int) -> bool:
    with writing(campaign_id, None) as ledger:
        campaign = Campaign.objects.get(pk=campaign_id)
        upgrade = upgrade_for(campaign)
        if upgrade is None or upgrade.waits:  # another server, or an organiser, came first
            return False
        if obstacle := obstacle_to(campaign, upgrade.pins):
            raise Refused(obstacle)
        nobody = Member(campaign=campaign, role=Member.Role.ORGANISER)
        entry = moving.move(Operation(nobody, campaign, ledger), upgrade.pins, MOVED)
        _tell_organisers(campaign, entry, held=False)
        return True


def _hold(campaign: Campaign, reason: str) -> None:
    """Logged once, however many starts find it so."""
    with writing(campaign.pk, None) as ledger:
        if Campaign.objects.get(pk=campaign.pk).packs != campaign.packs:
            return
        last = Entry.objects.filter(chain_id=campaign.pk, kind=moving.MOVE).order_by("number").last()
        if last and (last.sentence, [line.text for line in last.lines]) == (HELD, [reason]):
            return
        entry = ledger.log(moving.MOVE, HELD, lines=[note(reason)], packs=campaign.stack)
        _tell_organisers(campaign, entry, held=True)


def _tell_organisers(campaign: Campaign, entry: Entry, *, held: bool) -> None:
    Notice.objects.filter(member__campaign=campaign, held=True).delete()
    organisers = Member.objects.filter(campaign=campaign, role=Member.Role.ORGANISER, left=False)
    Notice.objects.bulk_create(Notice(member=member, entry=entry.number, held=held) for member in organisers)


def is_pinned(campaign: Campaign) -> bool:
    return Pin.objects.filter(campaign=campaign, pinned=True).exists()


def set_pinned(operation: Operation, pinned: bool) -> None:
    operation.require_organiser()
    campaign = operation.campaign
    pin = Pin.objects.filter(campaign=campaign).first() or Pin(campaign=campaign)
    if pin.pinned != pinned:
        pin.pinned = pinned
        operation.ledger.save(pin)
        sentence = "The rules are pinned: upgrades leave them as they are" if pinned else "The rules are unpinned"
        lines = [note(f"In play: {version}.") for version in versions_of(campaign.packs)]
        operation.ledger.log("settings", sentence, lines=lines, packs=campaign.stack)
