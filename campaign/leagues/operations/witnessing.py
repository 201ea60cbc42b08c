"""Table dice that someone else saw fall, and the rule that they must be."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse

from campaign.engine.errors import Refused
from campaign.engine.prose.expressions import listed
from campaign.engine.story import note
from campaign.leagues.acting import Operation
from campaign.leagues.models import Battle, Campaign, Entrant, Member, Side, Witness
from campaign.leagues.reminders import Reminder
from campaign.ledger.models import Entry, cancelled

MOST_AT_ONCE = 200
NAMES_IN_A_REFUSAL = 5


@dataclass(frozen=True)
class Throw:
    """An entry with table dice: whose they are, and who can witness them, with organisers last."""

    entry: Entry
    entrant: Entrant | None
    battle: Battle | None
    witnesses: list[Member]


def unwitnessed(campaign: Campaign) -> QuerySet[Entry]:
    """Nobody else can read a secret, so it needs no witness."""
    seen = Witness.objects.filter(campaign=campaign, entry=OuterRef("number"))
    entries = Entry.objects.filter(chain_id=campaign.pk, table_dice=True, audience=None).exclude(Exists(seen))
    return entries.exclude(cancelled()).order_by("number")


def owed(campaign: Campaign) -> QuerySet[Entry]:
    """What the campaign's rule demands a witness for. Costs no query while the rule is off."""
    if not campaign.witnesses:
        return Entry.objects.none()
    return unwitnessed(campaign).filter(number__gt=campaign.witnesses_from)


def throws(campaign: Campaign, entries: Iterable[Entry]) -> list[Throw]:
    """The dice are those of the first entrant that the entry is about."""
    entries = list(entries)
    if not entries:
        return []
    subjects = {id for entry in entries for id in entry.content["about"]}
    entrants = {str(entrant.uuid): entrant for entrant in Entrant.objects.filter(campaign=campaign)}
    sides: dict[str, list[Side]] = defaultdict(list)
    for side in Side.objects.filter(campaign=campaign, battle__uuid__in=subjects).select_related("battle", "entrant"):
        sides[str(side.battle.uuid)].append(side)
    present = Member.objects.filter(campaign=campaign, left=False, user__isnull=False)
    members = list(present.exclude(role=Member.Role.SPECTATOR).select_related("user").order_by("pk"))
    found = []
    for entry in entries:
        about = entry.content["about"]
        entrant = next((entrants[id] for id in about if id in entrants), None)
        fought = next((sides[id] for id in about if id in sides), [])
        others = [each for each in members if each.uuid != entry.actor and each.pk != (entrant and entrant.player_id)]
        opponents = {side.entrant.player_id for side in fought if side.entrant}
        across = [each for each in others if each.pk in opponents]
        # With no opponent who could, as against a guest or someone who has left, any other player will do.
        players = across or [each for each in others if not each.organises]
        witnesses = players + [each for each in others if each.organises and each not in players]
        found.append(Throw(entry, entrant, fought[0].battle if fought else None, witnesses))
    return found


def by_side(found: Iterable[Throw]) -> list[list[Throw]]:
    """One list for each entrant's dice in each battle, and one for its dice outside any."""
    groups = defaultdict(list)
    for throw in found:
        groups[throw.entrant, throw.battle].append(throw)
    return list(groups.values())


def who_can_witness(found: Iterable[Throw]) -> str:
    """A sentence."""
    names = list(dict.fromkeys(str(member) for throw in found for member in throw.witnesses))
    if not names:
        return "Nobody else here can witness them, but an organiser can switch the rule off."
    if len(names) > NAMES_IN_A_REFUSAL:
        names[NAMES_IN_A_REFUSAL - 1 :] = [f"{len(names) - NAMES_IN_A_REFUSAL + 1} others"]
    return f"Ask {listed(list(names), 'or')} to witness them."


def witness_dice(operation: Operation, numbers: Collection[int]) -> int:
    """Returns how many entries were marked. Any that were witnessed or undone meanwhile are passed over."""
    campaign, member = operation.campaign, operation.member
    if not 1 <= len(numbers) <= MOST_AT_ONCE:
        raise Refused(f"From 1 to {MOST_AT_ONCE} entries can be witnessed at once.")
    named = Entry.objects.filter(chain_id=campaign.pk, number__in=numbers, table_dice=True, audience=None)
    if strays := set(numbers) - set(named.values_list("number", flat=True)):
        raise Refused(f"Entry {min(strays)} has no table dice to witness.")
    found = throws(campaign, unwitnessed(campaign).filter(number__in=numbers))
    if not found:
        raise Refused("Those dice need no witness now: they have one already, or were undone.")
    if closed := [throw for throw in found if member not in throw.witnesses]:
        raise PermissionDenied(
            f"You cannot witness the dice of entry {closed[0].entry.number}. {who_can_witness(closed)}"
        )
    for group in by_side(found):
        for throw in group:
            operation.ledger.save(Witness(campaign=campaign, entry=throw.entry.number, member=member))
        entrant, battle = group[0].entrant, group[0].battle
        which = listed(throw.entry.number for throw in group)
        operation.ledger.log(
            "witness",
            f"The table dice of {entrant} are witnessed" if entrant else "Table dice are witnessed",
            about=[row.uuid for row in (entrant, battle) if row],
            lines=[note(f"{'Entries' if len(group) > 1 else 'Entry'} {which}.")],
        )
    return len(found)


def set_witness_rule(operation: Operation, required: bool) -> None:
    operation.require_organiser()
    campaign = operation.campaign
    if campaign.witnesses != required:
        campaign.witnesses, campaign.witnesses_from = required, operation.ledger.chain.length + 1
        operation.ledger.save(campaign)
        rule = "must be witnessed from now on" if required else "no longer need a witness"
        operation.ledger.log("settings", f"Table dice {rule}")


def require_witnessed(campaign: Campaign, entrants: Sequence[Entrant]) -> None:
    """Refuse a new battle to an entrant whose dice still lack a witness."""
    found = throws(campaign, owed(campaign))
    for entrant in entrants:
        if own := [throw for throw in found if throw.entrant == entrant]:
            raise Refused(
                f"{entrant} cannot fight again until their table dice are witnessed. {who_can_witness(own)} "
                "They are listed under Log, Witness."
            )


def witness_reminders(member: Member) -> list[Reminder]:
    """One for each entrant whose dice the member can witness, and for each of their own that is held up."""
    campaign = member.campaign
    waiting: dict[Entrant, list[Throw]] = defaultdict(list)
    for throw in throws(campaign, owed(campaign)):
        if throw.entrant and (member in throw.witnesses or throw.entrant.player_id == member.pk):
            waiting[throw.entrant].append(throw)
    found = []
    for entrant, own in waiting.items():
        text, action = "Their table dice need a witness", "Witness them"
        if entrant.player_id == member.pk:
            text, action = f"Their table dice hold up their next battle. {who_can_witness(own)}", "See the dice"
        found.append(Reminder(entrant, text, action, reverse("witness", args=[campaign.slug]), own[0].entry.at))
    return found
