"""The upload, and the corrections that a player makes on the preview."""

import re
from collections.abc import Sequence
from typing import Any, cast

from django import forms
from django.core import signing
from django.http import QueryDict

from campaign.engine.errors import Refused
from campaign.engine.expressions.values import LARGEST_NUMBER, UNSTORABLE
from campaign.engine.prose.expressions import capital
from rosters.import_export import reading
from rosters.import_export.description import MOST_EXPERIENCE, MOST_IN_GROUP, Description, Fighter, Mention
from rosters.import_export.matching import fighter_types, labels
from rosters.import_export.matching.arrival import Arrival, Recognised
from rosters.import_export.matching.catalogue import OTHERWISE, Finding
from rosters.import_export.matching.warband_types import HOME_MADE
from rosters.import_export.readers import phrases
from rosters.import_export.writers.spreadsheet import RANKS
from rosters.operations.amending import NAME_LENGTH
from rosters.schema.sections import WarbandRules

LEFT_OUT, LEADER = "left-out", "leader"
_SALT = "rosters.import_export"


def sealed(text: str) -> str:
    """The file travels with the preview's form, so that nothing is stored until the import."""
    return signing.dumps(text, salt=_SALT, compress=True)


def unsealed(source: str) -> str:
    try:
        return str(signing.loads(source, salt=_SALT))
    except signing.BadSignature:
        raise Refused("That form was incomplete. Choose the file again.") from None


class SourceForm(forms.Form):
    file = forms.FileField(label="Choose a file", required=False, allow_empty_file=True)
    text = forms.CharField(
        label="Or paste it",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 7, "spellcheck": "false", "autocapitalize": "off", "wrap": "off"}),
        help_text="The text of the file, or cells copied from a spreadsheet.",
    )

    def source(self) -> tuple[str, str]:
        """Its text, and any note on where in the file that was."""
        if not self.is_valid():
            raise Refused(" ".join(str(error) for errors in self.errors.values() for error in errors))
        upload = self.cleaned_data["file"]
        return reading.text_of(upload) if upload else (self.cleaned_data["text"], "")


def _storable(text: str) -> None:
    if UNSTORABLE.search(text):
        raise forms.ValidationError("This holds a control character.")


def _line(label: str, initial: str, longest: int, **more: Any) -> forms.CharField:
    return forms.CharField(label=label, initial=initial, max_length=longest, validators=[_storable], **more)


def _lines(label: str, mentions: list[Mention]) -> forms.CharField:
    widget = forms.Textarea({"rows": min(8, len(mentions) + 2), "placeholder": "One on each line"})
    return _line(label, "\n".join(map(str, mentions)), 100_000, required=False, widget=widget)


def _choice(label: str) -> forms.CharField:
    """What is on offer depends on the other corrections. A choice that no longer fits them is passed over."""
    return forms.CharField(label=label, required=False, widget=forms.Select)


def _offer(field: forms.Field, choices: Sequence[tuple[str, Any]]) -> None:
    cast(forms.Select, field.widget).choices = choices


class _Corrections(forms.Form):
    """A field that was not sent is as the file has it."""

    def __init__(self, sent: QueryDict | None, prefix: str, fields: dict[str, forms.Field]) -> None:
        super().__init__(prefix=prefix, label_suffix="")
        self.fields = fields
        if sent is not None:
            self.is_bound = True
            self.data = {
                self.add_prefix(name): sent.get(self.add_prefix(name), field.initial) for name, field in fields.items()
            }

    def changed(self, name: str) -> bool:
        if not self.is_bound or not self.is_valid():
            return False
        now, before = self.cleaned_data[name], self.fields[name].initial
        return bool(now.split() != (before or "").split() if isinstance(now, str) else now != before)

    def mentions(self, name: str, before: list[Mention], kind: str) -> list[Mention]:
        """A line that is as it was keeps what else the file said of it."""
        if not self.changed(name):
            return before
        known, found = {each.name: each for each in before}, []
        for line in filter(None, map(phrases.one_line, self.cleaned_data[name].splitlines())):
            typed = Mention(line, kind) if line in known else phrases.mention(line[:300], kind)
            was = known.get(typed.name, typed)
            found.append(Mention(typed.name, was.kind, typed.count, was.text, was.paid, was.modifies))
        return found


