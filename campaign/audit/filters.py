"""Narrowing the log. Every filter is a query parameter, and they all combine."""

from functools import cached_property
from heapq import nlargest
from typing import Any, cast

from django import forms
from django.db import connection
from django.db.models import Exists, F, OuterRef, QuerySet

from campaign.audit import kinds, options
from campaign.leagues.log import LogEntry, log_entries, mentioning, names_of, newest_first, readable_by
from campaign.leagues.models import Member, Witness
from campaign.leagues.season.history import Season
from campaign.ledger.models import Entry

# Those with the fewest entries come first, since the first that is chosen leads the search.
SUBJECTS = ("battle", "warrior", "about", "warband")
DICE = {"app": "App dice", "table": "Table dice", "unwitnessed": "Table dice, not witnessed"}


def _one(what: str, label: str) -> forms.UUIDField:
    errors = {"invalid": f"That link names no {what}."}
    return forms.UUIDField(label=label, required=False, widget=forms.Select, error_messages=errors)


class LogFilter(forms.Form):
    """A field that does not validate is left out. One that names nothing in this campaign matches nothing."""

    warband = _one("$warband", "$Warband")
    warrior = _one("$warrior", "$Warrior")
    battle = _one("$battle", "$Battle")
    person = _one("person", "Person")
    kind = forms.CharField(required=False, max_length=200, widget=forms.Select)
    dice = forms.ChoiceField(
        required=False,
        choices=[("", "Any"), *DICE.items()],
        error_messages={"invalid_choice": f"The choices are: {', '.join(DICE)}."},
    )
    overrides = forms.BooleanField(label="Overrides only", required=False)
    about = _one("warband or warrior", "About")
    before = forms.IntegerField(
        required=False, min_value=1, max_value=2**31 - 1, error_messages={"invalid": "That link names no entry."}
    )

    def __init__(self, member: Member, query: Any) -> None:
        super().__init__(query, label_suffix="")
        self.member, self.campaign = member, member.campaign
        self.season = Season(self.campaign)
        for name in SUBJECTS:
            field, terms = self.fields[name], self.campaign.rules.terms
            field.label, field.error_messages["invalid"] = (
                terms.fill(str(field.label)),
                terms.fill(str(field.error_messages["invalid"])),
            )
        self.full_clean()
        self.chosen = {name: value for name, value in self.cleaned_data.items() if value and name != "before"}

    def entries(self) -> QuerySet[Entry]:
        """All that match."""
        entries = self._of_any_kind(None)
        return entries.filter(kind__in=self._kinds) if "kind" in self.chosen else entries

    def page(self, before: int | None, size: int) -> list[LogEntry]:
        """Newest first."""
        entries = self._of_any_kind(before)
        if "kind" in self.chosen and (len(self._kinds) < 2 or self.chosen.keys() & SUBJECTS):
            entries = entries.filter(kind__in=self._kinds)
        elif "kind" in self.chosen:
            # Asked for several kinds at once, a database may go through the whole log and not by the index.
            numbers = [
                n for kind in self._kinds for n in entries.filter(kind=kind).values_list("number", flat=True)[:size]
            ]
            entries = Entry.objects.filter(chain_id=self.campaign.pk, number__in=nlargest(size, numbers)).order_by(
                "-number"
            )
        if connection.vendor == "postgresql" and self.chosen.keys() & SUBJECTS and self.chosen.keys() - SUBJECTS:
            # An order that no index has. Or it would walk the whole log in the hope of early matches.
            entries = entries.order_by((F("number") + 0).desc())
        return log_entries(self.campaign, entries, size, self.season.members)

    def _of_any_kind(self, before: int | None) -> QuerySet[Entry]:
        chosen = self.chosen
        about, *others = dict.fromkeys(chosen[name] for name in SUBJECTS if name in chosen) or [None]
        entries = newest_first(readable_by(self.member), self.campaign.pk, about, before)
        entries = entries.filter(*(mentioning(subject) for subject in others if subject))
        if "person" in chosen:
            merged = [member.uuid for member in self.season.members if member.merged_into == chosen["person"]]
            entries = entries.filter(actor__in=[chosen["person"], *merged])
        if "dice" in chosen:
            entries = entries.filter(app_dice=True) if chosen["dice"] == "app" else entries.filter(table_dice=True)
        if chosen.get("dice") == "unwitnessed":
            entries = entries.exclude(Exists(Witness.objects.filter(campaign=self.campaign, entry=OuterRef("number"))))
        return entries.filter(flagged=True) if "overrides" in chosen else entries

    def offer_options(self) -> dict[str, str]:
        """Fill the lists, and return what each filter in force is called."""
        chosen, terms = self.chosen, self.campaign.rules.terms
        lists = {
            "warband": options.named(self.season.entrants),
            "warrior": options.warriors(self.campaign, chosen.get("warband"), chosen.get("warrior")),
            "battle": options.battles(self.campaign, chosen.get("warband"), chosen.get("battle")),
            "person": options.named(member for member in self.season.members if not member.merged_into),
            "kind": options.kinds(self._groups),
        }
        called = {"dice": DICE.get(self.chosen.get("dice", ""), ""), "overrides": "Overrides"}
        for name, (listed, whole) in lists.items():
            if not whole:
                self[name].help_text = terms.fill("To list more, choose $a_warband and tap Show.")
            value = str(self.chosen.get(name, ""))
            flat = dict(pair for id, each in listed for pair in (each if isinstance(each, list) else [(id, each)]))
            called[name] = flat.get(value, f"Another {terms.get(name, name)}")
            unlisted = [(value, called[name])] if value and value not in flat else []
            cast(forms.Select, self.fields[name].widget).choices = [("", "Any"), *listed, *unlisted]
        if about := str(self.chosen.get("about", "")):
            called["about"] = names_of(self.campaign, [about]).get(about, "One subject")
        return {name: called[name] for name in self.chosen}

    @cached_property
    def _kinds(self) -> list[str]:
        return options.kinds_in(self.chosen["kind"], self._groups)

    @cached_property
    def _groups(self) -> dict[str, dict[str, str]]:
        return kinds.grouped(self.campaign, kinds.seen_by(self.member))
