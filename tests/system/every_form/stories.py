from tests.system.every_form.behaviours import ADDS, CONFIRMS, EDITS, Timeless
from tests.system.every_form.leagues import SWITCH

FORMS = {
    "district": CONFIRMS,
    "trades": ADDS,
    "withdraw-trade": Timeless("It names the offer, and is refused once that is answered."),
    "challenges": ADDS,
    "answer-challenge": Timeless("It names the challenge, whose date never changes."),
    "chat": EDITS,
    "news": SWITCH,
    "publish-chronicle": SWITCH,
    "story": EDITS,
    "new-picture": Timeless("It adds a photo, or puts a portrait in the place of whichever there is."),
    "delete-picture": Timeless("It names the picture."),
}
