import re
from importlib import import_module

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from campaign.leagues.acting import acting
from campaign.leagues.members.operations import keep_seat
from campaign.leagues.models import Campaign, Member
from tests.campaign.archives.files import another_site, archive_of
from tests.factories import UserFactory
from tests.support.club import Club, browser_of


def upload(browser, content, **fields):
    sent = {"key": "once", "archive": SimpleUploadedFile("league.wyrd", content), **fields}
    return browser.post(reverse("import-campaign"), sent, follow=True)


def test_from_a_download_on_one_site_to_a_claimed_seat_on_another(packs):
    with another_site():
        there = Club()
        there.enter(there.player, "<b>Halberds")
        response = there.get(there.organiser, "campaign-file")
        assert re.search(r'attachment; filename="ostermark-league-[\d-]+\.wyrd"', response["Content-Disposition"])
        content = b"".join(response.streaming_content)
    page = upload(browser_of(UserFactory(username="greta")), content, same_seat="on").text
    assert "You are its organiser" in page and "&lt;b&gt;Halberds" in page and "olga" not in page
    links = dict(re.findall(r"(\w+): http://localhost(/join/[\w-]+/)", page))
    assert list(links) == ["pieter", "rosa"]
    Client().post(links["pieter"], {"username": "piet", "password": "warpstone token"}, HTTP_HOST="localhost")
    assert Member.objects.get(user__username="piet").entrants.get().name == "<b>Halberds"


def test_refusals_say_why_and_what_to_do(club):
    browser = browser_of(club.organiser.user)
    page = upload(browser, archive_of(club.organiser)).text
    assert "on this site already" in page and "Open Ostermark League" in page
    assert "not a campaign archive" in upload(browser, b"a shopping list").text
    assert "Choose the campaign" in browser.post(reverse("import-campaign"), {"key": "k"}).text
    too_large = browser.post(reverse("import-campaign"), headers={"Content-Length": "110000000"})
    assert too_large.status_code == 413 and "at most 100 MB" in too_large.text


def test_an_upload_needs_its_csrf_token(club):
    browser = Client(enforce_csrf_checks=True, headers={"host": "localhost"})
    browser.force_login(club.organiser.user)
    assert upload(browser, archive_of(club.organiser), copy="on").status_code == 403


def test_one_tap_makes_the_links_that_are_missing_and_keeps_the_others(club):
    def links():
        return re.findall(r"(\w+): http://localhost(/join/[\w-]+/)", club.get(club.organiser, "hand-out-seats").text)

    found = []
    for name in ("Agna", "Otto"):
        with acting(club.organiser) as operation:
            keep_seat(operation, name)
        assert links() == found
        club.post(club.organiser, "hand-out-seats")
        assert links()[:-1] == found and links()[-1][0] == name
        found = links()


def test_the_commands(club, tmp_path, monkeypatch, capsys):
    for name in ("export", "import"):
        command = import_module(f"campaign.archives.management.commands.{name}-campaign")
        monkeypatch.setattr(command, "prepare_database", lambda: None)
    with pytest.raises(CommandError, match="There are: ostermark-league"):
        call_command("export-campaign", "nowhere", str(tmp_path))
    call_command("export-campaign", "ostermark-league", str(tmp_path))
    [file] = map(str, tmp_path.iterdir())
    with pytest.raises(CommandError, match="no account “nobody”"):
        call_command("import-campaign", file, "--organiser", "nobody")
    with pytest.raises(CommandError, match="Add --copy"):
        call_command("import-campaign", file, "--organiser", "Rosa")
    call_command("import-campaign", file, "--organiser", "Rosa", "--copy")
    copy = Campaign.objects.exclude(pk=club.campaign.pk).get()
    assert Member.objects.get(campaign=copy, user__username="rosa").organises
    assert reverse("hand-out-seats", args=[copy.slug]) in capsys.readouterr().out
