import pytest
from django.contrib.auth import get_user
from django.test import Client


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def test_strangers_are_asked_to_sign_in(client):
    assert client.get("/accounts/").url == "/accounts/login/?next=/accounts/"


def test_changing_the_password_signs_out_only_the_other_devices(greta):
    phone, laptop = signed_in(greta), signed_in(greta)
    form = {"current_password": "warpstone token", "new_password": "a rusty halberd"}
    assert "Your password is changed" in phone.post("/accounts/", form, follow=True).text
    assert get_user(phone).check_password("a rusty halberd")
    assert not get_user(laptop).is_authenticated


@pytest.mark.parametrize(
    ("current", "new", "cause"),
    [("wrong", "a rusty halberd", "not your current password"), ("warpstone token", "short", "too short")],
)
def test_a_refused_change_keeps_the_old_password(greta, current, new, cause):
    assert cause in signed_in(greta).post("/accounts/", {"current_password": current, "new_password": new}).text
    greta.refresh_from_db()
    assert greta.check_password("warpstone token")


def test_a_phone_left_signed_in_allows_only_eight_guesses_at_the_password(greta):
    phone = signed_in(greta)
    guesses = [*["wrong"] * 8, "warpstone token"]
    replies = [phone.post("/accounts/", {"current_password": each, "new_password": "a rusty axe"}) for each in guesses]
    assert [reply.status_code for reply in replies] == [200] * 8 + [429]
    assert "given wrongly 8 times" in replies[-1].text
    greta.refresh_from_db()
    assert greta.check_password("warpstone token")
