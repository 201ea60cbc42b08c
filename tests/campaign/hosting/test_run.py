"""`./run`, with a stand-in Python that notes what it is asked and installs nothing."""

import re
import shutil
import subprocess
import tomllib

import pytest

PYTHON = """#!/bin/sh
case "$*" in
"-m venv"*) mkdir -p "$4/bin"; cp "$0" "$4/bin/python"; cp "$0" "$4/bin/wyrdledger"; echo "venv" >>"$NOTES" ;;
"-m pip install"*) for last; do :; done; echo "install $last" >>"$NOTES"; echo "pip talks"; exit "${PIP_FAILS:-0}" ;;
"-c"* | "-m pip --version") ;;
-V) echo "Python ${VERSION:-3.11}" ;;
*) echo "$*" ;;
esac
"""


@pytest.fixture
def clone(tmp_path, settings):
    folder = tmp_path / "my clone"
    folder.mkdir()
    for name in ("run", "requirements.lock", "pyproject.toml"):
        shutil.copy(settings.ASSETS / name, folder)
    return folder


@pytest.fixture
def run(clone, tmp_path, environment):
    python, notes = tmp_path / "python", tmp_path / "notes"
    python.write_text(PYTHON)
    python.chmod(0o755)

    def run(*arguments, folder=clone, **variables):
        notes.write_text("")
        variables |= environment | {"WYRDLEDGER_PYTHON": str(python), "NOTES": str(notes)}
        result = subprocess.run([folder / "run", *arguments], env=variables, capture_output=True, text=True)
        return result.stdout.strip(), notes.read_text().splitlines()

    return run


def test_it_sets_up_once_and_again_when_the_lock_changes(run, clone):
    assert run() == ("serve", ["venv", "install ."])
    assert run("--lan") == ("serve --lan", [])
    (clone / "requirements.lock").write_text("segno==1.0\n")
    assert run("demo", "--password", "x") == ("demo --password x", ["install ."])


def test_the_development_tools_come_only_with_the_tests(run):
    run()
    in_parallel = "-m pytest --numprocesses auto --maxprocesses 4"
    assert run("test", "-k", "dice") == (f"{in_parallel} -k dice", ["install .[dev]"])
    assert run("test") == (in_parallel, [])
    assert run() == ("serve", [])


def test_a_failed_install_starts_nothing_and_is_tried_again(run):
    assert run(PIP_FAILS="1") == ("", ["venv", "install ."])
    assert run() == ("serve", ["install ."])


def test_serving_for_development_needs_the_development_tools(run):
    assert run("--dev") == ("serve --dev", ["venv", "install .[dev]"])


def test_it_sets_up_again_once_the_systems_python_is_upgraded(run):
    run()
    assert run(VERSION="3.13") == ("serve", ["install ."])


def test_a_moved_folder_is_set_up_afresh(run, clone):
    run()
    assert run(folder=clone.rename(clone.with_name("moved"))) == ("serve", ["venv", "install ."])


def test_the_lock_pins_every_dependency_and_names_no_registry(clone):
    lock = (clone / "requirements.lock").read_text()
    project = tomllib.loads((clone / "pyproject.toml").read_text())["project"]
    wanted = project["dependencies"] + project["optional-dependencies"]["dev"]
    names = {re.match(r"[\w.-]+", requirement)[0].replace(".", "-") for requirement in wanted}
    assert names <= set(re.findall(r"^([\w-]+)==", lock, re.MULTILINE))
    assert "://" not in lock
