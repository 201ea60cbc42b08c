from tests.system.every_form.behaviours import ADDS, CONFIRMS, Timeless

FORMS = {
    "buy-item": CONFIRMS,
    "deal": [
        CONFIRMS,
        Timeless("Using an item, veterans and dues cost nothing unasked, and are refused once they are gone or done."),
    ],
    "dismiss": CONFIRMS,
    "enlarge-group": CONFIRMS,
    "hire": CONFIRMS,
    "move-item": CONFIRMS,
    "muster": CONFIRMS,
    "new-warband": ADDS,
    "override": [CONFIRMS, Timeless("It adds a fighter at the price that was typed.")],
    "return-item": Timeless("It names one item and refunds what was paid, and is refused after the muster."),
}
