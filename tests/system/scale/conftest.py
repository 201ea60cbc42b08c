import pytest
from django.db import transaction

from tests.system.scale.league import LongSeason


@pytest.fixture(scope="module")
def played(django_db_setup, django_db_blocker):
    """Played once for a module, whose tests each roll back to it."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield LongSeason()
        transaction.set_rollback(True)


@pytest.fixture
def long_season(played, db):
    return played
