from tests.every_url.expectations import NOBODY, PLAYERS, Page


def pages(c):
    # Without the entry's hash it is refused in words. `leagues/test_back.py` holds who may take back what.
    return {"take-back": Page(NOBODY, PLAYERS, [c.awarded])}
