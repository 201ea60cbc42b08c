from tests.system.every_form.behaviours import ADDS, CONFIRMS, EDITS, Guarded, Timeless

# The draft is replaced whole, so any save since the page was opened refuses it.
WHOLE_DRAFT = Guarded("revision")
# The text, the versions beneath it and those in play. A move also confirms the ratings that it showed.
PREVIEWED = Guarded("previewed")
RATINGS = CONFIRMS.only_if(lambda form: "move" in form.values)
# The entry as it was opened. Changes to other fields of it are kept, and one to the same field is a conflict.
ENTRY = Guarded("paper")

FORMS = {
    "editor-discard": WHOLE_DRAFT,
    "editor-version": WHOLE_DRAFT,
    "editor-files": WHOLE_DRAFT,
    "editor-yaml": WHOLE_DRAFT,
    "editor-mend": [PREVIEWED, RATINGS],
    "editor-publish": [PREVIEWED, RATINGS],
    "editor-move": [PREVIEWED, CONFIRMS, Guarded("in_play")],
    "editor-sheet": [Guarded("save"), Timeless("Without `save`, it only shows a preview.")],
    "editor-entry": ENTRY,
    "editor-section": ENTRY,
    "editor-new": ADDS,
    "editor-tool": [Guarded("shown"), EDITS],
    "editor-change": Guarded("seen"),
    "edit-house-rules": EDITS,
}
