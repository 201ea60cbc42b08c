"""The real settings on a temporary data folder. DATABASE_URL runs the suite on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="wyrdledger-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ.update(WYRDLEDGER_DATA=_folder, WYRDLEDGER_URL="", WYRDLEDGER_LAN_URLS="", WYRDLEDGER_SECRET_KEY="")

from campaign.settings import *  # noqa: E402, F403
from campaign.settings import DATA, DATABASES, GAMES, STATIC_ROOT, STORAGES  # noqa: E402

GAMES = [*GAMES, "tests.support.games.SkirmishGame"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATIC_ROOT.mkdir()
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True

_database = DATABASES["default"]
if _database["ENGINE"].endswith("sqlite3"):
    # A file, because the live server's threads each need a connection of their own.
    _database["TEST"] = {"NAME": str(DATA / "tests.sqlite3")}
    _database["CONN_MAX_AGE"] = 0
    _database["OPTIONS"]["timeout"] = 60  # some tests queue dozens of writers
    _database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    # Tests of many writers at once use more threads than a worker has.
    _database["OPTIONS"]["pool"]["max_size"] = 40
