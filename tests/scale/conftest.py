import pytest
from django.db import transaction

from tests.scale.league import League


@pytest.fixture(scope="module")
def played(django_db_setup, django_db_blocker):
    """Played once for a module, whose tests each roll back to it."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield League()
        transaction.set_rollback(True)


@pytest.fixture
def league(played, db):
    return played
