from tests.system.every_form.behaviours import ADDS, CONFIRMS, CONFIRMS_NOTHING, Guarded, Timeless

# Only the ticks that differ from `shown` apply, and not one that someone else has changed too.
TAPS = Guarded("shown")

FORMS = {
    "new-battle": ADDS,
    "call-off": Timeless("It names the battle, and is refused once that has a result."),
    "make-ready": Timeless("It leads to whatever rolls are due, and makes none of them."),
    # Its taps are saved even if the result has moved. faults/test_races.py holds that nothing more is.
    "side": [TAPS, CONFIRMS_NOTHING],
    "tally": [TAPS, CONFIRMS_NOTHING],
    "throw": Timeless("It is refused if it has been thrown, or if a rout test is no longer the one that was shown."),
    "amend-battle": [TAPS, CONFIRMS_NOTHING],
    "take-back-result": CONFIRMS,
    "sequence": Guarded("position"),
    "retry-run": Timeless("It is refused unless a rule has failed, and the campaign has newer rules."),
    "skip-run": CONFIRMS,
    "step-back": Guarded("seen"),
    "undo-sequence": [Guarded("previewed"), CONFIRMS],
}
