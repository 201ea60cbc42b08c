"""What every page shares: headers, error pages and the look of forms."""

import pytest
from django import forms
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.views.defaults import permission_denied
from pytest_django.asserts import assertInHTML

pytestmark = pytest.mark.django_db


def test_pages_allow_no_inline_or_foreign_code(client):
    policy = client.get("/accounts/login/")["Content-Security-Policy"]
    directives = dict(directive.split(" ", 1) for directive in policy.split("; "))
    assert set(directives.values()) == {"'self'", "'none'"}
    assert directives["object-src"] == directives["base-uri"] == directives["frame-ancestors"] == "'none'"
    assert directives["default-src"] == directives["form-action"] == "'self'"


def test_pages_ask_for_no_device_and_keep_to_their_own_site(client):
    response = client.get("/accounts/login/")
    assert "camera=()" in response["Permissions-Policy"]
    assert response["Referrer-Policy"] == response["Cross-Origin-Resource-Policy"] == "same-origin"
    assert response["X-Content-Type-Options"] == "nosniff"
    assert response.cookies["csrftoken"]["httponly"]


def test_an_unknown_host_is_told_how_to_allow_it(client):
    response = client.get("/accounts/login/", headers={"Host": "league.example.org"})
    assert response.status_code == 400
    assert "WYRDLEDGER_URL" in response.text


def test_a_missing_page_points_to_invites(client):
    response = client.get("/no/such/page/")
    assert response.status_code == 404
    assert "invite link" in response.text


def test_a_form_without_its_token_is_told_to_reload():
    response = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert response.status_code == 403
    assert "reload the page" in response.text


def test_a_denial_gives_its_reason_as_text(rf):
    response = permission_denied(rf.get("/"), PermissionDenied("Only its player can act for <Da Boyz>."))
    assert "Only its player can act for &lt;Da Boyz&gt;." in response.text


class Muster(forms.Form):
    name = forms.CharField(help_text="No <markup>")
    result = forms.ChoiceField(choices=[("won", "<b>")], widget=forms.RadioSelect, required=False)
    routed = forms.BooleanField(required=False)
    round = forms.IntegerField(widget=forms.HiddenInput)


def test_forms_show_labels_help_errors_and_chips():
    page = str(Muster({"result": "won"}))
    for part in (
        '<label for="id_name">Name</label>',
        '<small id="id_name_helptext">No &lt;markup&gt;</small>',
        '<ul class="errorlist" id="id_name_error"><li>This field is required.</li></ul>',
        '<label class="chip"><input type="radio" name="result" value="won" id="id_result_0" checked>&lt;b&gt;</label>',
        '<label class="check"><input type="checkbox" name="routed" id="id_routed">Routed</label>',
        '<input type="hidden" name="round" id="id_round">',
    ):
        assertInHTML(part, page)
    assert page.count('class="field"') == 3
    assert "(Hidden field round)" in page
