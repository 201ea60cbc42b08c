import pytest
from django.db import connection

from campaign.hosting.static_files import write_bundles
from campaign.ledger import triggers
from tests.chance import _seeded, pytest_fixture_setup, pytest_runtest_call  # noqa: F401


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
    parser.addoption("--database-only", action="store_true", help="leave out what a second database cannot change")


def pytest_collection_modifyitems(config, items):
    """Rules in memory are the same on any database, and a browser adds nothing to the page tests there."""
    if config.getoption("--database-only"):
        items[:] = [item for item in items if _turns_on_the_database(item)]


def _turns_on_the_database(item):
    fixtures = set(item.fixturenames)
    uses_one = item.get_closest_marker("django_db") or "django_db_setup" in fixtures
    return "browser" not in fixtures and (uses_one or item.path.parent.name in ("project", "archives", "faults"))
