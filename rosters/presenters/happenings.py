"""What is worth telling in the changes that entries made to rosters."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.urls import reverse

from campaign.engine.prose.expressions import listed
from campaign.leagues.happenings import Happening, Sitter
from campaign.leagues.models import Campaign
from campaign.ledger.models import Entry
from rosters.models import Warrior
from rosters.schema.sections import WarbandRules
from rosters.store import warband_rules

Written = dict[str, Any]
# Entries of these kinds move things about, and tell of nothing that befell anyone.
HOUSEKEEPING = (
    "founding",
    "hire",
    "enlist",
    "upgrade",
    "replace",
    "purchase",
    "buy",
    "move",
    "barter",
    "trade",
    "import",
)
NOTABLE_SET = 5  # matching dice


@dataclass(frozen=True)
class _Known:
    name: str
    role: str
    warband: str


def happenings(campaign: Campaign, entries: Sequence[Entry]) -> Iterator[Happening]:
    telling = [entry for entry in entries if entry.kind not in HOUSEKEEPING and entry.content["changes"]]
    changes = [change for entry in telling for change in entry.content["changes"]]
    ids = {change["id"] for change in changes if change["kind"] == "warrior"}
    ids |= {record.get("holder") for change in changes for record in (change["before"], change["after"]) if record}
    rows = Warrior.objects.filter(campaign=campaign, uuid__in=ids - {None}).values_list(
        "uuid", "name", "role", "warband__uuid"
    )
    known = {str(id): _Known(name, role, str(warband)) for id, name, role, warband in rows}
    rules = warband_rules(campaign.stack)
    for entry in telling:
        yield from _finds(rules, entry)
        for change in entry.content["changes"]:
            before, after = change["before"], change["after"]
            if change["kind"] == "warrior" and before and after and change["id"] in known:
                yield from _of_a_warrior(rules, entry, change["id"], known[change["id"]], before, after)
            elif change["kind"] == "effect" and not (before and after):
                yield from _of_an_effect(entry, before or after, known, laid=bool(after))


def _of_a_warrior(
    rules: WarbandRules, entry: Entry, id: str, who: _Known, before: Written, after: Written
) -> Iterator[Happening]:
    if (lost := after.get("lost", 0) - before.get("lost", 0)) > 0:
        fate = after.get("fate") or "Lost."
        several = before.get("count", 1) > 1 or (who.role == "henchman" and rules.has_groups)
        text = (
            f"{who.name}: {'one is' if lost == 1 else f'{lost} are'} lost."
            if several
            else f"{who.name}: {fate[:1].lower()}{fate[1:]}"
        )
        yield Happening(entry, "death", text, who.warband, id, notable=who.role == "hero" and entry.kind != "dismissal")
    learned = [
        rules.skills[each].name
        for each in after.get("skills", ())
        if each not in before["skills"] and each in rules.skills
    ]
    if learned:
        yield Happening(entry, "advance", f"{who.name} learns {listed(learned)}.", who.warband, id)
    if after.get("role") == "hero":
        yield Happening(entry, "advance", f"{who.name} becomes {rules.terms.fill('$a_hero')}.", who.warband, id)
    if after.get("leader"):
        yield Happening(entry, "advance", f"{who.name} takes the lead.", who.warband, id)


def _of_an_effect(entry: Entry, effect: Written, known: dict[str, _Known], laid: bool) -> Iterator[Happening]:
    holder = effect.get("holder") or ""
    name = known[holder].name if holder in known else ""
    if effect["kind"] == "curse":
        text = (
            f"A curse falls{name and f' on {name}'}: {effect['name']}."
            if laid
            else f"A curse is lifted{name and f' from {name}'}: {effect['name']}."
        )
        yield Happening(entry, "curse" if laid else "lifted", text, effect["warband"], holder)
    elif effect["kind"] == "injury" and laid and name:
        yield Happening(entry, "injury", f"{name}: {effect['name'].lower()}.", effect["warband"], holder)


def _finds(rules: WarbandRules, entry: Entry) -> Iterator[Happening]:
    """Where the warband went, and what came to it for nothing."""
    changes = entry.content["changes"]
    recruits = {change["id"] for change in changes if change["kind"] == "warrior" and not change["before"]}
    new = [change["after"] for change in changes if change["kind"] == "item" and not change["before"]]
    lost = {change["before"].get("type") for change in changes if change["kind"] == "item" and not change["after"]}
    items = [each for each in new if not each["paid"] and each["holder"] not in recruits and each["type"] not in lost]
    place = next(
        (line for line in entry.content["lines"] if line.get("table") == "exploration" and line.get("row")), None
    )
    if not (place or items):
        return
    warband = items[0]["warband"] if items else entry.content["about"][0]
    names = listed(f"{name} ×{n}" if n > 1 else name for name, n in Counter(each["name"] for each in items).items())
    text = f"Came upon: {place['text']}{names and f', and took {names}'}." if place else f"Gained: {names}."
    unique = any(each["type"] in rules.items and rules.items[each["type"]].unique for each in items)
    rare = bool(place and len(place["row"].split()) >= NOTABLE_SET)
    yield Happening(entry, "find", text, warband, notable=unique or rare)


def sitter(campaign: Campaign, id: UUID) -> Sitter | None:
    if not (found := Warrior.objects.filter(campaign=campaign, uuid=id).select_related("warband__entrant").first()):
        return None
    entrant = found.warband.entrant
    own_page = entrant.kind == "warband"
    return Sitter(
        found.name,
        entrant,
        reverse("warrior", args=[campaign.slug, entrant.uuid, id]) if own_page else entrant.url_in(campaign),
    )
