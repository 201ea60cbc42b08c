import pytest


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    """One data folder for all these servers, so that the styles are compressed only once."""
    return tmp_path_factory.mktemp("served")
