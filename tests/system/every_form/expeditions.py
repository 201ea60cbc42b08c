from tests.system.every_form.behaviours import ADDS, CONFIRMS, EDITS, Guarded, Timeless

FORMS = {
    "aftermath": CONFIRMS,
    "call-off-expedition": Timeless("It names the expedition, and is refused once a team has set out."),
    "dismiss-member": CONFIRMS,
    "end-expedition": CONFIRMS,
    "enter-troop": [CONFIRMS, ADDS],
    "extra-training": Timeless("It is refused unless training is due, and then only opens the choice."),
    "impulse-chart": [
        Guarded("go"),
        EDITS.only_if(lambda form: "remove" not in form.values),
        CONFIRMS,
        Timeless("Adding and removing name their characters, and are refused if one has gone."),
    ],
    "lay-out": EDITS,
    "marker": CONFIRMS,
    "member-at-table": CONFIRMS,
    "muster-team": Timeless("It names the draft, whose ratios are checked as they stand."),
    "new-expedition": Timeless("It opens a table, or joins the one that a rival opened and says how that differs."),
    "new-team": ADDS,
    "set-out": Timeless("It names the team and the expedition. Sent again, it leads to the same setting out."),
    "team-gear": CONFIRMS,
    "team-member": EDITS,
    "trade-item": CONFIRMS,
    "troops": [CONFIRMS, ADDS],
    "withdraw-sequence": Timeless("It names one offer or marker, and is refused once that has been answered."),
}
