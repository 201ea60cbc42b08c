from tests.system.every_form.behaviours import EDITS, Timeless

FORMS = {
    "correct-warband": [
        EDITS,
        Timeless("A gift adds. Taking and lifting name one thing, and are refused if it is gone."),
    ],
    "correct-warrior": EDITS,
    "copy-warband": Timeless("It adds a copy of the warband as it stands, and leaves the first alone."),
    "manage-warband": EDITS,
    "retire-warband": Timeless("It names the warband, and is refused while that has a battle to finish."),
    "warrior": EDITS,
}
