from tests.system.every_form.behaviours import ADDS, EDITS, Timeless

FORMS = {
    "import-campaign": ADDS,
    "restore-backup": Timeless("It is refused under a lock unless the site is empty."),
    "site-limits": EDITS,
    "site-backup": Timeless("It changes nothing, and sends the latest backup under a name that gives its date."),
}
