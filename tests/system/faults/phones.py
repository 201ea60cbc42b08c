"""Phones that reach real servers over loopback, and send a request again if its server dies."""

import threading
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from tests.system.faults.pages import Page

PATIENCE = 300  # seconds, so that a slow machine fails nothing


class Wifi:
    """The ports that answer now. While there are none, phones wait. `cut_off` collects the taps that got no page."""

    def __init__(self, *ports):
        self.ports, self.cut_off, self._busy, self._closed = ports, [], 0, False
        self._change = threading.Condition()

    @contextmanager
    def joined(self):
        with self._change:
            self._change.wait_for(lambda: self.ports or self._closed, PATIENCE)
            assert self.ports, "The server never came back."
            self._busy += 1
            ports = self.ports
        try:
            yield ports
        finally:
            with self._change:
                self._busy -= 1
                self._change.notify_all()

    def switch(self, *ports):
        with self._change:
            self.ports = ports
            self._change.notify_all()

    def close(self):
        self._closed = True
        self.switch()

    def wait_for_silence(self):
        with self._change:
            assert self._change.wait_for(lambda: not self._busy, PATIENCE)


@dataclass(frozen=True)
class Reply:
    """`location` is where the first response led, and `page` is the last one."""

    status: int
    location: str
    page: Page | None


class Phone:
    def __init__(self, wifi, cookies, scripts):
        self.wifi, self.cookies, self.scripts = wifi, dict(cookies), scripts
        self.heard = []  # each tap with its status and location, in the order in which they came back

    def open(self, path, server=0):
        return self._exchange(path, None, server, follow=True).page

    def send(self, tap, server=0, follow=True):
        """Without `follow`, the browser has moved on by the time that the reply comes."""
        return self._exchange(tap.path, tap, server, follow)

    def turned_away(self, tap):
        """The page that says why the server cannot take it now."""
        return Page(tap.path, self._request(self.wifi.ports[0], tap.path, tap, expected=[503])[2])

    def _exchange(self, path, tap, server, follow):
        while True:
            with self.wifi.joined() as ports:
                try:
                    return self._follow(ports[server % len(ports)], path, tap, follow)
                except (OSError, HTTPException) as error:
                    if self.wifi.ports:
                        raise
                    if tap and not isinstance(error, ConnectionRefusedError):
                        self.wifi.cut_off.append((self, tap))

    def _follow(self, port, path, tap, follow):
        status, first, text = self._request(port, path, tap)
        if tap:
            self.heard.append((tap, status, first))
        location = first
        while location and follow:
            path = location.partition("#")[0]
            _, location, text = self._request(port, path, None)
        return Reply(status, first, Page(path, text) if follow else None)

    def _request(self, port, path, tap, expected=(200, 204, 302)):
        headers = {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.copy().items())}
        if tap:
            headers |= {"Content-Type": "application/x-www-form-urlencoded", "Origin": f"http://127.0.0.1:{port}"}
            headers |= {"HX-Request": "true", "HX-Boosted": "true"} if self.scripts else {}
        with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
            connection.request("POST" if tap else "GET", path, tap and urlencode(tap.fields), headers)
            response = connection.getresponse()
            text = response.read().decode()
        assert response.status in expected, (response.status, path, tap)
        for header in response.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: cookie.coded_value for name, cookie in SimpleCookie(header).items()}
        return response.status, response.headers.get("Location", ""), text
