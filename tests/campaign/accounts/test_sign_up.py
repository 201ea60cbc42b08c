import pytest
from django.contrib.auth import get_user
from django.db import IntegrityError

from campaign.accounts.forms import SignUpForm
from campaign.accounts.models import User
from campaign.accounts.sessions import sign_in
from campaign.engine.errors import Refused
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db


def form(username="Kurt", password="a rusty halberd"):
    return SignUpForm({"username": username, "password": password})


def test_it_makes_an_ordinary_user_who_can_be_signed_in(client, rf):
    filled = form(" Kurt ")
    assert filled.is_valid()
    user = filled.save()
    assert (user.username, user.is_superuser, user.is_staff) == ("Kurt", False, False)
    assert user.check_password("a rusty halberd")
    request = rf.get("/")
    request.session = client.session
    sign_in(request, user)
    assert get_user(request) == user


@pytest.mark.parametrize(("taken", "wanted"), [("Greta", "gRETA"), ("Jörg", "JÖRG")])
def test_a_name_is_taken_in_every_case(taken, wanted):
    UserFactory(username=taken)
    assert "already has that name" in form(wanted).errors["username"][0]


def test_the_database_holds_names_unique_too(greta):
    with pytest.raises(IntegrityError):
        UserFactory(username="greta")


def test_a_name_taken_after_the_check_is_refused():
    filled = form()
    assert filled.is_valid()
    UserFactory(username="kurt")
    with pytest.raises(Refused, match="already has that name"):
        filled.save()
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("username", "Kurt Weiss", "no spaces"),
        ("username", "k" * 31, "at most 30"),
        ("username", "", "required"),
        ("password", "halberd", "at least 8"),
        ("password", "password", "too common"),
        ("password", "x" * 201, "at most 200"),
    ],
)
def test_bad_input_names_its_cause(field, typed, cause):
    assert cause in " ".join(form(**{field: typed}).errors[field])
