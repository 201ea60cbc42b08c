from collections.abc import Sequence
from itertools import groupby

from django import forms
from django.http import QueryDict

from campaign.editor.trying.subjects import Candidate
from campaign.editor.trying.trial import MISUSES, Experiment
from campaign.engine.packs.schema import Pack


class ExperimentForm(forms.Form):
    """What to try, and on whom. A link may name the rule as `table` and `row`."""

    rule = forms.ChoiceField(
        label="Table and result",
        error_messages={"invalid_choice": "The draft has no such table or row, or the table has no dice. Pick one."},
    )
    on = forms.ChoiceField(
        label="On a copy of", error_messages={"invalid_choice": "That one is not yours to try a rule on. Pick another."}
    )
    member = forms.CharField(required=False, label="On whom, if it concerns just one", widget=forms.HiddenInput)

    def __init__(self, query: QueryDict, pack: Pack, candidates: Sequence[Candidate]) -> None:
        self.pack, self.candidates = pack, {each.key: each for each in candidates}
        rules = {
            id: [(f"{id}|", f"{table.name}: roll {table.dice}")] * bool(table.dice)
            + [(f"{id}|{row.roll}", f"{table.name}: {row.roll} {row.name}") for row in table.rows]
            for id, table in sorted(pack.tables.items(), key=lambda pair: pair[1].name)
        }
        table, row = query.get("table") or next(iter(rules), ""), query.get("row", "")
        linked = rules[table][0][0] if rules.get(table) and not row else f"{table}|{row}"
        usual = {"rule": linked, "on": next(iter(self.candidates), ""), "member": ""}
        super().__init__({name: query.get(name, value) for name, value in usual.items()})
        groups = groupby(candidates, lambda each: each.group)
        for name, choices in (
            ("rule", [(pack.tables[id].name, rows) for id, rows in rules.items()]),
            ("on", [(group, [(each.key, each.label) for each in members]) for group, members in groups]),
        ):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = choices

    def experiment(self) -> Experiment | None:
        """None if the form has errors. Otherwise the form goes on to offer the subject's members."""
        if not self.is_valid():
            return None
        try:
            subject = self.candidates[self.cleaned_data["on"]].load()
        except MISUSES as fault:
            self.add_error("on", f"The draft's rules cannot make this one: {fault}")
            return None
        if not subject.members:
            self.add_error("on", f"{subject.name} has nobody in it. Pick another.")
            return None
        table, _, row = self.cleaned_data["rule"].rpartition("|")
        asked = self.cleaned_data["member"]
        member = asked if asked in subject.members else next(iter(subject.members))
        self.fields["member"].widget = forms.Select(choices=list(subject.members.items()))
        return Experiment(subject, table, row, member)
