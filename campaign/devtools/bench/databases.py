"""Running a benchmark once on each database, in a process and an installation of its own."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from campaign.engine.errors import Refused
from campaign.hosting import network

NO_POSTGRESQL = "PostgreSQL is not measured: its server programs (initdb, pg_ctl) are not installed."


def on_each_database(benchmark: Callable[[], Iterator[str]]) -> Iterator[str]:
    yield "On SQLite"
    yield from _apart(benchmark, "")
    if not (programs := postgresql_programs()):
        yield f"\n{NO_POSTGRESQL}"
        return
    yield "\nOn PostgreSQL"
    with scratch_postgresql(programs) as url:
        yield from _apart(benchmark, url)


def _apart(benchmark: Callable[[], Iterator[str]], url: str) -> Iterator[str]:
    command = [sys.executable, "-m", "campaign.devtools.bench", f"{benchmark.__module__}.{benchmark.__name__}"]
    with tempfile.TemporaryDirectory(prefix="wyrdledger-") as folder:
        environment = os.environ | {"WYRDLEDGER_DATA": folder, "DATABASE_URL": url, "PYTHONUNBUFFERED": "1"}
        with subprocess.Popen(command, env=environment, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
            yield from (line.rstrip("\n") for line in process.stdout or ())
    if process.returncode:
        raise Refused("The benchmark failed; the cause is above.")


def postgresql_programs() -> Path | None:
    """Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).parent if found else None


@contextmanager
def scratch_postgresql(programs: Path) -> Iterator[str]:
    """A server on loopback with PostgreSQL's default settings, so that every commit waits for the disk."""
    with tempfile.TemporaryDirectory(prefix="wyrdledger-") as folder:
        owner: dict[str, Any] = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            owner["user"] = "nobody"
            shutil.chown(folder, "nobody")

        def run(program: str, *options: str) -> None:
            command = [str(programs / program), "--pgdata", f"{folder}/data", *options]
            subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL, **owner)

        port = network.unused_port()
        run("initdb", "--username", "bench", "--auth", "trust", "--encoding", "UTF8", "--no-locale", "--no-sync")
        run("pg_ctl", "start", "--wait", "--log", "log", "--options", f"-h {network.LOOPBACK} -p {port} -k {folder}")
        try:
            yield f"postgres://bench@{network.LOOPBACK}:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "--mode", "immediate")
