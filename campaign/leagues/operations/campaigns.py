"""Operations on a campaign as a whole: starting it, joining it, its settings, and archiving it."""

import secrets
from functools import cache, lru_cache
from uuid import NAMESPACE_OID, uuid4, uuid5
from zoneinfo import available_timezones

from django.db import IntegrityError, transaction
from django.utils.text import slugify

from campaign.accounts.models import User
from campaign.engine.errors import PackError, Refused
from campaign.engine.story import note
from campaign.leagues.acting import ARCHIVED, Operation
from campaign.leagues.models import Campaign, Invite, Member, Round
from campaign.leagues.quotas import require_room_for_campaign
from campaign.leagues.season.operations.withdrawing import withdraw_the_absent
from campaign.ledger.models import Chain
from campaign.ledger.writing import Writer, writing
from campaign.packs.models import PackVersion
from campaign.packs.store import family_of

LONGEST_NAME = 80


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


@lru_cache(maxsize=64)
def _pack_names(digests: frozenset[str]) -> dict[str, str]:
    """A digest names its content, so the cache cannot go stale."""
    return dict(PackVersion.stored.filter(digest__in=digests).values_list("slug", "name"))


def setting_names(campaign: Campaign) -> dict[str, str]:
    """The name of each setting that the campaign has pinned, by its slug."""
    names = _pack_names(frozenset(each for stack in campaign.packs.values() for each in stack))
    return {setting: names[setting] for setting in sorted(campaign.packs)}


def create_campaign(
    user: User, *, name: str, setting: str, dice: str = "either", time_zone: str = "UTC", key: str = ""
) -> Member:
    """Start a campaign and return its organiser. The same `key` from the same user gives the same campaign."""
    try:
        packs = family_of(setting)
    except PackError as fault:
        raise Refused(str(fault)) from None
    campaign = Campaign(name=name.strip(), packs=packs, setting=setting, dice=dice, time_zone=time_zone)
    _check(campaign)
    campaign.house_rules = campaign.rules.house_rules
    with transaction.atomic():
        # There is no chain yet to hold a receipt, so the key names the chain itself.
        chain, new = Chain.objects.get_or_create(uuid=uuid5(NAMESPACE_OID, f"{user.pk}:{key}") if key else uuid4())
        if not new:
            return Member.objects.select_related("campaign").get(campaign_id=chain.pk, user=user)
        require_room_for_campaign(user)
        campaign.chain = chain
        organiser = Member(campaign=campaign, user=user, role=Member.Role.ORGANISER)
        with writing(chain.pk, organiser.uuid) as ledger:
            _save_with_free_slug(ledger, campaign)
            ledger.save(organiser)
            ledger.save(Round(campaign=campaign, number=1, setting=setting))
            lines = [note(f"Setting: {setting_names(campaign)[setting]}."), note(_dice_rule(campaign))]
            ledger.log("campaign", f"{campaign.name} begins", lines=lines, packs=campaign.stack)
        Invite.objects.create(campaign=campaign)
    return organiser


def join_campaign(campaign: Campaign, user: User, role: str = Member.Role.PLAYER) -> Member:
    """Give the user a seat, unless they have one. Someone who left gets their old seat back, in the role given."""
    member = Member(campaign=campaign, user=user)
    with writing(campaign.pk, member.uuid) as ledger:
        old = Member.objects.filter(campaign=campaign, user=user).first()
        if old and not old.left:
            return old
        if Campaign.objects.get(pk=campaign.pk).archived:
            raise Refused(ARCHIVED)
        member = old or member
        member.role, member.left, ledger.actor = role, False, member.uuid
        ledger.save(member)
        sentence = f"A former member returns as a {role}" if old else f"A new {role} joins the campaign"
        ledger.log("join", sentence, about=[member.uuid])
    return member


def change_settings(
    operation: Operation, *, name: str | None = None, dice: str | None = None, time_zone: str | None = None
) -> None:
    """Change what is given. If nothing differs, nothing is logged."""
    operation.require_organiser()
    campaign, said = operation.campaign, []
    if name is not None and name.strip() != campaign.name:
        campaign.name = name.strip()
        said.append(f"The campaign is now called {campaign.name}.")
    if dice is not None and dice != campaign.dice:
        campaign.dice = dice
        said.append(_dice_rule(campaign))
    if time_zone is not None and time_zone != campaign.time_zone:
        campaign.time_zone = time_zone
        said.append(f"Time zone: {time_zone}.")
    _check(campaign)
    if said:
        operation.ledger.save(campaign)
        operation.ledger.log("settings", "The campaign's settings change", lines=map(note, said), packs=campaign.stack)


def set_public(operation: Operation, public: bool) -> None:
    operation.require_organiser()
    if operation.campaign.public != public:
        operation.campaign.public = public
        operation.ledger.save(operation.campaign)
        operation.ledger.log("settings", "The campaign gets a public page" if public else "The public page is closed")


def set_archived(operation: Operation, archived: bool) -> None:
    operation.require_organiser()
    if operation.campaign.archived != archived:
        operation.campaign.archived = archived
        operation.ledger.save(operation.campaign)
        operation.ledger.log("settings", f"The campaign is {'archived' if archived else 'restored'}")
        withdraw_the_absent(operation.ledger)


def _dice_rule(campaign: Campaign) -> str:
    return f"Dice: {campaign.get_dice_display().lower()}."


def _check(campaign: Campaign) -> None:
    if not 1 <= len(campaign.name) <= LONGEST_NAME:
        raise Refused(f"A campaign's name has from 1 to {LONGEST_NAME} characters.")
    if campaign.dice not in Campaign.Dice.values:
        raise Refused(f"“{campaign.dice}” is not a dice rule. There are: {', '.join(Campaign.Dice.values)}.")
    if campaign.time_zone not in time_zones():
        raise Refused(f"“{campaign.time_zone}” is not a time zone such as Europe/London.")
    if campaign.setting not in campaign.packs:
        raise Refused(f"“{campaign.setting}” is not a setting of this game. There are: {', '.join(campaign.packs)}.")


def _save_with_free_slug(ledger: Writer, campaign: Campaign) -> None:
    campaign.slug = slugify(campaign.name)[:50].strip("-") or "campaign"
    try:
        with transaction.atomic():
            ledger.save(campaign)
    except IntegrityError:
        campaign.slug += f"-{secrets.token_hex(3)}"
        ledger.save(campaign)
