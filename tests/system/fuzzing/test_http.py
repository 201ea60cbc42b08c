"""What the test client would not send: bad encodings, broken multipart bodies and odd headers, to a real server."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlsplit

from tests.support.forms import PASSWORD
from tests.support.junk import DEPTH, chance_for, spoil_bytes
from tests.support.servers import (
    HiddenFields,
    Server,
    own_database,  # noqa: F401
)

FORM, MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data; boundary=B"
# Each is a name that Python knows. Some make lone surrogates of plain bytes, and some are not for text at all.
CHARSETS = ["utf-7", "utf-16", "unicode_escape", "hex", "rot13", "idna", "undefined", "latin-1", "none"]
BYTES = [b"%ff%fe", b"%ed%a0%80", b"%00", b"%", b"%u1234", b"+2AA-", b"%2B2AA-", b"\\ud800", b"%0d%0a"]
HEADERS = ["Cookie", "Accept", "Accept-Encoding", "Origin", "Referer", "User-Agent", "X-Forwarded-For", "Range"]
HEADERS += ["If-None-Match", "If-Modified-Since", "HX-Current-URL", "HX-Request", "X-CSRFToken", "Content-Type"]
ODD_HEADERS = [b"\xff\xfe", b"http://[", b";=;q=nan,,", b"9" * 5000, b"a; b*=hex''%ff", b"bytes=9-1"]


class Admin:
    """The first admin of a new site, with a campaign."""

    def __init__(self, server, port):
        self.port, self.cookies = port, SimpleCookie()
        link = urlsplit(re.search(r"http\S+/first-admin/\S+", server.greeting)[0]).path
        self.fill(link, f"username=Greta&password={PASSWORD}")
        self.campaign = self.fill("/new-campaign/", "name=Ostermark&setting=mordheim&dice=app&time_zone=UTC")
        self.token = self.hidden(f"{self.campaign}settings/")["csrfmiddlewaretoken"].encode()

    def ask(self, path, body=None, headers=()):
        cookies = "; ".join(f"{name}={each.value}" for name, each in self.cookies.items())
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as wire:
            wire.request("GET" if body is None else "POST", path, body, {"Cookie": cookies} | dict(headers))
            response = wire.getresponse()
            response.text = response.read().decode(errors="replace")
        return response

    def hidden(self, path):
        return HiddenFields(self.keeping_cookies(self.ask(path)).text).found

    def keeping_cookies(self, response):
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response

    def fill(self, path, fields):
        body = "&".join([*(f"{name}={value}" for name, value in self.hidden(path).items()), fields])
        response = self.keeping_cookies(self.ask(path, body, {"Content-Type": FORM}))
        assert response.status == 302, response.text
        return urlsplit(response.headers["Location"]).path

    def multipart(self, *parts):
        named = [(b'name="csrfmiddlewaretoken"', self.token), (b'name="key"', b"once"), *parts]
        return (
            b"".join(b"--B\r\nContent-Disposition: form-data; %s\r\n\r\n%s\r\n" % each for each in named) + b"--B--\r\n"
        )


def requests(admin, chance):
    """Each is a path, a body or None, and headers."""
    seat, search = f"{admin.campaign}people/keep/", f"{admin.campaign}rules/?q="
    upload, start = f"{admin.campaign}warbands/import/", b"csrfmiddlewaretoken=%s&key=once&name=" % admin.token
    assert {admin.ask(path).status for path in (seat, search, upload, "/import-campaign/")} <= {200, 302}
    for junk in BYTES:
        for path in ("/", "/static/", "/join/", admin.campaign, search, "/accounts/login/?next="):
            yield f"{path}{junk.decode()}/", None, {}
        yield seat, start + junk, {"Content-Type": FORM}
    yield seat, start + b"\xff\xfe", {"Content-Type": FORM}
    yield seat, start + b"a" + b"&a=1" * 6000, {"Content-Type": FORM}
    for charset in CHARSETS:
        text = b"+2AA- \\ud800"
        yield search + "%2B2AA-%5Cud800", None, {"Content-Type": f"text/plain; charset={charset}"}
        yield seat, start + text, {"Content-Type": f"{FORM}; charset={charset}"}
        yield seat, admin.multipart((b'name="name"', text)), {"Content-Type": f"{MULTIPART}; charset={charset}"}
        file = (b"name=\"files\"; filename*=%s''%%2B2AA-%%5Cud800.yaml" % charset.encode(), b"id: a")
        yield f"{admin.campaign}house-rules/edit/files/", admin.multipart(file), {"Content-Type": MULTIPART}
    sound = admin.multipart((b'name="file"; filename="band.csv"', b"Name,Type\nMircea,Vampire\n"))
    for path in (upload, "/import-campaign/"):
        for kind in ("multipart/form-data", "multipart/form-data; boundary=", "application/json", ""):
            yield path, sound, {"Content-Type": kind}
        for header in (b'name="file"; filename=""', b'name="file"; filename="../\0"', b"", b'name="\xff"', b"a" * 9000):
            yield path, admin.multipart((header, b"x")), {"Content-Type": MULTIPART}
        yield path, sound.replace(b'csv"', b'csv"\r\nContent-Transfer-Encoding: base64'), {"Content-Type": MULTIPART}
        for _ in range(5 * DEPTH):
            yield path, spoil_bytes(sound, chance)[0], {"Content-Type": MULTIPART}
    for name in HEADERS:
        for junk in chance.sample(ODD_HEADERS, min(2 * DEPTH, len(ODD_HEADERS))):
            yield chance.choice([admin.campaign, "/static/icon.svg"]), None, {name: junk}
            yield seat, start, {"Content-Type": FORM, name: junk}


def test_malformed_requests(own_database, environment, free_port):  # noqa: F811
    failed = []
    with Server(environment, free_port, "--workers", "1") as server:
        admin = Admin(server.wait_for_greeting(), free_port)
        with ThreadPoolExecutor() as reader:  # a full pipe would stop the server
            log = reader.submit(server.process.stderr.read)
            try:
                for path, body, headers in requests(admin, chance_for("http")):
                    if (status := admin.ask(path, body, headers).status) >= 500:
                        failed.append(f"{status}: {path} {headers!r:.100} {body and body[-120:]}")
                for charset, status in (("utf-7", 400), ("hex", 400), ("UTF-8", 200)):
                    said = {"Content-Type": f"text/plain; charset={charset}"}
                    assert admin.ask(admin.campaign, None, said).status == status
            finally:
                server.process.terminate()
    assert not failed, "\n".join([*failed, *set(re.findall(r"(?m)^  File .*\n.*\n(?: .*\n)?\S.*", log.result()))])
