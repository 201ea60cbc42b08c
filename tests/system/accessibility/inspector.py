"""Shows a page's HTML in Chromium, and lists what is wrong with it."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from pathlib import Path
from threading import Thread

from axe_playwright_python.base import AXE_SCRIPT
from django.contrib.staticfiles import finders

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
# A desktop window at 400%, which is also narrower than any phone.
ZOOMED = {"width": 320, "height": 200}
MEASURES = Path(__file__).with_name("measures.js").read_text()


@dataclass(frozen=True)
class Shown:
    """A page as the site sent it. `names` is what people typed, which the inspector also tries at full length."""

    title: str
    url: str
    html: str
    names: tuple = ()


class StaticFiles(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        static = self.path.startswith("/static/")
        file = static and finders.find(self.path.removeprefix("/static/"))
        if static and not file:
            self.server.missing.append(self.path)
        body = Path(file).read_bytes() if file else b""
        # Anything else is a page's poll, or its look for a signal.
        self.send_response(200 if file or self.path == "/" else 503)
        self.send_header("Content-Type", f"{guess_type(file)[0] if file else 'text/html'}; charset=utf-8")
        self.send_header("Content-Length", len(body))
        self.send_header("Cache-Control", "max-age=3600")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Inspector(AbstractContextManager):
    """It is handed HTML, so a page may be the answer to a POST that was then rolled back.

    Every page is written into one window, where axe stays compiled. Loading axe afresh takes longer than running it.
    """

    def __init__(self, browser):
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), StaticFiles)
        self.server.missing = []
        Thread(target=self.server.serve_forever, daemon=True).start()
        self.context = browser.new_context(viewport=PHONE)
        self.page = self.context.new_page()
        self.page.goto(f"http://127.0.0.1:{self.server.server_port}/")
        self.page.add_script_tag(content=f"{AXE_SCRIPT};{MEASURES}")

    def __exit__(self, *_):
        self.context.close()
        self.server.shutdown()
        self.server.server_close()

    def show(self, shown, size=PHONE, scheme="light"):
        self.page.evaluate("measures.clear()")
        self.page.set_viewport_size(size)
        self.page.emulate_media(color_scheme=scheme)
        self.page.evaluate("([url, html]) => measures.open(url, html)", [shown.url, shown.html])
        assert not self.server.missing

    def faults(self, shown):
        """Every rule on a phone by day, then contrast on a desktop by night, and the layout at each size."""
        page = self.page
        self.show(shown)
        found = {"360 px, light": page.evaluate("measures.phone()")}
        page.set_viewport_size(DESKTOP)
        page.emulate_media(color_scheme="dark")
        found["desktop, dark"] = page.evaluate("measures.desktop()")
        found["desktop, long names"] = page.evaluate("names => measures.lengthened(names)", list(shown.names))
        page.set_viewport_size(ZOOMED)
        found["320 px, long names"] = page.evaluate("measures.zoomed()")
        return [f"{shown.title} ({how}): {fault}" for how, faults in found.items() for fault in faults]

    def passes(self, pages):
        faults = [fault for shown in pages for fault in self.faults(shown)]
        assert pages and not faults, "\n".join(faults)
