"""Taking in an archive: checked, stored, verified against its ledger, and only then shown."""

import secrets
from contextlib import ExitStack
from typing import IO
from uuid import NAMESPACE_OID, UUID, uuid4, uuid5

from django.db import OperationalError
from django.utils.text import slugify

from campaign.accounts.models import User
from campaign.archives import tables
from campaign.archives.campaigns.checking import Record, Survey, survey
from campaign.archives.campaigns.contents import CAMPAIGN, CHAIN, DRAFT, LARGEST_FILE, LIMITS, PACKS
from campaign.archives.campaigns.placing import place_rows
from campaign.archives.campaigns.rules import ArrivingPacks, house_slug
from campaign.archives.campaigns.staging import staged
from campaign.archives.container import ARCHIVE, MEGABYTE, Limits, Reader, TooLarge, damaged
from campaign.archives.upgrading import is_older, upgraded
from campaign.editor.publishing.moving import impact_of
from campaign.editor.publishing.pins import rulebooks
from campaign.engine.errors import Refused, RuleError
from campaign.engine.story import note
from campaign.hosting.progress import Progress
from campaign.leagues.log import entries_for
from campaign.leagues.models import Campaign, Entrant, Invite, Member
from campaign.leagues.operations.campaigns import LONGEST_NAME, time_zones
from campaign.leagues.operations.repinning import settings_in_use
from campaign.leagues.quotas import require_room_for_campaign
from campaign.leagues.season.needs import waiting_for
from campaign.leagues.season.standings import standings
from campaign.ledger.models import Chain, Entry
from campaign.ledger.verifying import verify_chain
from campaign.ledger.writing import writing

TOO_LARGE = f"An archive has at most {LARGEST_FILE // MEGABYTE} MB."
SECONDS_TO_UPGRADE = 300
COPY = " (copy)"


class AlreadyHere(Refused):
    """`seat` is the importer's own in the campaign that is here, if they have one."""

    def __init__(self, message: str, member: Member | None = None) -> None:
        super().__init__(message)
        self.seat = member


def import_campaign(
    stream: IO[bytes],
    user: User,
    *,
    same_seat: bool = True,
    copy: bool = False,
    any_size: bool = False,
    key: str = "",
    progress: Progress | None = None,
) -> Member:
    """Returns the user's seat, as organiser. With `same_seat` it is that of whoever downloaded the archive.

    With `copy`, a campaign that is here already is added beside itself. The same `key` makes one copy, not two.
    """
    progress, limits = progress or Progress(), Limits(line=LIMITS.line) if any_size else LIMITS
    if stream.seek(0, 2) > LARGEST_FILE and not any_size:
        raise TooLarge(TOO_LARGE)
    with ExitStack() as files:
        first = Reader(stream, ARCHIVE, limits)
        if is_older(first.header):
            list(first.tables())  # it must be whole, and within the limits, before any work is spent on it
            progress.stage("Bringing it up to this release")
            stream = files.enter_context(upgraded(stream, ARCHIVE, None if any_size else SECONDS_TO_UPGRADE))
        reader = Reader(stream, ARCHIVE, limits)
        reader.report_to(progress, "Checking the file")
        found = survey(reader)
        chain = _chain_for(found, user, copy, key)
        if done := Member.objects.filter(campaign__chain__uuid=chain, user=user).first():
            return done
        require_room_for_campaign(user)
        packs = ArrivingPacks(found)
        with staged(chain) as staging:
            progress.stage("Storing", sum(len(ids) for name, ids in found.ids.items() if name not in (CHAIN, PACKS)))
            id = place_rows(
                Reader(stream, ARCHIVE, limits), found, _local_values(found, packs, chain), staging, progress
            )
            campaign = Campaign.objects.select_related("chain").get(pk=id)
            progress.stage("Verifying the log", campaign.chain.length, "entries")
            if fault := verify_chain(campaign.chain, progress):
                raise Refused(f"The archive's log does not verify, so it was altered or damaged: {fault}.")
            _check_campaign(campaign)
            progress.stage("Reading its rosters")
            reissued, old_seat = packs.store(chain), found.header.about.get("seat") if same_seat else None
            with staging.stage():
                organiser = _arrive(campaign, old_seat, reissued if chain != packs.origin else None)
            _try_out(organiser)
            with staging.stage():
                _hand_over(organiser, user, found.kept[CAMPAIGN][0]["slug"])
                staging.arrival.delete()
    return organiser


