"""A form for each kind of override. `apply` takes a valid one to its operation."""

from typing import Any, ClassVar

from django import forms

from campaign.leagues.acting import Operation
from rosters.forms.founding import reason_field
from rosters.models import Warband
from rosters.operations import move_item, overriding
from rosters.operations.amending import NAME_LENGTH
from rosters.presenters import quotes
from rosters.rules.sheet import Sheet
from rosters.schema.sections import WarbandRules
from rosters.store import OpenRoster

STASH = "The stash: one of each"
ROLES = [("hero", "Hero"), ("henchman", "Henchmen"), ("hired", "Hired sword")]


def _number(label: str, most: int, least: int = 0, initial: int = 0, **more: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, initial=initial, **more)


class OverrideForm(forms.Form):
    heading: ClassVar[str]
    about: ClassVar[str]
    priced: ClassVar[bool] = True

    def __init__(self, sheet: Sheet, *args: Any) -> None:
        super().__init__(*args)
        self.sheet, self.rules = sheet, sheet.rules
        self.fields.update(self.own_fields())
        if self.priced:
            self.fields["price"] = _number(f"Price for each, in {self.rules.resources['gold']}", 9999)
        self.fields["reason"] = reason_field()
        for field in self.fields.values():
            field.label = field.label and self.rules.terms.fill(str(field.label))

    def own_fields(self) -> dict[str, forms.Field]:
        raise NotImplementedError

    def apply(self, operation: Operation, warband: Warband) -> None:
        raise NotImplementedError

    @property
    def quoted(self) -> list[str]:
        """What a price or a move rests on: how many models a holder has, and who has each item."""
        roster = self.sheet.roster
        places = [quotes.of_place(self.sheet, item) for item in roster.items if "item" in self.fields]
        return [STASH, *map(quotes.of_group, roster.living), *places] if "holder" in self.fields else []

    def require_as_quoted(self, operation: Operation, warband: Warband) -> None:
        sheet, given = OpenRoster(operation, warband.uuid).sheet, self.cleaned_data
        holder = sheet.roster.warrior(given["holder"])
        quotes.require_quoted(self.data, quotes.of_group(holder) if holder else STASH)
        if item := quotes.item_on(sheet, given.get("item", "")):
            quotes.require_quoted(self.data, quotes.of_place(sheet, item))

    def holder_field(self) -> forms.Field:
        holders = [("", "The stash"), *((warrior.id, warrior.name) for warrior in self.sheet.roster.living)]
        return forms.ChoiceField(label="For", choices=holders, required=False)

    def score_fields(self, least: int, most: int) -> dict[str, forms.Field]:
        return {f"score_{id}": _number(id, most, least) for id in self.rules.characteristics}

    def take_scores(self, given: dict[str, Any]) -> dict[str, int]:
        return {id: given.pop(f"score_{id}") for id in self.rules.characteristics}

    @property
    def scores(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("score_")]


class AnyFighter(OverrideForm):
    heading = "Any fighter"
    about = "Take on a fighter from the rules, past any limit and at any price."

    def own_fields(self) -> dict[str, forms.Field]:
        lists = {
            self.sheet.type.name: self.sheet.type.fighters,
            "Hired swords": self.rules.hired_swords,
            "Dramatis Personae": self.rules.dramatis_personae,
            "Others": self.rules.other_fighters,
        }
        choices = [
            (name, [(f"{kind.role} {id}", f"{kind.name} ({kind.cost})") for id, kind in kinds.items()])
            for name, kinds in lists.items()
            if kinds
        ]
        return {
            "fighter": forms.ChoiceField(choices=choices),
            "count": _number("Models", overriding.LARGEST_GROUP, 1, 1),
        }

    def apply(self, operation: Operation, warband: Warband) -> None:
        given = dict(self.cleaned_data)
        role, type_id = given.pop("fighter").split(" ", 1)
        overriding.hire_anyway(operation, warband, type_id=type_id, role=role, **given)


