from tests.browser.conftest import browser, desktop, open_page, phone  # noqa: F401
