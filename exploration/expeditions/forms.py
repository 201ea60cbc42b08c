from collections.abc import Sequence
from typing import Any

from django import forms

from campaign.leagues.models import Entrant
from campaign.web.forms import EditForm
from exploration.expeditions.operations.impulses import HIGHEST_INITIATIVE, OVERTAKEN, Character
from exploration.expeditions.rules.schema import MOST_MARKERS, ExpeditionRules, Troop
from exploration.expeditions.rules.troops import Recruit
from rosters.operations.amending import NAME_LENGTH

MOST_POINTS, MOST_LISTED, HIGHEST_SCORE = 999, 12, 20


class NamesField(forms.CharField):
    """Names with commas between."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, max_length=400, **options)

    def clean(self, value: Any) -> list[str]:
        names = [" ".join(name.split()) for name in super().clean(value).split(",") if name.strip()]
        if len(names) > MOST_LISTED or any(len(name) > NAME_LENGTH or not name.isprintable() for name in names):
            raise forms.ValidationError(f"List up to {MOST_LISTED}, each of at most {NAME_LENGTH} characters.")
        return list({name.casefold(): name for name in names}.values())


class TroopForm(forms.Form):
    """A troop from the player's own army book."""

    title = forms.CharField(max_length=NAME_LENGTH, label="Troop", help_text="As the army book has it: Troll Slayer.")
    name = forms.CharField(max_length=NAME_LENGTH, required=False, label="The member’s name", help_text="It can wait.")
    points = forms.IntegerField(min_value=1, max_value=MOST_POINTS, label="Points, gear included")
    allied = forms.BooleanField(required=False, label="From an allied army list")
    abilities = NamesField(
        label="Abilities", help_text="With commas between: Slayer, Unbreakable. Each makes skills 1 XP dearer."
    )
    other_gear = NamesField(label="Other gear from the sponsor", help_text="With commas between.")
    hide = forms.IntegerField(
        min_value=0, max_value=5, required=False, label="Armour save from a hide or mount", help_text="1 is a 6+ save."
    )

    def __init__(self, rules: ExpeditionRules, data: Any, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        self.rules = rules
        tiers = [(id, tier.name) for id, tier in sorted(rules.tiers.items(), key=lambda each: each[1].rank)]
        self.fields["tier"] = forms.ChoiceField(choices=tiers, initial=tiers[0][0], widget=forms.RadioSelect)
        self.fields["gear"] = forms.MultipleChoiceField(
            choices=[(id, item.name) for id, item in rules.items.items() if item.for_sale],
            required=False,
            widget=forms.CheckboxSelectMultiple,
            label="Gear from the sponsor",
        )
        for id, name in rules.characteristics.items():
            wrong = f"{name} is a whole number from 0 to {HIGHEST_SCORE}."
            self.fields[f"score-{id}"] = forms.IntegerField(
                min_value=0,
                max_value=HIGHEST_SCORE,
                label=id,
                widget=forms.NumberInput({"aria-label": name}),
                error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), wrong),
            )

    @property
    def scores(self) -> list[forms.BoundField]:
        return [self[f"score-{id}"] for id in self.rules.characteristics]

    @property
    def recruit(self) -> Recruit:
        """An ability that the rules know as a skill, such as Casting, works as that skill."""
        given, skills = self.cleaned_data, {skill.name.casefold(): id for id, skill in self.rules.skills.items()}
        written = {
            "name": " ".join(given["title"].split()),
            "role": "hero",
            "tier": given["tier"],
            "cost": given["points"],
            "profile": {id: given[f"score-{id}"] for id in self.rules.characteristics},
            "abilities": [skills.get(name.casefold(), name) for name in given["abilities"]],
            "items": list(dict.fromkeys(given["gear"])),
            "modifies": {"hide": given["hide"]} if given["hide"] else {},
        }
        return Recruit("", Troop.model_validate(written), given["allied"], other_gear=given["other_gear"])


class LayoutForm(forms.Form):
    def __init__(self, rules: ExpeditionRules, data: Any, initial: dict[str, Any], sides: int = 0) -> None:
        """With no `sides` yet, the markers are counted for each team."""
        super().__init__(data, initial=initial)
        scenarios = [(id, scenario.name) for id, scenario in rules.scenarios.items()]
        self.fields["scenario"] = forms.ChoiceField(
            choices=scenarios, widget=forms.RadioSelect, help_text="It picks the table for encounters."
        )
        self.fields["markers"] = forms.IntegerField(
            min_value=1,
            max_value=MOST_MARKERS * (sides or 1),
            label="Markers on the table" if sides else "Markers for each team",
            help_text="Number them from 1, and spread them over the table.",
        )


class LayoutEditForm(LayoutForm, EditForm):
    """For a table that has its teams already."""


class MeetingForm(LayoutForm):
    def __init__(self, rules: ExpeditionRules, data: Any, initial: dict[str, Any], rivals: Sequence[Entrant]) -> None:
        super().__init__(rules, data, initial)
        self.rivals = {str(rival.uuid): rival for rival in rivals}
        self.fields["opponents"] = forms.MultipleChoiceField(
            choices=[(id, rival.name) for id, rival in self.rivals.items()],
            required=False,
            widget=forms.CheckboxSelectMultiple,
            label="Who else is going?",
        )
        self.fields["guest"] = forms.CharField(
            required=False, max_length=NAME_LENGTH, label="A guest team", help_text="One from outside the league."
        )

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["opponents"] or self.cleaned_data["guest"]):
            raise forms.ValidationError("Pick another team, or name a guest.")

    @property
    def entrants(self) -> list[Entrant]:
        return [self.rivals[id] for id in dict.fromkeys(self.cleaned_data["opponents"])]


class CharacterForm(forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH, label="Name")
    speed = forms.IntegerField(min_value=1, label="Speed")
    initiative = forms.IntegerField(min_value=0, max_value=HIGHEST_INITIATIVE, label="Initiative")


class PaceForm(EditForm):
    def __init__(self, data: Any, character: Character, fastest: int) -> None:
        super().__init__(data, initial=character.pace, auto_id=f"%s-{character.id}")
        for name, least, most in (("speed", 1, fastest), ("initiative", 0, HIGHEST_INITIATIVE)):
            wrong = f"{name.capitalize()} is from {least} to {most}."
            errors = dict.fromkeys(("required", "invalid", "min_value", "max_value"), wrong)
            self.fields[name] = forms.IntegerField(min_value=least, max_value=most, error_messages=errors)


class CastForm(forms.Form):
    """Who is on the impulse chart, from `among`."""

    def __init__(self, data: Any, among: Sequence[Character]) -> None:
        super().__init__(data, auto_id=False)
        self.among = among
        self.fields["who"] = forms.MultipleChoiceField(
            choices=[(each.id, each.name) for each in among],
            required=False,
            error_messages={"invalid_choice": OVERTAKEN},
        )

    @property
    def teams(self) -> dict[str, list[tuple[Character, bool]]]:
        """Each team's characters, and whether each is ticked."""
        ticked, teams = self["who"].value() or (), dict.fromkeys(each.team for each in self.among)
        return {team: [(each, each.id in ticked) for each in self.among if each.team == team] for team in teams}