def _chain_for(found: Survey, user: User, copy: bool, key: str) -> UUID:
    theirs = found.kept[CHAIN][0]
    here = Chain.objects.filter(uuid=theirs["uuid"], arrival=None).first()
    if here is None:
        return UUID(theirs["uuid"])
    if copy:
        return uuid5(NAMESPACE_OID, f"copy:{user.pk}:{key}:{theirs['head']}") if key else uuid4()
    member = Member.objects.filter(campaign_id=here.pk, user=user, left=False).select_related("campaign").first()
    if member is None:
        raise AlreadyHere("This campaign is on this site already. Ask its organiser for an invite.")
    if Entry.objects.filter(chain=here, number=theirs["length"], hash=theirs["head"]).exists():
        raise AlreadyHere(f"{member.campaign} is on this site already, with all of the archive's log.", member)
    raise AlreadyHere(f"{member.campaign} is on this site already, but the archive has entries that it lacks.", member)


def _local_values(found: Survey, packs: ArrivingPacks, chain: UUID) -> dict[str, Record]:
    """Until it is handed over, the campaign has an address that nobody can guess."""
    values: dict[str, Record] = {CAMPAIGN: {"slug": secrets.token_hex(20)}}
    for draft in found.kept[DRAFT]:
        values[DRAFT] = {"slug": house_slug(chain), "text": packs.renamed(draft["text"], chain)}
    return values


def _check_campaign(campaign: Campaign) -> None:
    if campaign.time_zone not in time_zones():
        raise Refused(f"The campaign's time zone, “{campaign.time_zone}”, is not one that this server knows.")
    if missing := settings_in_use(campaign) - campaign.packs.keys():
        raise damaged(f"it lacks the rules of the setting {min(missing)}")


def _arrive(campaign: Campaign, old_seat: object, reissued: dict[str, str] | None) -> Member:
    """Make the importer's seat, and say so in the log. Only a copy has `reissued`."""
    members = list(Member.objects.filter(campaign=campaign, left=False))
    own = next((member for member in members if str(member.uuid) == old_seat), None)
    organiser = own or Member(campaign=campaign)
    organiser.role = Member.Role.ORGANISER
    lines = [
        note(f"Its log checked out up to entry {campaign.chain.length}, whose hash is {campaign.chain.head}."),
        note(f"Whoever imported it takes {'the member from which it was downloaded' if own else 'a new seat'}."),
    ]
    with writing(campaign.pk, organiser.uuid) as ledger:
        ledger.save(organiser)
        if reissued is not None:
            lines.append(note("It is a separate copy of a campaign that this site has already."))
            campaign.name = campaign.name.removesuffix(COPY)[: LONGEST_NAME - len(COPY)] + COPY
            campaign.packs = {id: [reissued.get(each, each) for each in pins] for id, pins in campaign.packs.items()}
            ledger.save(campaign)
        sentence = "The campaign is imported from an archive"
        ledger.log("arrival", sentence, about=[organiser.uuid], lines=lines, packs=campaign.stack)
    return Member.objects.select_related("campaign").get(pk=organiser.pk)


def _hand_over(organiser: Member, user: User, their_slug: str) -> None:
    campaign = organiser.campaign
    campaign.slug = slugify(their_slug) or "campaign"
    while Campaign.objects.filter(slug=campaign.slug).exists():
        campaign.slug = f"{campaign.slug[:50]}-{secrets.token_hex(3)}"
    campaign.save(update_fields=["slug"])
    organiser.user, organiser.name = user, ""
    organiser.save(update_fields=["user", "name"])
    others = Member.objects.filter(campaign=campaign, left=False).exclude(pk=organiser.pk)
    Invite.objects.bulk_create(Invite(campaign=campaign, seat=member) for member in [None, *others])


def _try_out(organiser: Member) -> None:
    """A ledger can agree with rows that make no sense, and a campaign that is kept can never be deleted."""
    campaign = organiser.campaign
    try:
        for entrant in Entrant.objects.filter(campaign=campaign):
            entrant.url_in(campaign)
        standings(campaign)
        entries_for(organiser)
        waiting_for(organiser)
        impact_of(campaign, rulebooks(campaign.packs))  # reads every roster
    except (Refused, RuleError):
        pass  # a house rule that fails, which its organiser can mend
    except OperationalError:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {tables.first_line(error)}"
        raise Refused(f"The archive's log verifies, but its campaign cannot be played here ({cause}).") from error
