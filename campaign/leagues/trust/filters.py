"""Narrowing the log. Every filter is a query parameter, and they all combine."""

from collections import defaultdict
from typing import Any, cast

from django import forms
from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.utils.text import slugify

from campaign.leagues.log import names_of, readable_by
from campaign.leagues.models import Battle, Entrant, Member, Side, Witness
from campaign.leagues.trust import kinds
from campaign.ledger.models import Entry, recorded_models

SUBJECTS = ("warband", "warrior", "battle", "about")
DICE = {"app": "App dice", "table": "Table dice", "unwitnessed": "Table dice, not witnessed"}
Options = list[tuple[str, Any]]


def _one(what: str, label: str) -> forms.UUIDField:
    errors = {"invalid": f"That link names no {what}."}
    return forms.UUIDField(label=label, required=False, widget=forms.Select, error_messages=errors)


class LogFilter(forms.Form):
    """A field that does not validate is left out. One that names nothing in this campaign matches nothing."""

    warband = _one("warband", "Warband")
    warrior = _one("warrior", "Warrior")
    battle = _one("battle", "Battle")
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
        for name in SUBJECTS:
            field, word = self.fields[name], self.campaign.rules.word
            field.label, field.error_messages["invalid"] = (
                word(str(field.label)),
                word(str(field.error_messages["invalid"])),
            )
        self.full_clean()
        self.chosen = {name: value for name, value in self.cleaned_data.items() if value and name != "before"}

    def entries(self) -> QuerySet[Entry]:
        entries, chosen = readable_by(self.member), self.chosen
        for subject in {chosen[name] for name in SUBJECTS if name in chosen}:
            entries = entries.filter(mentions__subject=subject)
        if "person" in chosen:
            entries = entries.filter(actor=chosen["person"])
        if "kind" in chosen:
            entries = entries.filter(kind__in=self._kinds_in(chosen["kind"]))
        if "dice" in chosen:
            entries = entries.filter(app_dice=True) if chosen["dice"] == "app" else entries.filter(table_dice=True)
        if chosen.get("dice") == "unwitnessed":
            entries = entries.exclude(Exists(Witness.objects.filter(campaign=self.campaign, entry=OuterRef("number"))))
        return entries.filter(flagged=True) if "overrides" in chosen else entries

    def offer_options(self) -> dict[str, str]:
        """Fill the lists, and return what each filter in force is called."""
        options = {
            "warband": self._warbands(),
            "warrior": self._warriors(),
            "battle": self._battles(),
            "person": self._people(),
            "kind": self._kinds(),
        }
        called = {"dice": DICE.get(self.chosen.get("dice", ""), ""), "overrides": "Overrides"}
        for name, listed in options.items():
            value = str(self.chosen.get(name, ""))
            flat = dict(pair for id, each in listed for pair in (each if isinstance(each, list) else [(id, each)]))
            called[name] = flat.get(value, self.campaign.rules.word(f"Another {name}"))
            unlisted = [(value, called[name])] if value and value not in flat else []
            cast(forms.Select, self.fields[name].widget).choices = [("", "Any"), *listed, *unlisted]
        if about := str(self.chosen.get("about", "")):
            called["about"] = names_of(self.campaign, [about]).get(about, "One subject")
        return {name: called[name] for name in self.chosen}

    def _warbands(self) -> Options:
        entrants = Entrant.objects.filter(campaign=self.campaign).order_by("name")
        return [(str(id), name) for id, name in entrants.values_list("uuid", "name")]

    def _warriors(self) -> Options:
        """By warband, the dead included. Once a warband is chosen, only its own."""
        bands: dict[str, Options] = defaultdict(list)
        for model in recorded_models():
            if model.record_kind == "warrior":
                rows: QuerySet[Any] = model._default_manager.filter(**{model.chain_field: self.campaign.pk})
                for id, name, band_id, band in rows.order_by("name").values_list(
                    "uuid", "name", "warband__uuid", "warband__entrant__name"
                ):
                    if self.chosen.get("warband", band_id) == band_id or id == self.chosen.get("warrior"):
                        bands[band].append((str(id), name))
        return sorted(bands.items())

    def _battles(self) -> Options:
        battles = Battle.objects.filter(campaign=self.campaign).order_by("-round", "-pk")
        rounds: dict[str, Options] = defaultdict(list)
        for battle in battles.prefetch_related(Prefetch("sides", Side.objects.order_by("pk"))):
            rounds[self.campaign.rules.word(f"Round {battle.round}")].append(
                (str(battle.uuid), " v ".join(map(str, battle.sides.all())))
            )
        return list(rounds.items())

    def _people(self) -> Options:
        seats = Member.objects.filter(campaign=self.campaign).select_related("user")
        return sorted(((str(seat.uuid), str(seat)) for seat in seats), key=lambda pair: pair[1].casefold())

    def _groups(self) -> dict[str, dict[str, str]]:
        return kinds.grouped(self.campaign, list(readable_by(self.member).values_list("kind", flat=True).distinct()))

    def _kinds(self) -> Options:
        return [
            (group, [*([(_id_of(group), f"{group}: all")] if len(names) > 1 else []), *names.items()])
            for group, names in self._groups().items()
        ]

    def _kinds_in(self, value: str) -> list[str]:
        if not value.startswith(_id_of("")):
            return [value]
        return [kind for group, names in self._groups().items() if _id_of(group) == value for kind in names]


def _id_of(group: str) -> str:
    return f"all:{slugify(group, allow_unicode=True)}"
