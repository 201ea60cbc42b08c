"""WebKit and Firefox through WebDriver, since Playwright drives only its own builds of them."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver

from tests.system.browser.chromium import seeing_requests_out


def installed(program):
    if path := shutil.which(program):
        return path
    return (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"This needs {program} on the PATH.")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or installed("firefox")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # or it would call home
    with webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver"))) as driver:
        yield driver


def webkit():
    """It has no headless mode, so it gets a screen in memory."""
    command = [installed("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    program = installed("WebKitWebDriver")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            variables = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(service=webdriver.WebKitGTKService(program, env=variables)) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(params=[webkit, firefox])
def browser(request, live_server, transactional_db, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    with seeing_requests_out():
        for driver in request.param():
            driver.set_window_size(500, 900)
            yield driver
