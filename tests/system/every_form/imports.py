from tests.system.every_form.behaviours import ADDS, CONFIRMS, Timeless

FORMS = {
    "import-anywhere": ADDS,
    "retype-warband": CONFIRMS,
    "import-warband": [
        Timeless("Reading a file stores nothing."),
        CONFIRMS,  # the preview carries the file itself, and confirms the version of the rules that it was read by
    ],
}
