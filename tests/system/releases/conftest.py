from pathlib import Path

import pytest

from campaign.packs.store import digest_of, read_folder, shipped_folders
from tests.campaign.archives.files import Unpacked

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.txt"))


def has_older_rules(release):
    stored = {row["digest"] for row in Unpacked((release / "backup.wyrd").read_bytes()).tables["packs.packversion"]}
    return any(
        digest_of(read_folder(folder)) not in stored for folder in shipped_folders() if folder.name == "mordheim"
    )


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    """The folder that `freeze.py` made."""
    return request.param


on_older_rules = pytest.mark.parametrize(
    "release", list(filter(has_older_rules, RELEASES)), ids=lambda folder: folder.name
)
