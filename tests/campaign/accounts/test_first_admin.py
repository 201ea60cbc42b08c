from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.contrib.auth import get_user
from django.db import connection
from django.test import Client
from django.urls import reverse

from campaign.accounts.first_admin import issue_token, make_first_admin
from campaign.accounts.forms import SignUpForm
from campaign.accounts.models import User
from campaign.engine.errors import Refused
from campaign.packs.store import publish_shipped
from tests.factories import AdminFactory

FORM = {"username": "Greta", "password": "warpstone token"}


def new_link():
    return reverse("first-admin", args=[issue_token()])


@pytest.fixture
def link(db):
    return new_link()


def test_it_makes_an_admin_and_signs_them_in(client, link):
    assert client.get(link).status_code == 200
    assert client.post(link, FORM).url == reverse("home")
    assert get_user(client).is_superuser
    assert issue_token() is None


def test_it_works_once_even_if_the_admin_is_deleted(client, link):
    client.post(link, FORM)
    assert client.post(link, FORM).url == reverse("home")
    User.objects.get().delete()
    response = Client().post(link, FORM)
    assert response.status_code == 404
    assert "works once" in response.text
    assert not User.objects.exists()


def test_a_refused_form_does_not_use_it_up(client, link):
    assert "too short" in client.post(link, FORM | {"password": "short"}).text
    assert client.post(link, FORM).status_code == 302


def test_only_the_newest_link_works(client, link):
    newer = new_link()
    assert client.post(link, FORM).status_code == 404
    assert client.post(reverse("first-admin", args=["made-up"]), FORM).status_code == 404
    assert client.post(newer, FORM).status_code == 302


def test_it_closes_when_an_admin_is_made_another_way(client, link):
    AdminFactory(username="admin")
    assert client.post(link, FORM).status_code == 404


def test_of_several_at_once_one_becomes_admin(transactional_db):
    token, together = issue_token(), Barrier(4)

    def claim(number):
        form = SignUpForm(FORM | {"username": f"claimant{number}"})
        try:
            assert form.is_valid()
            together.wait(30)
            return make_first_admin(token, form)
        except Refused:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        winners = [user for user in pool.map(claim, range(4)) if user]
    assert winners == [User.objects.get()]


def test_the_sign_in_page_points_to_the_link_until_it_is_used(client, link):
    assert "Nobody has an account yet" in client.get(reverse("login")).text
    client.post(link, FORM)
    assert "Nobody has an account yet" not in Client().get(reverse("login")).text


def test_the_admin_is_two_links_from_the_editor(client, link):
    client.post(link, FORM)
    publish_shipped()
    assert f'href="{reverse("site")}"' in client.get(reverse("home")).text
    assert f'href="{reverse("packs:editor", args=["mordheim"])}"' in client.get(reverse("site")).text
