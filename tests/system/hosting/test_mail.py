"""A password link through a real mail server on loopback, which wants TLS and a sign-in."""

import re
import ssl
import subprocess
from email import message_from_bytes, policy
from queue import Queue

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.urls import reverse

from tests.factories import UserFactory
from tests.support.club import browser_of
from tests.support.servers import unused_port


class Inbox(Queue):
    async def handle_DATA(self, server, session, envelope):
        self.put((session.authenticated, message_from_bytes(envelope.content, policy=policy.default)))
        return "250 OK"


@pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")
@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_a_password_is_reset_by_e_mail(db, settings, tmp_path, monkeypatch, security):
    pem, inbox, port = tmp_path / "mail.pem", Inbox(), unused_port()
    making = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=mail -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*making.split(), "-keyout", pem.with_suffix(".key"), "-out", pem], check=True, capture_output=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(pem, pem.with_suffix(".key"))

    def sign_in(server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login, given.password) == (b"league", b"s3cret"), handled=False)

    starttls = security == "starttls"
    tls = {"tls_context": context, "require_starttls": True} if starttls else {"ssl_context": context}
    server = Controller(inbox, "127.0.0.1", port, authenticator=sign_in, auth_require_tls=starttls, **tls)
    settings.EMAIL_BACKEND, settings.PUBLIC_URL = "django.core.mail.backends.smtp.EmailBackend", "http://localhost"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "league", "s3cret"
    settings.EMAIL_USE_TLS, settings.EMAIL_USE_SSL = starttls, not starttls
    UserFactory(username="mara", email="mara@example.com")
    server.start()
    try:
        browser_of(None).post(reverse("forgotten-password"), {"who": "mara@example.com"})
        signed_in, mail = inbox.get(timeout=60)
    finally:
        server.stop()
    link = re.search(r"http://localhost(/\S+)", mail.get_content())[1]
    assert (signed_in, mail["To"]) == (True, "mara@example.com")
    assert 'type="password"' in browser_of(None).get(link, follow=True).text
