from tests.system.every_url.expectations import ADMIN, ANYONE, ORGANISER, SIGNED_IN, Page


def pages(c):
    return {
        "site-backup": Page(ADMIN, ADMIN),
        "site-limits": Page(ADMIN, ADMIN),
        "restore-backup": Page(ANYONE, ANYONE, ["spent"], also=(404,)),
        "import-campaign": Page(SIGNED_IN, SIGNED_IN),
        "download-campaign": Page(ORGANISER),
        "campaign-file": Page(ORGANISER),
        "hand-out-seats": Page(ORGANISER, ORGANISER, forms=[{}]),
    }
