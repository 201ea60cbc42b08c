# Here and not for all tests, since Playwright must have stopped before any other test runs.
from tests.system.browser.chromium import browser, desktop, open_page, phone  # noqa: F401
