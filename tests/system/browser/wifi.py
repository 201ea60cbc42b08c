"""The club's wifi: a relay on loopback between the browser and the live server, which a test can spoil."""

import socket
import threading
import time
from contextlib import suppress
from select import select

BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


class Wifi:
    """`state` is "up", "down", "hanging", "bad gateway", or "slow" (pages crawl, and pings do not).

    Every request meets the state as it is then. The port stays open throughout, or something else could take it.
    """

    def __init__(self, server_port):
        self.server_port, self.state, self.requests = server_port, "up", []
        self.sockets = [listener := socket.create_server(("127.0.0.1", 0))]
        self.url = f"http://localhost:{listener.getsockname()[1]}"
        threading.Thread(target=self._accept, args=[listener], daemon=True).start()

    def up(self):
        self.state = "up"

    def down(self):
        self.state = "down"

    def close(self):
        self.down()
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
                data, state = source.recv(65536), self.state
                if not data or state == "down":
                    return
                if source is server:
                    phone.sendall(data)
                elif state == "bad gateway":
                    phone.sendall(BAD_GATEWAY)
                elif state != "hanging":
                    self.requests.append(data.partition(b" HTTP/")[0].decode(errors="replace"))
                    if state == "slow" and data.startswith(b"GET /campaigns/"):
                        time.sleep(6)  # longer than the worker gives a dead connection
                    server.sendall(data)
