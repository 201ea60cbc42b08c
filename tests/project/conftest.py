import os
import socket
import subprocess
import sys

import pytest


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def environment(data):
    """A user's shell, with a data folder that does not exist yet."""
    ours = ("WYRDLEDGER_", "DJANGO_", "DATABASE_URL", "PYTHONUNBUFFERED")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {"WYRDLEDGER_DATA": str(data)}


@pytest.fixture
def command(settings):
    return [sys.executable, str(settings.ASSETS / "manage.py")]


@pytest.fixture
def wyrdledger(command, environment):
    def run(*arguments, **variables):
        options = {"env": environment | variables, "input": "", "capture_output": True, "text": True, "timeout": 300}
        return subprocess.run([*command, *arguments], **options)

    return run


@pytest.fixture
def free_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        return holder.getsockname()[1]
