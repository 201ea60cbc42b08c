from tests.every_url.expectations import ORGANISER, SIGNED_IN, Page


def pages(c):
    return {
        "import-campaign": Page(SIGNED_IN, SIGNED_IN),
        "download-campaign": Page(ORGANISER),
        "campaign-file": Page(ORGANISER),
        "hand-out-seats": Page(ORGANISER, ORGANISER, forms=[{}]),
    }
