from pathlib import Path

import pytest

from tests.editor.rule_changes import upgrade  # noqa: F401
from tests.project.conftest import command, data, environment, wyrdledger  # noqa: F401

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.txt"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    """The folder that `freeze.py` made."""
    return request.param
