from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms

from campaign.engine.packs.labels import Section
from campaign.engine.packs.schema import Pack
from campaign.engine.packs.switches import BLANK, LONGEST_ANSWER, Answers, Blank, Switch

Shelf = tuple[str, list[tuple[str, str]]]


def _shelves(section: str, settings: Sequence[Pack]) -> list[Shelf]:
    """The entries of a section in any of the settings, as the editor groups them."""
    field = type(settings[0]).model_fields.get(section)
    labels = [note for note in (field.metadata if field else ()) if isinstance(note, Section)]
    key, named_in = labels[0].shelved_by if labels else ("", "")
    names = {id: getattr(each, "name", each) for rules in settings for id, each in getattr(rules, named_in, {}).items()}
    shelves: dict[str, dict[str, str]] = {name: {} for name in (*names.values(), "")}
    for rules in settings:
        for id, entry in getattr(rules, section, {}).items():
            shelves[names.get(getattr(entry, key, None), "")][id] = getattr(entry, "name", id)
    return [(name, sorted(entries.items(), key=lambda each: each[1])) for name, entries in shelves.items() if entries]


def _field(blank: Blank) -> forms.Field:
    field: forms.Field = forms.CharField(max_length=LONGEST_ANSWER, required=False, label=blank.label)
    if blank.most is not None:
        field = forms.IntegerField(min_value=blank.least, max_value=blank.most, required=False, label=blank.label)
    field.widget.attrs |= {"aria-label": blank.label, "placeholder": blank.label if blank.most is None else ""}
    return field


@dataclass(frozen=True)
class Line:
    """One switch on the page. `parts` are its sentence: words, each with the field that follows them."""

    switch: Switch
    field: forms.BoundField
    parts: list[tuple[str, forms.BoundField | None]]
    shelves: list[Shelf]

    @property
    def ticked(self) -> set[str]:
        return set(self.field.value() or ())


class SetUpForm(forms.Form):
    """`settings` are the campaign's rules in each of its settings, the present one first."""

    def __init__(self, data: Any, settings: Sequence[Pack], chosen: Mapping[str, Answers]) -> None:
        super().__init__(data)
        self.switches, self.shelves = settings[0].switches, dict[str, list[Shelf]]()
        for id, switch in self.switches.items():
            answers = chosen.get(id, Answers())
            if switch.picks:
                self.shelves[id] = _shelves(switch.picks, settings)
                self.fields[id] = forms.MultipleChoiceField(choices=self.shelves[id], required=False)
                self.initial[id] = self._picked(id, answers.picked)
            else:
                self.fields[id] = forms.BooleanField(required=False, initial=id in chosen)
            for name, blank in switch.blanks.items():
                self.fields[f"{id}:{name}"] = _field(blank)
                self.initial[f"{id}:{name}"] = answers.filled.get(name, blank.usual_)

    def _picked(self, id: str, ticked: Sequence[str]) -> list[str]:
        """From what is ticked to what is picked, or back again."""
        offered = dict.fromkeys(entry for _, shelf in self.shelves[id] for entry, _ in shelf)
        return [entry for entry in offered if (entry in ticked) != self.switches[id].unticked]

    @property
    def groups(self) -> list[tuple[str, list[Line]]]:
        groups = defaultdict(list)
        for id, switch in self.switches.items():
            pieces = BLANK.split("" if switch.picks else switch.says)
            blanks = [*(self[f"{id}:{name}"] for name in pieces[1::2]), None]
            parts = list(zip(pieces[::2], blanks, strict=True))
            groups[switch.group].append(Line(switch, self[id], parts, self.shelves.get(id, [])))
        return list(groups.items())

    def clean(self) -> None:
        self.chosen: dict[str, Answers] = {}
        for id, switch in self.switches.items():
            sent = self.cleaned_data.get(id)
            picked = self._picked(id, sent or ()) if switch.picks else []
            if picked if switch.picks else sent:
                given = {name: self.cleaned_data.get(f"{id}:{name}") for name in switch.blanks}
                filled = {name: "" if answer is None else str(answer) for name, answer in given.items()}
                for name in (name for name, answer in filled.items() if not (answer or self.has_error(f"{id}:{name}"))):
                    self.add_error(f"{id}:{name}", "Fill this in, or switch the rule off.")
                self.chosen[id] = Answers(filled=filled, picked=picked)
