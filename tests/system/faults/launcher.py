"""Starts `wyrdledger serve` again and again, each time as a new process, without waiting for its imports.

The launcher has imported the program, but has never opened the database. Each server is a fork of it, and goes
through the whole of `serve`. That makes fifty starts several times cheaper.
"""

import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import django

from campaign import cli

ENDED = "The server has ended.\n"


class Launcher:
    def __init__(self, environment):
        self.pid, self._errors = None, tempfile.TemporaryFile("a+")  # noqa: SIM115
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": self._errors, "text": True}
        self._process = subprocess.Popen(
            [sys.executable, "-m", __name__], cwd=Path(__file__).parents[3], env=environment, **pipes
        )

    def start(self, port):
        print(port, file=self._process.stdin, flush=True)
        self.port, self.pid = port, int(self._line())
        while "Ctrl+C" not in (line := self._line()):
            assert line != ENDED, self.errors()

    def signal(self, number):
        """To the server and its workers."""
        os.killpg(self.pid, number)

    def kill(self):
        self.signal(signal.SIGKILL)
        self.pid = None
        while self._line() != ENDED:
            pass

    def errors(self):
        """What all the servers so far have written to standard error."""
        self._errors.seek(0)
        return self._errors.read()

    def close(self):
        if self.pid:
            with suppress(ProcessLookupError):
                self.signal(signal.SIGKILL)
        self._process.communicate(timeout=60)
        print(self.errors(), file=sys.stderr)  # pytest shows it if the test has failed
        self._errors.close()

    def _line(self):
        line = self._process.stdout.readline()
        assert line, self.errors()
        return line


def _launch_on_request():
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.settings"
    django.setup()
    for module in ("urls", "management.commands.serve"):
        import_module(f"campaign.{module}")
    while port := sys.stdin.readline().strip():
        if not (server := os.fork()):
            os.setsid()
            print(os.getpid(), flush=True)
            sys.argv = ["wyrdledger", "serve", "--port", port]
            sys.exit(cli.main())
        os.waitpid(server, 0)
        print(ENDED, end="", flush=True)


if __name__ == "__main__":
    _launch_on_request()
