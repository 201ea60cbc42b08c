"""A form for each kind of correction. Each knows the operation that it stands for."""

from collections.abc import Iterable
from typing import Any, get_args

from django import forms

from campaign.engine.errors import Refused
from campaign.engine.packs.steps import rules_within
from campaign.engine.prose.expressions import capital
from campaign.leagues.acting import Operation
from campaign.web.forms import EditForm
from rosters.models import Warband
from rosters.operations import correcting
from rosters.rules.facts import AboutEffect, AboutItem
from rosters.rules.sheet import Sheet
from rosters.rules.state import Warrior
from rosters.schema.traits import EffectKind, EffectRule
from rosters.store import OpenRoster

Choices = Iterable[tuple[str, str]]


def number(label: str, initial: int | None, most: int, least: int = 0, required: bool = True) -> forms.Field:
    return forms.IntegerField(label=label, initial=initial, min_value=least, max_value=most, required=required)


def one_of(label: str, choices: Choices, initial: str = "", required: bool = True) -> forms.Field:
    return forms.ChoiceField(label=label, choices=list(choices), initial=initial, required=required)


def some_of(label: str, choices: Choices, initial: list[str]) -> forms.Field:
    """What he has comes first, and stays on offer even if it has left the rules."""
    names = dict(choices)
    ordered = [(id, names.get(id, id)) for id in dict.fromkeys([*initial, *names])]
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(
        label=label, choices=ordered, initial=list(dict.fromkeys(initial)), required=False, widget=widget
    )


def holders(sheet: Sheet, nobody: str) -> Choices:
    return [("", nobody), *((warrior.id, warrior.name) for warrior in sheet.roster.living)]


class Correction(forms.Form):
    """`prefix` tells the forms of one page apart."""

    title = ""
    button = "Correct it"

    def __init__(self, data: Any, sheet: Sheet) -> None:
        super().__init__(data if data and data.get("form") == self.prefix else None)
        self.sheet = sheet
        self.fields = self.ask() | {"reason": forms.CharField(max_length=200, help_text="The log will show it.")}
        for field in self.fields.values():
            field.label = field.label and sheet.rules.terms.fill(str(field.label))

    def ask(self) -> dict[str, forms.Field]:
        raise NotImplementedError

    def apply(self, operation: Operation, warband: Warband) -> None:
        raise NotImplementedError


class Edit(Correction, EditForm):
    """Applies only the fields that the organiser changed, so that it undoes nothing that happened meanwhile."""

    def edits(self, operation: Operation, warband: Warband) -> dict[str, Any]:
        self.sheet = OpenRoster(operation, warband.uuid).sheet
        now = {name: field.initial for name, field in self.ask().items()}
        if gone := [str(self[name].label) for name in self.changed_data if name not in (*now, "reason")]:
            raise Refused(f"This can no longer be set here: {', '.join(gone)}. Reload the page.")
        return self.changes(now)


class WarbandEdit(Edit):
    prefix, title = "warband", "Purse, tags and status"

    def ask(self) -> dict[str, forms.Field]:
        roster, rules = self.sheet.roster, self.sheet.rules
        used = {tag for kind in rules.warbands.values() for tag in (*kind.tags, *kind.alignments)}
        tags = {"tags": some_of("Tags", [each for each in rules.tags.items() if each[0] in used], roster.tags)}
        if roster.status == "draft":
            return tags
        purse = {
            f"purse_{id}": number(capital(word), roster.purse.get(id, 0), 1_000_000)
            for id, word in rules.resources.items()
        }
        return (
            purse | tags | {"status": one_of("Status", [("active", "Active"), ("retired", "Retired")], roster.status)}
        )

    def apply(self, operation: Operation, warband: Warband) -> None:
        correcting.correct_warband(operation, warband, self.edits(operation, warband), self.cleaned_data["reason"])


