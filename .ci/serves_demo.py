"""Run by an installation's own Python, given a checkout and a pack: nothing is missing, and the demo is served."""

import re
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import campaign

PACKAGES = ["campaign", "rosters", "exploration", "events"]
ASSETS = ["templates", "static", "fixtures"]
WYRDLEDGER = str(Path(sys.executable).with_name("wyrdledger"))
LINK = re.compile(r'(?:href|src)="(/[^"#?]*)')


def check_files(checkout: str) -> int:
    installed = Path(campaign.__file__).parent.parent
    assert installed.is_relative_to(sys.prefix), f"The code came from {installed}"
    listed = subprocess.check_output(["git", "-C", checkout, "ls-files", "-z", *PACKAGES, *ASSETS], text=True)
    names = [f"campaign/{name}" if name.partition("/")[0] in ASSETS else name for name in listed.split("\0") if name]
    missing = [name for name in names if not (installed / name).is_file()]
    assert names and not missing, f"Not installed: {missing}"
    return len(names)


def browse(site: str) -> int:
    """Signs in, and follows links three deep: one address of each shape. Any error status raises."""
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    assert browser.open(f"{site}/health/").read() == b"ok\n"
    page = browser.open(f"{site}/accounts/login/").read().decode()
    form = dict(re.findall(r'name="(csrfmiddlewaretoken)" value="(\w+)"', page), username="player1", password="demo")
    assert browser.open(f"{site}/accounts/login/", urlencode(form).encode()).url == f"{site}/"
    seen, paths = set(), ["/", "/service-worker.js"]
    for _ in range(3):
        found = []
        for path in paths:
            if (shape := re.sub(r"/[-0-9a-f]+(?=/)", "/*", path)) not in seen:
                seen.add(shape)
                found += LINK.findall(browser.open(site + path, timeout=60).read().decode(errors="replace"))
        paths = found
    assert any(path.endswith("/log/") for path in seen) and any(path.endswith(".css") for path in seen), seen
    return len(seen)


def main(checkout: str, pack: str) -> None:
    files = check_files(checkout)
    subprocess.run([WYRDLEDGER, "demo", "--password", "demo", "--packs", pack], check=True, stdout=subprocess.DEVNULL)
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
    with subprocess.Popen([WYRDLEDGER, "serve", "--port", str(port)], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert any("Ctrl+C" in line for line in server.stdout), "The server did not start"
            print(f"{pack}: {files} files installed, {browse(f'http://127.0.0.1:{port}')} addresses served")
        finally:
            server.terminate()


main(*sys.argv[1:])
