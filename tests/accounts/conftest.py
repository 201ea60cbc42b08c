import pytest

from campaign.accounts.models import User


@pytest.fixture
def greta(db):
    return User.objects.create_user("Greta", password="warpstone token")