class CustomFighter(OverrideForm):
    heading = "A home-made fighter"
    about = "A Hero, henchman or hired sword with a profile of your own."

    def own_fields(self) -> dict[str, forms.Field]:
        races = [("", "None"), *((id, id.replace("-", " ").capitalize()) for id in self.rules.maximums)]
        lists = [("", "None"), *((id, id.replace("-", " ").capitalize()) for id in self.rules.equipment_lists)]
        fields = {
            "title": forms.CharField(label="Type of $fighter", max_length=NAME_LENGTH),
            "name": forms.CharField(max_length=NAME_LENGTH, required=False),
            "role": forms.ChoiceField(label="Rank", choices=ROLES, initial="hero", widget=forms.RadioSelect),
            "count": _number("Models", overriding.LARGEST_GROUP, 1, 1),
            **self.score_fields(0, 20),
            "experience": _number("Starting $experience", 200),
            "upkeep": _number("Upkeep after each $battle", 999),
            "rating": forms.IntegerField(
                label="$Rating before $experience",
                min_value=0,
                max_value=999,
                required=False,
                help_text="Leave it empty for the usual one.",
            ),
            "maximums": forms.ChoiceField(label="Maximums", choices=races, required=False),
            "equipment": forms.ChoiceField(label="Equipment list", choices=lists, required=False),
            "skill_lists": forms.MultipleChoiceField(
                label="$Skill lists",
                choices=list(self.rules.skill_lists.items()),
                required=False,
                widget=forms.CheckboxSelectMultiple,
            ),
            "text": forms.CharField(label="Special rules", max_length=500, required=False),
        }
        unused = {"count": not self.rules.has_groups} | dict.fromkeys(
            ("upkeep", "rating"), "upkeep" not in self.rules.moments
        )
        return {name: field for name, field in fields.items() if not unused.get(name)}

    def apply(self, operation: Operation, warband: Warband) -> None:
        given = {"count": 1, "upkeep": 0} | self.cleaned_data
        given |= {"maximums": given["maximums"] or None, "equipment": given["equipment"] or None}
        given["upkeep"] = str(given["upkeep"])
        profile = self.take_scores(given)
        overriding.hire_custom(operation, warband, profile=profile, **given)


class AnyRecruit(OverrideForm):
    heading = "One more in a group"
    about = "Add a model past the limits on size, veterans or rare gear. In a draft it costs what the others did."

    def own_fields(self) -> dict[str, forms.Field]:
        groups = [(w.id, f"{w.name} ({w.count})") for w in self.sheet.roster.living if w.role == "henchman"]
        return {"warrior_id": forms.ChoiceField(label="Group", choices=groups)}

    def apply(self, operation: Operation, warband: Warband) -> None:
        overriding.enlarge_anyway(operation, warband, **self.cleaned_data)


class AnyItem(OverrideForm):
    heading = "Any item"
    about = "Gain an item from the rules with no roll, for anyone and at any price."

    def own_fields(self) -> dict[str, forms.Field]:
        items = sorted(self.rules.items.items(), key=lambda pair: pair[1].name.casefold())
        choices = [
            (category.name, [(id, f"{rule.name} ({rule.cost})") for id, rule in items if rule.category == key])
            for key, category in self.rules.categories.items()
        ]
        return {"type_id": forms.ChoiceField(label="Item", choices=choices), "holder": self.holder_field()}

    def apply(self, operation: Operation, warband: Warband) -> None:
        self.require_as_quoted(operation, warband)
        overriding.acquire_anyway(operation, warband, **self.cleaned_data)


class CustomItem(OverrideForm):
    heading = "A home-made item"
    about = "Anything that the rules do not list. It can raise or lower its bearer's characteristics."

    def own_fields(self) -> dict[str, forms.Field]:
        kinds = [(id, category.name) for id, category in self.rules.categories.items()]
        return {
            "name": forms.CharField(max_length=NAME_LENGTH),
            "category": forms.ChoiceField(label="Kind", choices=kinds),
            "text": forms.CharField(label="What it does", max_length=500, required=False),
            **self.score_fields(-9, 9),
            "holder": self.holder_field(),
        }

    def apply(self, operation: Operation, warband: Warband) -> None:
        self.require_as_quoted(operation, warband)
        given = dict(self.cleaned_data)
        modifies = self.take_scores(given)
        overriding.acquire_custom(operation, warband, modifies=modifies, **given)


class AnyMove(OverrideForm):
    heading = "Any move of gear"
    about = "Give someone something that the rules forbid, or take what cannot be parted with."
    priced = False

    def own_fields(self) -> dict[str, forms.Field]:
        roster = self.sheet.roster
        choices = [
            (holder.name if holder else "The stash", [(item.id, item.name) for item in roster.gear(holder)])
            for holder in (None, *roster.living)
            if roster.gear(holder)
        ]
        return {"item": forms.ChoiceField(choices=choices), "holder": self.holder_field()}

    def apply(self, operation: Operation, warband: Warband) -> None:
        self.require_as_quoted(operation, warband)
        given = self.cleaned_data
        move_item(operation, warband, given["item"], given["holder"], override=given["reason"])


OVERRIDES: dict[str, type[OverrideForm]] = {
    "fighter": AnyFighter,
    "custom-fighter": CustomFighter,
    "recruit": AnyRecruit,
    "item": AnyItem,
    "custom-item": CustomItem,
    "move": AnyMove,
}


def overrides_in(rules: WarbandRules) -> dict[str, type[OverrideForm]]:
    return {kind: form for kind, form in OVERRIDES.items() if rules.has_groups or form is not AnyRecruit}
