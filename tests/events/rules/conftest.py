import pytest

from tests.events.rules.table import Table


@pytest.fixture
def t():
    return Table()