class FighterForm(_Corrections):
    def __init__(self, sent: QueryDict | None, place: int, fighter: Fighter, rules: WarbandRules) -> None:
        self.fighter, self.rules = fighter, rules
        profile = " ".join(f"{id}{' ' * (len(id) > 2)}{score}" for id, score in fighter.profile.items())
        number: dict[str, Any] = {"min_value": 0, "required": False}
        fields: dict[str, forms.Field] = {
            "name": _line("Name", fighter.name[:NAME_LENGTH], NAME_LENGTH, required=False),
            "type": _choice("Type"),
            "rank": _choice("Rank"),
            "count": forms.IntegerField(label="Models", initial=fighter.count, max_value=MOST_IN_GROUP, **number),
            "experience": forms.IntegerField(
                label=rules.terms.Experience, initial=fighter.experience, max_value=MOST_EXPERIENCE, **number
            ),
            "cost": forms.IntegerField(label="Cost to hire", initial=fighter.cost, max_value=1000, **number),
            "upkeep": forms.IntegerField(label="Upkeep", max_value=1000, **number),
            "rating": forms.IntegerField(
                label="Base rating", initial=fighter.usual.get("rating"), max_value=1000, **number
            ),
            "profile": _line("Profile", profile, 300, required=False, help_text="As in play, with injuries counted."),
            "raised": _line(
                "Raised by advances", "", 300, required=False, help_text="Such as “WS, A”. Each can rise only once."
            ),
            "gear": _lines("Equipment", fighter.gear),
            "traits": _lines(rules.terms.fill("$Skills, spells and injuries"), fighter.traits),
        }
        super().__init__(sent, f"w{place}", fields)

    def clean_profile(self) -> str:
        self.typed = Fighter("", "Profile")
        try:
            self.typed.columns = phrases.labelled_values(self.cleaned_data["profile"])
            labels.sort_columns(self.typed, self.rules, Description(""))
        except (ValueError, Refused) as fault:
            raise forms.ValidationError(capital(str(fault))) from None
        if self.typed.notes:
            known = ", ".join(self.rules.characteristics)
            raise forms.ValidationError(f"“{self.typed.notes[0]}” is no score of a characteristic. They are {known}.")
        return str(self.cleaned_data["profile"])

    def clean_raised(self) -> str:
        typed, ids = self.cleaned_data["raised"], labels.characteristics(self.rules)
        names = [] if phrases.is_blank(typed) else [name for name in re.split(r"[,;]| and ", typed) if name.strip()]
        names = [part for name in names for part in ([name] if labels.plain(name) in ids else name.split())]
        if odd := next((name for name in names if labels.plain(name) not in ids), None):
            raise forms.ValidationError(
                f"“{odd}” is no characteristic. They are {', '.join(self.rules.characteristics)}."
            )
        self.raised = [ids[labels.plain(name)] for name in names]
        return str(typed)

    def apply(self) -> None:
        fighter = self.fighter
        for name in ("name", "count", "experience"):
            if self.changed(name) and (name != "count" or self.cleaned_data[name] is not None):
                setattr(fighter, name, self.cleaned_data[name])
        if self.changed("cost") and self.cleaned_data["cost"] is not None:
            fighter.cost = self.cleaned_data["cost"]
        if self.changed("upkeep"):
            fighter.usual["upkeep"] = str(self.cleaned_data["upkeep"])
        if self.changed("rating"):
            fighter.usual["rating"] = self.cleaned_data["rating"]
        if self.changed("profile"):
            fighter.profile, fighter.before_gear = self.typed.profile, False
        if self.changed("raised"):
            fighter.raised = self.raised
        if self.changed("type"):
            fighter.choice = self.cleaned_data["type"]
        if self.changed("rank") and (rank := self.cleaned_data["rank"]) in (*RANKS, LEADER, LEFT_OUT):
            fighter.left_out, fighter.leader = rank == LEFT_OUT, rank == LEADER
            fighter.role = {LEADER: "hero", LEFT_OUT: fighter.role}.get(rank, rank)
        fighter.gear = self.mentions("gear", fighter.gear, "item")
        fighter.traits = self.mentions("traits", fighter.traits, "rule")

    @property
    def leads(self) -> bool:
        return self.changed("rank") and self.cleaned_data["rank"] == LEADER

    def offer(self, found: Recognised, types: fighter_types.FighterTypes) -> None:
        as_read = f"As in the file: {self.fighter.type[:40]}"
        _offer(self.fields["type"], [("", as_read), *types.choices(), (HOME_MADE, "A home-made type")])
        rank = "As in the file" if self.changed("rank") else RANKS[found.role] if found.warriors else "Set aside"
        ranks = [(LEADER, "Leader"), *RANKS.items(), (LEFT_OUT, "Only in the notes")]
        _offer(self.fields["rank"], [("", rank), *(each for each in ranks if each[1] != rank)])


