import pytest
from django.db import connection

from campaign.ledger import triggers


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
