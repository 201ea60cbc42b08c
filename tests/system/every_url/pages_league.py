from tests.system.every_url.expectations import NOBODY, OWNER, PLAYERS, Page


def pages(c):
    return {
        # Without the entry's hash it is refused in words. `leagues/test_back.py` holds who may take back what.
        "take-back": Page(NOBODY, PLAYERS, [c.awarded]),
        "forfeit": Page(OWNER, OWNER, [c.pairing.uuid], [{"who": c.warband.uuid}]),
    }
