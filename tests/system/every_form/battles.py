from tests.system.every_form.behaviours import ADDS, CONFIRMS, Guarded, Timeless

# Only the ticks that differ from `shown` apply, and not one that someone else has changed too.
TAPS = Guarded("shown")

FORMS = {
    "new-battle": ADDS,
    "call-off": Timeless("It names the battle, and is refused once that has a result."),
    "make-ready": Timeless("It leads to whatever rolls are due, and makes none of them."),
    "side": TAPS,
    "tally": TAPS,
    "amend-battle": TAPS,
    "take-back-result": CONFIRMS,
    "sequence": Guarded("position"),
    "skip-run": CONFIRMS,
    "step-back": Guarded("seen"),
    "undo-sequence": Guarded("previewed"),
}
