from tests.system.every_url.expectations import ANYONE, MEMBERS, Page


def pages(c):
    return {
        "print-roster": Page(MEMBERS, about=[c.warband.uuid]),
        "print-round": Page(MEMBERS, about=[1]),
        "briefing": Page(MEMBERS, about=[c.warband.uuid]),
        **dict.fromkeys(["manifest", "service-worker", "offline", "offline-pages", "ping"], Page(ANYONE)),
    }
