"""A stand-in for Discord and Slack, on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.utils import timezone

from campaign.news.models import Webhook
from campaign.news.posting import post_news

SECRET = "s3cret-token"


class Chat(HTTPServer):
    """It gives its `answers`, each a status and headers, and after those accepts everything."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.discord, self.slack = f"{self.origin}/api/webhooks/1/{SECRET}", f"{self.origin}/services/T/B/{SECRET}"
        self.answers, self.asked, self.bodies = [], [], []

    @property
    def posts(self):
        """As they would be shown."""
        texts = (body.get("content") or body["text"] for body in self.bodies)
        return [text.replace("\\", "").replace("\N{ZERO WIDTH SPACE}", "") for text in texts]

    def turn(self):
        """The chore's next turn, without the wait."""
        Webhook.objects.update(not_before=timezone.now())
        post_news()

    def catch_up(self):
        asked = None
        while asked != (asked := len(self.asked)):
            self.turn()
        return self.posts


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        chat, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, headers = chat.answers.pop(0) if chat.answers else (200, {})
        chat.asked.append(self.path)
        chat.bodies += [body] * (status == 200)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_error(404)

    def log_message(self, *_):
        pass


@pytest.fixture
def chat(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Chat() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        settings.WEBHOOK_ORIGINS = [server.origin]
        yield server
        server.shutdown()