class WarbandForm(_Corrections):
    """Its name and purse, and for a file of another tool its type and stash."""

    def __init__(self, sent: QueryDict | None, first: Arrival, name: str, described: Description | None) -> None:
        roster, rules = first.sheet.roster, first.sheet.rules
        self.described, self.rules, self.first = described, rules, first
        fields: dict[str, forms.Field] = {"name": _line("Name", name, NAME_LENGTH)}
        for id, word in rules.resources.items():
            fields[f"purse-{id}"] = forms.IntegerField(
                label=f"{capital(word)} in hand" if id == "gold" else capital(word),
                initial=roster.purse.get(id, 0),
                min_value=0,
                max_value=LARGEST_NUMBER,
            )
        if described or first.type_written:
            fields["counts_as"] = _choice("It counts as")
            fields["counts_as"].help_text = "For its size, its hired swords, and what it may do in an encounter."
        if described:
            fields |= {"type": _choice("Type"), "alignment": _choice("Side"), "stash": _lines("Stash", described.stash)}
        elif roster.status == "retired" and roster.living:
            fields["status"] = _choice("It has retired")
            _offer(fields["status"], [("", "Keep it retired"), ("active", "Bring it back into play")])
        super().__init__(sent, "band", fields)

    @property
    def purse(self) -> list[forms.BoundField]:
        return [self[f"purse-{id}"] for id in self.rules.resources]

    def apply(self, described: Description) -> None:
        for name, target in (("type", "choice"), ("counts_as", "counts_as"), ("alignment", "alignment")):
            if self.changed(name):
                setattr(described, target, self.cleaned_data[name])
        described.purse |= {id: self.cleaned_data[f"purse-{id}"] for id in self._corrected()}
        described.stash = self.mentions("stash", described.stash, "item")

    def _corrected(self) -> list[str]:
        return [id for id in self.rules.resources if self.changed(f"purse-{id}")]

    def finish(self, arrival: Arrival) -> None:
        """The purse is what the form shows, even where a correction would have changed a guess."""
        roster = arrival.sheet.roster
        given = (
            self.cleaned_data if self.is_bound and self.is_valid() else {n: f.initial for n, f in self.fields.items()}
        )
        roster.name = phrases.one_line(given["name"])
        roster.purse |= {
            id: amount for id in self.rules.resources if (amount := given[f"purse-{id}"]) or id in roster.purse
        }
        if given.get("status") == "active":
            roster.status = "active"

    def _types(self, likeliest: tuple[str, ...]) -> list[tuple[str, Any]]:
        names = {id: kind.name for id, kind in self.rules.warbands.items()}
        others = sorted(((id, name) for id, name in names.items() if id not in likeliest), key=lambda pair: pair[1])
        return [("Likeliest", [(id, names[id]) for id in likeliest]), ("Others", others)] if likeliest else [*others]

    def offer(self, arrival: Arrival) -> None:
        sheet, first = arrival.sheet, self.first
        if "counts_as" in self.fields:
            _offer(self.fields["counts_as"], [("", "Choose…"), *self._types(arrival.likeliest)])
        if not self.described:
            return
        as_read = "Choose…" if first.needs_a_type else first.sheet.type.name
        _offer(self.fields["type"], [("", as_read), (HOME_MADE, "A home-made type"), *self._types(first.likeliest)])
        sides = sorted(sheet.type.alignments, key=lambda tag: tag not in sheet.roster.tags)
        _offer(self.fields["alignment"], [(tag, self.rules.tags[tag]) for tag in sides])


def readings_in(sent: QueryDict | None) -> dict[str, str]:
    return {name.removeprefix("as-"): str(value) for name, value in (sent or {}).items() if name.startswith("as-")}


def options_for(finding: Finding, near: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """The first leaves a doubtful name as it was read."""
    now = f"{finding.sort}:{finding.id}" if finding.id else finding.sort
    label = finding.name if finding.id else OTHERWISE.get(finding.sort, "A home-made spell")
    others = [*near, *OTHERWISE.items()]
    return [(now if finding.status == "chosen" else "", label), *(each for each in others if each[0] != now)]
