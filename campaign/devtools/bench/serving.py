"""`wyrdledger serve` in a process of its own, and visitors who time it over loopback."""

import gzip
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from time import perf_counter
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.core.files import File
from django.db import connection
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.utils.crypto import get_random_string

from campaign.accounts.models import User
from campaign.engine.errors import Refused
from campaign.hosting import network

Form = Mapping[str, Any]
IDLE_SECONDS = 10
OURS = [sys.executable, "-m", "campaign"]


@dataclass(frozen=True)
class Server:
    port: int
    process: int
    seconds_to_start: float

    def worker_memory(self) -> int:
        """The resident bytes of the largest worker."""
        table = subprocess.check_output(["ps", "-A", "-o", "ppid=", "-o", "rss="], text=True)
        rows = (map(int, row.split()) for row in table.splitlines())
        return max(kilobytes for parent, kilobytes in rows if parent == self.process) * 1024


@contextmanager
def served(workers: int, program: Sequence[str] = OURS, variables: Mapping[str, str] | None = None) -> Iterator[Server]:
    if list(program) == OURS:  # or the server would make the day's backup while it is being measured
        subprocess.run([*OURS, "migrate", "--verbosity", "0"], env=variables, check=True, stderr=subprocess.DEVNULL)
        subprocess.run([sys.executable, "-m", "campaign.archives.backups"], env=variables, check=True)
    port = network.unused_port()
    command = [*program, "serve", "--port", str(port), "--workers", str(workers)]
    started = perf_counter()
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True) as process:
        try:
            if not any("Ctrl+C" in line for line in process.stdout or ()):
                raise Refused("The server did not start; the cause is above.")
            yield Server(port, process.pid, perf_counter() - started)
        finally:
            process.terminate()


@dataclass(frozen=True)
class Reply:
    """`size` is the body as it was sent, and `head` the status line and headers."""

    seconds: float
    size: int
    head: int
    location: str
    body: bytes

    @property
    def text(self) -> str:
        return gzip.decompress(self.body).decode()


class Visitor:
    """Keeps one connection open, as a browser does. A `user` must be of this process's own database."""

    def __init__(self, server: Server, user: User | None = None) -> None:
        self.client, self.cookies = Client(headers={"Host": network.LOOPBACK}), SimpleCookie()
        self.cookies[settings.CSRF_COOKIE_NAME] = get_random_string(32)
        if user:
            self.client.force_login(user)
            self.cookies.update(self.client.cookies)
        self.connection = HTTPConnection(network.LOOPBACK, server.port, timeout=120)
        self.last_heard = 0.0

    def sign_in(self, name: str, password: str) -> None:
        self.ask(settings.LOGIN_URL, {"username": name, "password": password})

    def close(self) -> None:
        self.connection.close()

    def ask(self, url: str, form: Form | None = None, encodings: str = "gzip, br", redirects: bool = False) -> Reply:
        """A page must be shown, and a form accepted, or the time would be that of something else."""
        cookies = "; ".join(f"{name}={each.coded_value}" for name, each in self.cookies.items())
        headers, body = {"Cookie": cookies, "Accept-Encoding": encodings}, None
        if form is not None:
            fields = {**form, "csrfmiddlewaretoken": self.cookies[settings.CSRF_COOKIE_NAME].value}
            if any(isinstance(each, File) for each in form.values()):
                headers["Content-Type"], body = MULTIPART_CONTENT, encode_multipart(BOUNDARY, fields)
            else:
                headers["Content-Type"] = "application/x-www-form-urlencoded"
                body = urlencode(fields, doseq=True).encode()
        if perf_counter() - self.last_heard > IDLE_SECONDS:  # the server closes an idle connection
            self.connection.close()
            self.connection.connect()
        started = perf_counter()
        self.connection.request("GET" if form is None else "POST", url, body, headers)
        with closing(self.connection.getresponse()) as response:
            content = response.read()
        self.last_heard = perf_counter()
        seconds = self.last_heard - started
        if response.status != (302 if redirects or form is not None else 200):
            raise Refused(f"{url} answered with {response.status}.")
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        head = len("HTTP/1.1 200 OK\r\n\r\n") + sum(
            len(f"{name}: {value}\r\n") for name, value in response.getheaders()
        )
        return Reply(seconds, len(content), head, response.getheader("Location", "").partition("#")[0], content)

    def queries(self, url: str, form: Form | None = None) -> int:
        """Of the same request made in this process, where they can be counted."""
        count = 0

        def counted(execute: Any, *arguments: Any) -> Any:
            nonlocal count
            count += 1
            return execute(*arguments)

        with connection.execute_wrapper(counted):
            self.client.get(url) if form is None else self.client.post(url, form)
        return count
