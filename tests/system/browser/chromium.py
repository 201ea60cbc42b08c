"""Chromium against a live server. `phone()` and `desktop()` each give a page in a browser profile of its own."""

import os
import shutil
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.core.signals import request_finished, request_started
from playwright.sync_api import expect, sync_playwright

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
NO_CHROMIUM = (
    "The browser tests need Chromium. Install it with your package manager or with "
    "`.venv/bin/playwright install chromium`, or set WYRDLEDGER_CHROMIUM to its path."
)
PATIENCE = 60  # seconds. Only a test that is failing waits so long, however busy the machine.

expect.set_options(timeout=PATIENCE * 1000)


@contextmanager
def seeing_requests_out():
    """A page that has been closed may have left a request with the server, which must not run into the next test."""
    busy, changed = set(), threading.Condition()

    def note(signal, **_):
        with changed:
            (busy.add if signal is request_started else busy.discard)(threading.current_thread())
            changed.notify()

    for signal in (request_started, request_finished):
        signal.connect(note)
    yield
    with changed:
        changed.wait_for(lambda: busy <= {threading.current_thread()}, PATIENCE)
    for signal in (request_started, request_finished):
        signal.disconnect(note)


def find_chromium(playwright):
    if chosen := os.environ.get("WYRDLEDGER_CHROMIUM"):
        return shutil.which(chosen)
    on_path = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    own = playwright.chromium.executable_path
    return next(on_path, own if Path(own).exists() else None)


@pytest.fixture(scope="package")
def browser():
    # Playwright keeps an event loop running in this thread, which Django mistakes for async code.
    # Package scope ends both the loop and the exemption before other tests run.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        path = find_chromium(playwright)
        if not path:
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(NO_CHROMIUM)
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser, live_server, transactional_db):
    """Opens pages, and fails the test if one logged an error. Chromium logs CSP violations and 4xx pages as errors.

    `allow_errors=True` is for a test that provokes them. Other options go to Playwright's `new_context`.
    """
    contexts, errors = [], []

    def open_page(*, allow_errors=False, **options):
        # The service worker makes requests of its own, and takes pages past `page.route`.
        context = browser.new_context(base_url=live_server.url, **{"service_workers": "block"} | options)
        context.set_default_timeout(PATIENCE * 1000)
        contexts.append(context)
        if not allow_errors:
            context.on("weberror", lambda event: errors.append(str(event.error)))
            context.on("console", lambda line: line.type == "error" and errors.append(f"{line.text} {line.location}"))
        return context.new_page()

    with seeing_requests_out():
        yield open_page
        for context in contexts:
            context.close()
    assert not errors, "The browser reported errors"


@pytest.fixture
def phone(open_page):
    return lambda **options: open_page(**PHONE | options)


@pytest.fixture
def desktop(open_page):
    return lambda **options: open_page(**DESKTOP | options)
