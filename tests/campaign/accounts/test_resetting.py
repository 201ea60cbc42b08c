import os
import re
from datetime import datetime, timedelta
from smtplib import SMTPAuthenticationError

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.tokens import default_token_generator
from django.db.models import F
from django.test import Client
from django.urls import reverse

from campaign.accounts import resetting
from campaign.accounts.models import User
from campaign.hosting import environment
from tests.factories import UserFactory

NEW = {"new_password": "a rusty halberd"}


@pytest.fixture
def mail(settings, greta, mailoutbox):
    settings.EMAIL_HOST, settings.PUBLIC_URL = "localhost", "http://league.example"
    greta.email = "greta@example.org"
    greta.save()
    return mailoutbox


def ask(who, **request):
    return Client().post(reverse("forgotten-password"), {"who": who}, follow=True, **request)


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.mark.parametrize("who", ["greta", "GRETA@example.org"])
def test_a_mailed_link_sets_the_password_once_and_signs_out_other_devices(mail, greta, who):
    laptop, phone = signed_in(greta), Client()
    ask(who)
    (message,) = mail
    assert message.to == ["greta@example.org"]
    link = re.search(r"^http://league\.example(/\S+)$", message.body, re.MULTILINE)[1]
    assert "Greta" in phone.get(link).text
    assert "too short" in phone.post(link, {"new_password": "short"}).text
    phone.post(link, NEW)
    assert get_user(phone).check_password("a rusty halberd")
    assert not get_user(laptop).is_authenticated
    assert Client().get(link).status_code == 404


def test_the_link_ignores_the_requests_host(mail, settings):
    settings.ALLOWED_HOSTS = ["*"]
    ask("greta", headers={"host": "other.example", "x-forwarded-host": "other.example"})
    assert set(re.findall(r"//([\w.]*\w)", mail[0].body)) == {"league.example"}


def test_the_answer_is_the_same_whoever_is_named(mail):
    UserFactory(username="kurt")
    for who in ("greta", "kurt", "nobody@example.org"):
        assert "If that account has an e-mail address" in ask(who).text
    assert len(mail) == 1


def test_an_account_gets_one_mail_in_five_minutes(mail):
    ask("greta"), ask("greta@example.org")
    assert len(mail) == 1
    User.objects.update(reset_sent=F("reset_sent") - timedelta(minutes=5))
    ask("greta")
    assert len(mail) == 2


def test_a_mail_server_that_refuses_is_logged_for_the_admin(mail, monkeypatch, caplog):
    def refuse(*_):
        raise SMTPAuthenticationError(535, b"bad password")

    monkeypatch.setattr(resetting, "send_mail", refuse)
    assert ask("greta").status_code == 200
    assert "bad password" in caplog.text


def test_a_mail_that_was_refused_can_be_asked_for_again_at_once(mail, monkeypatch):
    def refuse(*_):
        raise SMTPAuthenticationError(535, b"bad password")

    with monkeypatch.context() as broken:
        broken.setattr(resetting, "send_mail", refuse)
        ask("greta")
    ask("greta"), ask("greta")
    assert len(mail) == 1


@pytest.mark.parametrize("missing", ["EMAIL_HOST", "PUBLIC_URL"])
def test_the_sign_in_page_says_which_way_applies(mail, settings, client, missing):
    assert "Get a link by e-mail" in client.get(reverse("login")).text
    setattr(settings, missing, "")
    assert "Ask the site admin" in client.get(reverse("login")).text
    assert "sends no e-mail" in ask("greta").text
    assert not mail


def test_a_link_is_for_one_account_and_one_day(greta, client, monkeypatch):
    kurt, link = UserFactory(username="kurt"), resetting.reset_path(greta)
    for other in (kurt.pk, 10**30):
        assert client.post(link.replace(f"/{greta.pk}/", f"/{other}/"), NEW).status_code == 404
    for hours, status in ((23, 200), (25, 404)):
        monkeypatch.setattr(default_token_generator, "_now", lambda h=hours: datetime.now() + timedelta(hours=h))
        assert client.get(link).status_code == status


def test_a_reset_lifts_the_lock_that_forgetting_earned(greta):
    def sign_in(password):
        return Client().post(reverse("login"), {"username": "Greta", "password": password}).status_code

    assert [sign_in("wrong") for _ in range(8)][-1] == 429
    Client().post(resetting.reset_path(greta), NEW)
    assert sign_in("a rusty halberd") == 302


def test_an_address_is_set_or_removed_only_with_the_password(greta):
    def save(email, password="warpstone token"):
        signed_in(greta).post(reverse("account-email"), {"email": email, "current_password": password})
        return User.objects.get().email

    assert [save("greta@example.org", "a guess"), save("greta"), save("a@example.org\nBcc: b@example.org")] == [""] * 3
    assert [save("greta@example.org"), save("")] == ["greta@example.org", ""]


def smtp_from(monkeypatch, **given):
    monkeypatch.setattr(os, "environ", {f"WYRDLEDGER_SMTP_{name}": value for name, value in given.items()})
    return environment.smtp()


@pytest.mark.parametrize(
    ("given", "port", "security"),
    [({}, 587, "starttls"), ({"PORT": "465"}, 465, "tls"), ({"SECURITY": "None"}, 25, "none")],
)
def test_the_mail_server_is_encrypted_unless_told_otherwise(monkeypatch, given, port, security):
    smtp = smtp_from(monkeypatch, HOST="smtp.example.org", USER="league@example.org", **given)
    assert (smtp.port, smtp.security, smtp.sender) == (port, security, "league@example.org")


@pytest.mark.parametrize(
    ("name", "value"), [("HOST", "smtp.example.org:587"), ("PORT", "70000"), ("SECURITY", "ssl3"), ("FROM", "league")]
)
def test_a_bad_mail_setting_is_named(monkeypatch, name, value):
    with pytest.raises(environment.CannotStart, match=f"WYRDLEDGER_SMTP_{name}"):
        smtp_from(monkeypatch, **{"HOST": "smtp.example.org", "FROM": "league@example.org", name: value})
