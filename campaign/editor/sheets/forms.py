from typing import Any

from django import forms

from campaign.editor.sheets import tables
from campaign.editor.sheets.columns import columns_of, headings_of, layout_of
from campaign.editor.sheets.proposal import Proposal, new_id
from campaign.editor.workbench import Workbench
from campaign.engine.errors import PackError, Refused
from campaign.engine.packs.layers import Layer
from campaign.engine.packs.terms import terms_of
from campaign.engine.prose import points
from campaign.engine.prose.steps import Words
from campaign.engine.verbs.rolls import outcome_of
from campaign.packs.sharing import shared_pack
from campaign.spreadsheets.grid import Grid, Layout, has_headings, read_grid
from campaign.spreadsheets.workbooks import LARGEST_FILE, as_text, workbook_of


class SheetForm(forms.Form):
    """An uploaded file takes the place of the pasted text, and is shown there from then on."""

    layout: Layout

    text = forms.CharField(
        label="Paste the cells, with their headings",
        required=False,
        strip=False,
        max_length=LARGEST_FILE,
        widget=forms.Textarea({"rows": 8, "wrap": "off", "spellcheck": "false"}),
    )
    file = forms.FileField(
        label="Or upload a file",
        required=False,
        help_text="CSV, tab-separated or .xlsx, up to 1 MB.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )

    def __init__(self, data: Any, files: Any, bench: Workbench, id: str) -> None:
        super().__init__(data.copy() if data is not None else None, files)
        self.bench, self.id, self.note = bench, id, ""

    def clean_file(self) -> None:
        if upload := self.cleaned_data["file"]:
            try:
                text, self.note = as_text(upload, lambda text: has_headings(text, self.layout))
            except Refused as refusal:
                raise forms.ValidationError(str(refusal)) from None
            self.cleaned_data["text"] = self.data["text"] = text  # type: ignore[index]

    def clean(self) -> None:
        if not self.errors and not self.cleaned_data["text"].strip():
            self.add_error("text", "Paste some rows here, or choose a file.")

    def propose(self, grid: Grid, rules: Layer) -> Proposal:
        raise NotImplementedError

    def template(self) -> tuple[str, bytes]:
        """The name and content of a workbook to start from."""
        raise NotImplementedError

    def proposal(self) -> Proposal:
        """Checked against the whole pack, with each fault beside its row where it has one."""
        try:
            proposal = self.propose(read_grid(self.cleaned_data["text"], self.layout), self.bench.rules)
        except Refused as refusal:
            return Proposal(faults=[str(refusal)])
        proposal.replaced = [self.bench.get(path) for path in proposal.entries]
        proposal.notes += filter(None, [self.note])
        try:
            if proposal.sound and proposal.entries:
                self.bench.check(self.bench.layer_with(proposal.apply))
        except PackError as error:
            for fault in error.faults:
                rows = [
                    each for each in proposal.readings if each.place and fault.path[: len(each.place)] == each.place
                ]
                if rows:
                    rows[0].faults.append(fault.message)
                else:
                    proposal.faults.append(fault.message if fault.path in proposal.entries else str(fault))
        return proposal


class TableSheet(SheetForm):
    field_order = ["name", "text", "file"]

    name = forms.CharField(label="The table's name", max_length=80)
    dice = forms.CharField(
        required=False, max_length=20, help_text="Such as D6, 2D6 or D66. Not needed if the roll's heading names them."
    )

    no_effect = forms.BooleanField(required=False, label="A new row with no effect may replace one that had some")

    def __init__(self, data: Any, files: Any, bench: Workbench, id: str) -> None:
        super().__init__(data, files, bench, id)
        self.layout, self.headings = layout_of(bench.rules), headings_of(bench.rules)
        for column in columns_of(bench.rules).values():
            if takers := [(key, terms_of(bench.rules).fill(label)) for key, label in column.takers.items()]:
                label = f"{self.headings[column.id]} goes to"
                self.fields["learner"] = forms.ChoiceField(label=label, choices=takers, required=False)
        if id:
            del self.fields["name"]
            self.fields["dice"].help_text = "Leave this empty to keep the table's own."

    @property
    def column_help(self) -> list[tuple[str, list[str]]]:
        """Each way of filling in a cell, and the headings that it is for."""
        found: dict[str, list[str]] = {}
        for id, column in columns_of(self.bench.rules).items():
            found.setdefault(column.help, []).append(self.headings[id])
        return list(found.items())

    def propose(self, grid: Grid, rules: Layer) -> Proposal:
        data = self.cleaned_data
        proposal = tables.propose(grid, rules, self.id, data.get("name", ""), data["dice"], data.get("learner") or "")
        for reading in proposal.readings:
            if reading.silences and not (data["no_effect"] or reading.faults):
                reading.faults.append(
                    f"This would do nothing, in place of “{reading.silences[0]}”. Give it that name to keep its "
                    f"effect, or tick “{self.fields['no_effect'].label}”."
                )
        return proposal

    def proposal(self) -> Proposal:
        """With what each row will do, in the words of the rules pages."""
        proposal = super().proposal()
        if proposal.sound and proposal.entries:
            [(_, id)] = proposal.entries
            words = Words(shared_pack(self.bench.layers(layer=self.bench.layer_with(proposal.apply))))
            written = proposal.entries["tables", id]["rows"]
            for reading in (each for each in proposal.readings if each.place):
                roll = written[reading.place[-1]]["roll"]
                [row] = [each for each in words.pack.tables[id].rows if each.roll == roll]
                lines = points.as_text(outcome_of(row, words)).splitlines()
                reading.does = [line.strip() for line in lines] or ["Nothing happens. The player is only told of it."]
        return proposal

    def template(self) -> tuple[str, bytes]:
        return new_id(self.id or "table"), workbook_of(
            tables.template(self.bench.rules, self.id), [12, 26, 60, *[14] * 4]
        )
