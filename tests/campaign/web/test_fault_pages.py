import errno
import sqlite3
from contextlib import closing

import pytest
from django.contrib import messages
from django.contrib.sessions.backends.base import UpdateError
from django.db import OperationalError
from django.http import HttpResponse
from django.test import Client
from django.urls import path

from campaign import urls
from campaign.hosting.outages import FULL, outage_behind

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]
NO_ROOM = OSError(errno.ENOSPC, "No space left on device", "/secret/place")


def fails(request):
    messages.success(request, "Saved at last.")
    raise NO_ROOM


def changes_the_session(request):
    def save():
        raise UpdateError from NO_ROOM

    request.session["seen"], request.session.save = True, save
    return HttpResponse()


urlpatterns = [path("fails/", fails), path("session/", changes_the_session), *urls.urlpatterns]
handler400, handler500 = urls.handler400, urls.handler500


def post(client, url, body):
    return client.post(url, body, content_type="application/x-www-form-urlencoded")


@pytest.fixture
def browser():
    return Client(raise_request_exception=False)


def test_a_full_sqlite_database_is_told_from_a_mistake_in_a_query():
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("PRAGMA max_page_count=1")
        with pytest.raises(sqlite3.OperationalError) as full:
            database.execute("CREATE TABLE loot (name)")
        with pytest.raises(sqlite3.OperationalError) as mistake:
            database.execute("SELECT * FROM nowhere")
    assert outage_behind(full.value) is FULL
    assert outage_behind(mistake.value) is outage_behind(OperationalError("other")) is None


def test_the_detail_goes_to_the_log_and_no_success_is_claimed(browser, caplog):
    response = browser.get("/fails/")
    assert (response.status_code, response["Retry-After"]) == (503, "10")
    assert "no-store" in response["Cache-Control"]
    assert "/secret/place" not in response.text
    (record,) = caplog.records
    assert "/secret/place" in record.getMessage() and not record.exc_info
    assert "Saved at last" not in browser.get("/accounts/login/").text


def test_a_password_is_not_put_back_in_the_page(browser):
    assert 'value="Greta"' in post(browser, "/fails/", "username=Greta").text
    page = post(browser, "/fails/", "username=Greta&new_password=warpstone").text
    assert "warpstone" not in page and "reload this page" in page


def test_a_session_that_cannot_be_saved_is_not_blamed_on_the_visitor(browser):
    assert browser.get("/session/").status_code == 503


def test_a_form_with_too_much_text_is_told_the_limit(browser):
    response = post(browser, "/accounts/login/", "username=" + "x" * 2_500_000)
    assert response.status_code == 413 and "over 2.5 MB" in response.text
