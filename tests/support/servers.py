"""The real server in a process of its own, a visitor to it, and a wire to PostgreSQL that can be cut."""

import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from email.message import Message
from html.parser import HTMLParser
from http.cookiejar import CookieJar
from itertools import cycle, islice
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import psycopg
import pytest
from django.conf import settings
from django.db import connection

COMMAND = [sys.executable, str(settings.ASSETS / "manage.py")]
# Below those that the system hands out, and apart from another test process's: a server is slow to take its port.
_PORTS = cycle(range(first := 20_000 + os.getpid() % 200 * 50, first + 50))


def shell(data):
    """A user's environment, with none of our variables but the data folder."""
    ours = ("WYRDLEDGER_", "DJANGO_", "DATABASE_URL", "PYTHONUNBUFFERED")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {"WYRDLEDGER_DATA": str(data)}


def unused_port():
    for port in islice(_PORTS, 50):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("Every port that this process may use is taken.")


@contextmanager
def empty_database():
    """On PostgreSQL, the URL of a database for the server alone. On SQLite, none is needed."""
    if connection.vendor != "postgresql":
        yield ""
        return
    name = f"wyrdledger_serve_{os.getpid()}"
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(os.environ["DATABASE_URL"])._replace(path=name).geturl()
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Server:
    def __init__(self, environment, port, *options):
        self.port, self.url = port, f"http://127.0.0.1:{port}"
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [*COMMAND, "serve", "--port", str(port), *options]
        # A server that inherits `nohup` from whoever runs the tests would rightly outlive its terminal.
        before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
        self.process = subprocess.Popen(command, env=environment, start_new_session=True, **pipes)
        signal.signal(signal.SIGHUP, before)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if not self.process.stdout.closed:
            print(self.kill(), file=sys.stderr)  # pytest shows it if the test has failed

    def kill(self):
        """End it and its workers with no warning. Returns the errors that it had written."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        return self.finish()[1]

    def wait_for_greeting(self):
        self.greeting = ""
        while "Ctrl+C" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, self.process.stderr.read()
            self.greeting += line
        return self

    def finish(self):
        """Its exit code and errors. The pipes close only when the workers have gone too."""
        _, errors = self.process.communicate(timeout=60)
        return self.process.returncode, errors

    def processes(self):
        """The ids of the server and its workers, on Linux."""
        for id in (int(each.name) for each in Path("/proc").iterdir() if each.name.isdecimal()):
            with suppress(ProcessLookupError):
                if os.getsid(id) == self.process.pid:
                    yield id


class HiddenFields(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = {}
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        if tag == "input" and (given := dict(attributes)).get("type") == "hidden":
            self.found[given["name"]] = given.get("value", "")


@dataclass
class Answer:
    status: int
    headers: Message
    text: str

    @property
    def hidden(self):
        return HiddenFields(self.text).found


class Visitor:
    def __init__(self, url):
        self.url, self.cookies = url, CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def ask(self, path, form=None, **headers):
        request = Request(self.url + path, urlencode(form).encode() if form else None, headers)
        try:
            response = self.opener.open(request, timeout=60)
        except HTTPError as refusal:
            response = refusal
        with response:
            return Answer(response.status, response.headers, response.read().decode())


class Relay:
    """Passes connections from a port on loopback to the tests' PostgreSQL."""

    def __init__(self, url):
        parts = urlsplit(url)
        self.target = (parts.hostname, parts.port or 5432)
        self.listener = socket.create_server(("127.0.0.1", 0))
        user, at, _ = parts.netloc.rpartition("@")
        self.url = parts._replace(netloc=f"{user}{at}127.0.0.1:{self.listener.getsockname()[1]}").geturl()
        self.ends, self.whole = [], True
        self.cut_after = None  # bytes from the server: the database gets them, and its answer is lost
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self.whole = False
        while self.ends:
            with suppress(OSError, IndexError):
                self.ends.pop().shutdown(socket.SHUT_RDWR)

    def mend(self):
        self.whole, self.cut_after = True, None

    def close(self):
        self.cut()
        with suppress(OSError):
            self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                if not self.whole:
                    near.close()
                    continue
                threading.Thread(target=self._join, args=(near,), daemon=True).start()

    def _join(self, near):
        with near, socket.create_connection(self.target) as far, suppress(OSError):
            self.ends += [near, far]
            doomed = threading.Event()
            threading.Thread(target=self._forward, args=(near, far, doomed), daemon=True).start()
            while (data := far.recv(65536)) and not doomed.is_set():
                near.sendall(data)
            if doomed.is_set():
                self.cut()

    def _forward(self, near, far, doomed):
        with suppress(OSError):
            while data := near.recv(65536):
                if self.cut_after and self.cut_after in data:
                    doomed.set()
                far.sendall(data)
            far.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def own_database(environment):
    with empty_database() as url:
        environment["DATABASE_URL"] = url
        yield
