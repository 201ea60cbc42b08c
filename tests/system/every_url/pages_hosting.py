from tests.system.every_url.expectations import ANYONE, Page


def pages(c):
    return {"health": Page(ANYONE), "progress": Page(ANYONE)}