class WarriorEdit(Edit):
    prefix = "warrior"

    def __init__(self, data: Any, sheet: Sheet, warrior: Warrior) -> None:
        self.warrior = warrior
        super().__init__(data, sheet)

    def ask(self) -> dict[str, forms.Field]:
        warrior, rules = correcting.find_warrior(self.sheet, self.warrior.id), self.sheet.rules
        roles = [
            ("hero", "Hero"),
            ("henchman", "Henchman group" if rules.has_groups else "Henchman"),
            ("hired", "Hired sword"),
        ]
        skills = [(id, f"{skill.name} ({rules.skill_lists[skill.list_]})") for id, skill in rules.skills.items()]
        spells = [
            (id, f"{each.name} ({lore.name})") for lore in rules.lores.values() for id, each in lore.spells.items()
        ]
        fields = {
            "name": forms.CharField(max_length=60, initial=warrior.name),
            "role": one_of("Rank", roles, warrior.role),
            "count": number("Models (0 strikes $a_warrior off; 1 brings one back)", warrior.count, 50),
            "experience": number("$Experience", warrior.experience, 999),
            "advances": number("Advances taken, counting those of starting $experience", warrior.advances, 99),
            "leader": forms.BooleanField(label="Leads the $warband", initial=warrior.leader, required=False),
            "skills": some_of("$Skills", skills, warrior.skills),
            "skill_lists": some_of("$Skill lists", rules.skill_lists.items(), warrior.skill_lists),
            "spells": some_of("Spells and prayers", spells, warrior.spells),
        }
        if tiers := getattr(rules, "tiers", None):  # drawn from an army list
            for name in ("role", "advances", "leader", "skill_lists"):
                del fields[name]
            fields["tier"] = one_of("Tier", [(id, tier.name) for id, tier in tiers.items()], warrior.tier)
            fields["points"] = number("Points", warrior.points, 999)
            fields["allied"] = forms.BooleanField(label="An ally", initial=warrior.allied, required=False)
        for id, name in rules.characteristics.items():
            fields[f"profile_{id}"] = number(f"{name} as hired", warrior.profile.get(id), 99, required=False)
            fields[f"increases_{id}"] = number(f"{name} from advances", warrior.increases.get(id), 99, -99, False)
        return fields

    def plain(self) -> list[forms.BoundField]:
        names = ("name", "role", "tier", "points", "allied", "count", "experience", "advances", "leader")
        return [self[name] for name in names if name in self.fields]

    def lists(self) -> list[forms.BoundField]:
        lists = [self[name] for name in ("skills", "skill_lists", "spells") if name in self.fields]
        return [each for each in lists if each.subwidgets]

    def profile(self) -> list[tuple[str, forms.BoundField, forms.BoundField]]:
        return [
            (name, self[f"profile_{id}"], self[f"increases_{id}"])
            for id, name in self.sheet.rules.characteristics.items()
        ]

    def apply(self, operation: Operation, warband: Warband) -> None:
        edits = self.edits(operation, warband)
        correcting.correct_warrior(operation, warband, self.warrior.id, edits, self.cleaned_data["reason"])


class GiveItem(Correction):
    prefix, title, button = "give", "Give an item", "Give it"

    def ask(self) -> dict[str, forms.Field]:
        items = sorted(((id, item.name) for id, item in self.sheet.rules.items.items()), key=lambda item: item[1])
        return {"item": one_of("Item", items), "holder": one_of("To", holders(self.sheet, "The stash"), required=False)}

    def apply(self, operation: Operation, warband: Warband) -> None:
        data = self.cleaned_data
        correcting.give_item(operation, warband, data["item"], data["holder"], data["reason"])


class TakeItem(Correction):
    prefix, title, button = "take", "Take an item away", "Take it"

    def ask(self) -> dict[str, forms.Field]:
        roster = self.sheet.roster
        items = [AboutItem(self.sheet, item) for holder in (*roster.living, None) for item in roster.gear(holder)]
        return {"item": one_of("Item", [(item.id, f"{item.detail}: {item.label}") for item in items])}

    def apply(self, operation: Operation, warband: Warband) -> None:
        correcting.take_item(operation, warband, self.cleaned_data["item"], self.cleaned_data["reason"])


class LayEffect(Correction):
    prefix, title, button = "lay", "Lay a curse, boon or injury", "Lay it"

    def ask(self) -> dict[str, forms.Field]:
        return {
            "effect": one_of("From the rules", [(name, name) for name in correcting.ready_effects(self.sheet.rules)]),
            "holder": one_of(
                "On", holders(self.sheet, self.sheet.rules.terms.fill("The whole $warband")), required=False
            ),
        }

    def apply(self, operation: Operation, warband: Warband) -> None:
        data = self.cleaned_data
        correcting.lay_effect(operation, warband, data["effect"], data["holder"], data["reason"])


class LayOwnEffect(Correction):
    prefix, title, button = "own", "Lay one of your own", "Lay it"

    def ask(self) -> dict[str, forms.Field]:
        rules = self.sheet.rules
        ends = dict.fromkeys(step.until for step in rules_within(rules) if isinstance(step, EffectRule) and step.until)
        return {
            "name": forms.CharField(max_length=80),
            "text": forms.CharField(max_length=300, label="What it does"),
            "kind": one_of("Kind", [(kind, kind.capitalize()) for kind in get_args(EffectKind)], "curse"),
            "holder": one_of(
                "On", holders(self.sheet, self.sheet.rules.terms.fill("The whole $warband")), required=False
            ),
            "until": one_of(
                "Lasts until", [("", "it is lifted"), *((id, rules.moments[id]) for id in ends)], "", False
            ),
            "modifies": one_of(
                "Changes", [("", "No number"), *(rules.characteristics | rules.modifiers).items()], "", False
            ),
            "by": number("By", 0, 99, -99),
        }

    def apply(self, operation: Operation, warband: Warband) -> None:
        data = self.cleaned_data
        written = {name: data[name] for name in ("name", "text", "kind", "until")} | {"holder": data["holder"] or None}
        written["definition"] = {"modifies": {data["modifies"]: str(data["by"])}} if data["modifies"] else {}
        correcting.lay_own_effect(operation, warband, written, data["reason"])


class LiftEffect(Correction):
    prefix, title, button = "lift", "Lift a curse, boon or injury", "Lift it"

    def ask(self) -> dict[str, forms.Field]:
        effects = [AboutEffect(self.sheet, effect) for effect in self.sheet.roster.effects_in_force]
        return {"effect": one_of("Which", [(effect.id, effect.label) for effect in effects])}

    def apply(self, operation: Operation, warband: Warband) -> None:
        correcting.lift_effect(operation, warband, self.cleaned_data["effect"], self.cleaned_data["reason"])
