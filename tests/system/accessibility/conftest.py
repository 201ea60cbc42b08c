import pytest

from tests.system.accessibility.inspector import Inspector
from tests.system.browser.chromium import browser, desktop, open_page, phone  # noqa: F401


@pytest.fixture(scope="package")
def inspector(browser):  # noqa: F811
    with Inspector(browser) as inspector:
        yield inspector
