from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.db.models import F
from django.test import Client
from django.urls import reverse

from tests.factories import UserFactory

RIGHT = "warpstone token"
pytestmark = pytest.mark.usefixtures("greta")


def sign_in(username, password=RIGHT, client=None, then="", **request):
    form = {"username": username, "password": password, "next": then}
    return (client or Client()).post("/accounts/login/", form, **request)


def guess(times, **request):
    spellings = ["greta", "GRETA", " Greta ", "Ｇreta"]
    return [sign_in(spellings[turn % 4], "wrong", **request) for turn in range(times)][-1]


def test_the_page_says_that_this_is_a_fan_tool(client):
    assert "unofficial fan tool" in client.get("/accounts/login/").text


@pytest.mark.parametrize("typed", ["Greta", "greta", "GRETA "])
def test_a_name_is_known_in_any_case(client, greta, typed):
    assert sign_in(typed, client=client).url == reverse("home")
    assert get_user(client) == greta


def test_a_session_outlasts_a_season(client):
    sign_in("Greta", client=client)
    assert client.cookies["sessionid"]["max-age"] > timedelta(days=270).total_seconds()


@pytest.mark.parametrize(("asked", "reached"), [("/accounts/", "/accounts/"), ("https://elsewhere.example/", "/")])
def test_it_goes_on_to_the_page_asked_for_if_that_is_ours(asked, reached):
    assert sign_in("Greta", then=asked).url == reached


@pytest.mark.parametrize("name", ["Greta", "nobody", "a\0b", "é" * 5000, "(é", "<b>", ""])
def test_a_wrong_name_or_password_is_refused_with_a_message(client, name):
    response = sign_in(name, "wrong", client=client)
    assert response.status_code == 200
    assert response.context["form"].errors
    assert "<b>" not in response.text
    assert not get_user(client).is_authenticated


def test_eight_wrong_passwords_in_any_spelling_lock_the_name(client):
    assert guess(7).status_code == 200
    assert guess(1).status_code == 429
    response = sign_in("Greta", client=client)
    assert response.status_code == 429
    assert "10 minutes" in response.text
    assert not get_user(client).is_authenticated


def test_a_lock_spares_the_rest_of_the_club_and_other_networks():
    UserFactory(username="Kurt", password=RIGHT)
    guess(8)
    assert sign_in("Kurt").status_code == 302
    assert sign_in("Greta").status_code == 429
    assert sign_in("Greta", REMOTE_ADDR="192.0.2.7").status_code == 302


def test_a_lock_wears_off():
    guess(8)
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=11))
    assert sign_in("Greta").status_code == 302


def test_signing_in_forgives_earlier_slips():
    guess(7)
    sign_in("Greta")
    assert guess(7).status_code == 200


def test_a_forwarded_address_is_ignored_without_a_proxy():
    guess(8)
    assert sign_in("Greta", headers={"X-Forwarded-For": "192.0.2.7"}).status_code == 429


def test_behind_a_proxy_the_address_is_the_one_that_it_added(settings):
    settings.BEHIND_PROXY = True
    guess(8, headers={"X-Forwarded-For": "192.0.2.7"})
    assert sign_in("Greta", headers={"X-Forwarded-For": "192.0.2.99, 192.0.2.7"}).status_code == 429
    assert sign_in("Greta", headers={"X-Forwarded-For": "192.0.2.8"}).status_code == 302


def test_signing_out_takes_a_post(client):
    sign_in("Greta", client=client)
    assert client.get(reverse("logout")).status_code == 405
    assert get_user(client).is_authenticated
    assert client.post(reverse("logout")).url == "/accounts/login/"
    assert not get_user(client).is_authenticated
