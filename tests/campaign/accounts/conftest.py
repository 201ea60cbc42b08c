import pytest

from tests.factories import UserFactory


@pytest.fixture
def greta(db):
    return UserFactory(username="Greta", password="warpstone token")
