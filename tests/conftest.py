import gc
from pathlib import Path

import pytest
from django.db import connection

from campaign.hosting.static_files import write_bundles
from campaign.ledger import triggers

SUPPORT = [
    "chance",
    "servers",
    "club",
    "club_night",
    "chat",
    "city",
    "commands",
    "editing",
    "expeditions",
    "ladder",
    "lan",
    "league",
    "rule_changes",
    "society",
    "theatre",
    "witnesses",
]
pytest_plugins = [f"tests.support.{module}" for module in SUPPORT]
SYSTEM = Path(__file__).with_name("system")


@pytest.fixture(scope="session", autouse=True)
def _bundles():
    write_bundles()


@pytest.fixture(autouse=True)
def _ledger_can_be_flushed(request):
    """A transactional test ends by emptying every table, which the ledger's triggers would refuse.

    The flush sends `post_migrate`, which puts the triggers back and loads the packs again.
    """
    marker = request.node.get_closest_marker("django_db")
    marked = marker and (marker.kwargs.get("transaction") or any(marker.args[:1]))
    if not marked and not {"transactional_db", "live_server"} & set(request.fixturenames):
        yield
        return
    request.getfixturevalue("transactional_db")  # set up before this fixture, so torn down after it
    yield
    triggers.remove(connection)


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="add the slow ones: the browser, real servers, fuzzing, scale")
    parser.addoption("--database-only", action="store_true", help="leave out what a second database cannot change")


def pytest_collection_finish():
    """Without this, a third of the run goes on searching the collected tests for garbage."""
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_ignore_collect(collection_path, config):
    """A path that is named on the command line is run in any case."""
    return True if collection_path == SYSTEM and not config.getoption("--all") else None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.path.is_relative_to(SYSTEM):
            item.add_marker("slow")
    if not config.getoption("--all") and config.args_source != config.ArgsSource.ARGS:
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
    if config.getoption("--database-only"):
        items[:] = [item for item in items if _turns_on_the_database(item)]


def _turns_on_the_database(item):
    """Rules in memory are the same on any database, and a browser adds nothing to the page tests there."""
    fixtures = set(item.fixturenames)
    if item.path.parent.name == "editor" and item.get_closest_marker("slow"):  # most of these only check packs
        return item.path.stem in ("test_two_at_once", "test_upgrading")
    uses_one = item.get_closest_marker("django_db") or "django_db_setup" in fixtures
    return "browser" not in fixtures and (uses_one or item.path.parent.name in ("hosting", "archives", "faults"))
