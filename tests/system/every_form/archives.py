from tests.system.every_form.behaviours import ADDS, Timeless

FORMS = {
    "import-campaign": ADDS,
    "site-backup": Timeless("It changes nothing, and sends the latest backup under a name that gives its date."),
}
