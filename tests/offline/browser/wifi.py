"""The club's wifi: a relay on loopback between the browser and the live server, which a test can spoil."""

import socket
import threading
import time
from contextlib import suppress
from select import select

BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


class Wifi:
    """`state` is "up", "hanging", "bad gateway", or "slow" (pages crawl, and pings do not). `down()` shuts the port."""

    def __init__(self, server_port):
        self.server_port, self.port, self.sockets, self.requests = server_port, 0, [], []
        self.listener = None
        self.up()
        self.url = f"http://localhost:{self.port}"

    def up(self):
        self.state = "up"
        if not self.listener:
            self.listener = socket.create_server(("127.0.0.1", self.port))
            self.port = self.listener.getsockname()[1]
            self.sockets.append(self.listener)
            threading.Thread(target=self._accept, args=[self.listener], daemon=True).start()

    def down(self):
        self.listener = None
        while self.sockets:
            with suppress(OSError), self.sockets.pop(0) as each:
                each.shutdown(socket.SHUT_RDWR)

    def _accept(self, listener):
        with suppress(OSError):
            while True:
                phone, _ = listener.accept()
                self.sockets.append(phone)
                threading.Thread(target=self._relay, args=[phone], daemon=True).start()

    def _relay(self, phone):
        with suppress(OSError, ValueError), phone, socket.create_connection(("localhost", self.server_port)) as server:
            while True:
                source = select([phone, server], [], [])[0][0]
                if not (data := source.recv(65536)):
                    return
                if source is server:
                    phone.sendall(data)
                elif self.state == "bad gateway":
                    phone.sendall(BAD_GATEWAY)
                elif self.state != "hanging":
                    self.requests.append(data.partition(b" HTTP/")[0].decode(errors="replace"))
                    if self.state == "slow" and data.startswith(b"GET /campaigns/"):
                        time.sleep(6)  # longer than the worker gives a dead connection
                    server.sendall(data)
