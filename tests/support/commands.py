"""Running `wyrdledger` as a user would, on a data folder of its own."""

import subprocess

import pytest

from tests.support.servers import COMMAND, shell, unused_port


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def environment(data):
    """A user's shell, with a data folder that does not exist yet."""
    return shell(data)


@pytest.fixture
def command():
    return COMMAND


@pytest.fixture
def wyrdledger(command, environment):
    def run(*arguments, **variables):
        options = {"env": environment | variables, "input": "", "capture_output": True, "text": True, "timeout": 300}
        return subprocess.run([*command, *arguments], **options)

    return run


@pytest.fixture
def free_port():
    return unused_port()
