"""All that the site leaves to chance falls the same way in every run of a test. A server apart keeps its own dice."""

from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

CHANCE = Random()


def _another():
    return Random(CHANCE.random())


@pytest.fixture(scope="session", autouse=True)
def _seeded():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("campaign.engine.questions.randbelow", CHANCE.randrange)
        patch.setattr("campaign.leagues.season.operations.pairings.secrets", SimpleNamespace(SystemRandom=_another))
        patch.setattr("events.terrain.views.generating.secrets", SimpleNamespace(randbelow=CHANCE.randrange))
        patch.setattr("campaign.editor.trying.views.Random", _another)
        patch.setattr("events.views.orders.Random", _another)
        # Hypothesis borrows values from whichever of our modules the tests before it happened to import.
        patch.setattr(providers, "_get_local_constants", lambda: providers._local_constants)
        yield


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup():
    """Or a module's fixture would depend on which of its tests came first."""
    CHANCE.seed(1)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call():
    CHANCE.seed(2)


settings.register_profile("untimed", deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("untimed")
