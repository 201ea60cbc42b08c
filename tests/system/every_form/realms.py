from tests.system.every_form.behaviours import ADDS, CONFIRMS, EDITS, Guarded, Timeless

FORMS = {
    "generate-land": CONFIRMS,
    "paint-land": EDITS,
    "paint-stroke": Timeless("A stroke names its hexes and what they are to be, and leaves the rest of each alone."),
    "undo-stroke": Timeless("It names its stroke, and is refused unless that is still the newest entry."),
    "army": [
        EDITS,
        CONFIRMS,
        Timeless("Adding models, merging and handing over name their units and armies, which must still be there."),
    ],
    "correct-army": EDITS,
    "split-army": CONFIRMS,
    "turn-desk": [
        Guarded("step"),
        Timeless("Points are given or taken, never set. The others name their realm, or how the view is to be."),
    ],
    "put-right": CONFIRMS,
    "new-realm": ADDS,
    "restyle-realm": EDITS,
    "give-orders": [Guarded("turn"), CONFIRMS],
    "realm-back": Timeless("It names its action, and is refused once anything rests on that."),
    "raise-army": ADDS,
    "recruit": ADDS,
    "task": CONFIRMS,
}
