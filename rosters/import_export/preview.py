"""A file, read and corrected, as the preview shows it."""

from dataclasses import dataclass
from functools import cached_property

from django.http import QueryDict

from campaign.engine.errors import Refused
from campaign.leagues.models import Campaign
from rosters.import_export import forms, games
from rosters.import_export.description import Description
from rosters.import_export.matching import fighter_types
from rosters.import_export.matching.arrival import Recognised
from rosters.import_export.matching.catalogue import Finding, catalogue_of
from rosters.import_export.matching.names import key
from rosters.import_export.matching.warband_types import HOME_MADE, warband_type
from rosters.import_export.reading import read
from rosters.import_export.writers.chat import counted
from rosters.operations.founding import unused_name
from rosters.presenters import cards
from rosters.store import warband_rules

MOST_SUGGESTED = 60  # looking for near misses is slow


@dataclass(frozen=True)
class Shown:
    """A fighter's card. One from our own export has nothing to correct, and one who is set aside has no `card`."""

    card: cards.Card | None
    found: Recognised | None = None
    form: forms.FighterForm | None = None


@dataclass(frozen=True)
class Doubt:
    finding: Finding
    options: list[tuple[str, str]]


class Preview:
    """Raises `Refused` for a file that cannot be imported. A correction that cannot be made is an error on its form."""

    def __init__(self, campaign: Campaign, text: str, sent: QueryDict | None) -> None:
        self.rules = rules = warband_rules(campaign.stack)
        reading = read(text)
        games.require_same_game(reading, campaign)
        games.prepare(reading, rules)
        self.arrival = games.arrive(reading, rules)
        self.described = described = reading if isinstance(reading, Description) else None
        name = self.arrival.sheet.roster.name
        self.form = forms.WarbandForm(sent, self.arrival, unused_name(campaign, name), described)
        fighters = described.fighters if described else []
        self.fighter_forms = [forms.FighterForm(sent, place, each, rules) for place, each in enumerate(fighters)]
        self.fault = ""
        if described and sent is not None:
            self._correct(described, sent)
        elif self.arrival.needs_a_type and sent and (counts_as := sent.get("band-counts_as")):
            self.arrival = games.arrive(reading, rules, counts_as)
        self.form.finish(self.arrival)
        if self.form.fields["name"].initial != name:
            self.arrival.warnings.insert(0, f"This campaign already has {name}, so this one needs another name.")

    def _correct(self, described: Description, sent: QueryDict) -> None:
        described.readings = forms.readings_in(sent)
        self.form.apply(described)
        for form in self.fighter_forms:
            form.apply()
        if chosen := next((form.fighter for form in self.fighter_forms if form.leads), None):
            for fighter in (each for each in described.fighters if each is not chosen):
                fighter.leader = False
                fighter.traits = [each for each in fighter.traits if key(each.name) != key("leader")]
        try:
            described.require_bounded()
            self.arrival = games.arrive(described, self.rules)
        except Refused as refusal:
            self.fault = str(refusal)

    @property
    def is_valid(self) -> bool:
        return not self.fault and not self.has_errors

    @property
    def has_errors(self) -> bool:
        return any(form.errors for form in (self.form, *self.fighter_forms))

    @property
    def type_shown(self) -> str:
        """Another type makes other fighters of everyone, which the player should see before importing."""
        roster = self.arrival.sheet.roster
        return "" if self.arrival.needs_a_type else f"{roster.type}{' home-made' * bool(roster.custom)}"

    @property
    def is_home_made(self) -> bool:
        """So that the player is asked what it counts as."""
        if not self.described:
            return "counts_as" in self.form.fields
        if self.arrival.needs_a_type:
            return self.described.choice == HOME_MADE
        return bool(self.arrival.sheet.roster.custom)

    @property
    def types_written(self) -> list[str]:
        if self.described:
            return list(dict.fromkeys(fighter_types.title(each.type) for each in self.described.fighters))
        return list(dict.fromkeys(each.title for each in self.arrival.sheet.roster.living))

    @cached_property
    def fighters(self) -> list[Shown]:
        sheet = self.arrival.sheet
        self.form.offer(self.arrival)
        if not self.described:
            return [Shown(cards.Card(sheet, warrior)) for warrior in sheet.roster.warriors]
        types, shown = fighter_types.FighterTypes(self.rules, warband_type(self.described, self.rules)), []
        for found, form in zip(self.arrival.fighters, self.fighter_forms, strict=True):
            form.offer(found, types)
            shown.append(Shown(cards.Card(sheet, found.warriors[0]) if found.warriors else None, found, form))
        return shown

    @property
    def present(self) -> list[Shown]:
        return [each for each in self.fighters if not each.card or each.card.warrior.alive]

    @property
    def fallen(self) -> list[Shown]:
        return [each for each in self.fighters if each.card and not each.card.warrior.alive]

    @cached_property
    def doubts(self) -> list[Doubt]:
        """Each name once, with guesses first."""
        found = {each.key: each for each in self.arrival.all_findings if each.status != "matched"}
        ordered, near = sorted(found.values(), key=lambda each: each.status != "guessed"), catalogue_of(self.rules)
        return [
            Doubt(each, forms.options_for(each, near.alternatives(each.mention) if place < MOST_SUGGESTED else []))
            for place, each in enumerate(ordered)
        ]

    @property
    def counts(self) -> dict[str, int]:
        """How many names matched, were guessed and are unknown."""
        arrival = self.arrival
        names = {each.key: each.status for each in arrival.all_findings} | {"": arrival.status}
        names |= {f"type {each.title}": each.status for each in arrival.fighters}
        statuses = ["matched" if status == "chosen" else status for status in names.values()]
        return {status: statuses.count(status) for status in ("matched", "guessed", "unknown")}

    @property
    def stash(self) -> list[str]:
        return counted(item.name for item in self.arrival.sheet.roster.gear(None))

    @property
    def effects(self) -> list[cards.Lasting]:
        return cards.lasting(self.arrival.sheet, None)
