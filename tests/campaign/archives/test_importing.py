"""Seats, packs, and an archive that comes back to a site that has its campaign."""

from io import BytesIO

import pytest
from django.urls import reverse

from campaign.archives.campaigns.importing import AlreadyHere
from campaign.devtools.house_rules import play_by_house_rule
from campaign.editor.publishing import moving, pins, versions
from campaign.editor.workbench import house_draft, site_draft
from campaign.engine.errors import Refused
from campaign.leagues.acting import acting
from campaign.leagues.members.joining import accept_invite
from campaign.leagues.members.operations import leave
from campaign.leagues.models import Campaign, Invite, Member
from campaign.ledger.verifying import verify_chain
from campaign.packs.models import PackVersion
from campaign.packs.store import family_of, latest_versions, publish, rules_for
from campaign.packs.zips import read_uploads
from tests.campaign.archives.files import Unpacked, another_site, archive_of, picture, take_in
from tests.factories import MemberFactory, UserFactory
from tests.support.club import MARSH, TOWN, Club, browser_of


def test_seats_keep_their_names_and_roles_and_are_claimed_by_invite(packs):
    with another_site():
        there = Club()
        there.enter(there.player, "Halberds")
        MemberFactory(campaign=there.campaign, user__username="sam@example.org", role="spectator")
        with acting(there.rival, housekeeping=True) as operation:
            leave(operation)
        content = archive_of(there.organiser)
    UserFactory(username="pieter")  # a stranger of the same name
    campaign = take_in(content, same_seat=False).campaign
    seats = Member.objects.filter(campaign=campaign).order_by("pk")
    assert [(str(seat), seat.role, seat.kept) for seat in seats] == [
        ("olga", "organiser", True),
        ("pieter", "player", True),
        ("a former member", "player", False),
        ("sam", "spectator", True),
        ("importer", "organiser", False),
    ]
    invites = Invite.objects.filter(campaign=campaign, seat__isnull=False).order_by("seat")
    taken = [accept_invite(invite, UserFactory(username=f"new{invite.pk}")) for invite in invites]
    assert [seat.role for seat in taken] == ["organiser", "player", "spectator"]
    assert taken[1].entrants.get().name == "Halberds"
    assert verify_chain(campaign.chain) is None


def test_another_sites_packs_are_played_by_but_never_become_this_sites(packs):
    with another_site():
        publish({"pack.yaml": TOWN.replace("toll: 5", "toll: 6")})
        publish({"pack.yaml": MARSH.replace("id: marsh", "id: fen")})
        draft = site_draft("town")
        versions.replace_draft(draft, f"{draft.text}numbers: {{toll: 7}}\n", 0)
        proposal = versions.propose(versions.lock(draft))
        versions.publish(proposal, "", proposal.stamp)
        content = archive_of(Club().organiser)
    publish({"pack.yaml": TOWN.replace("toll: 5", "toll: 9")})  # version 2 here, as the other was there
    before = latest_versions(), family_of("town"), site_draft("town").text
    rules_for.cache_clear()

    organiser = take_in(content)
    campaign, browser = organiser.campaign, browser_of(organiser.user)
    assert campaign.rules.numbers["toll"] == 7 and set(campaign.packs) == {"town", "marsh", "fen"}
    assert (latest_versions(), family_of("town"), site_draft("town").text) == before
    assert Club("Fresh", "x").campaign.rules.numbers["toll"] == 9
    assert publish({"pack.yaml": TOWN.replace("toll: 5", "toll: 10")}).number == 3
    for name in ("campaign-settings", "rules", "editor-move", "editor-files"):
        assert browser.get(reverse(name, args=[campaign.slug])).status_code == 200
    zipped = browser.get(reverse("editor-download", args=[campaign.slug, "town", 2]))
    assert "toll: 6" in read_uploads([("town.zip", BytesIO(zipped.content))])["pack.yaml"]
    assert play_by_house_rule(organiser, "numbers: {toll: 1}").rules.numbers["toll"] == 1
    assert take_in(archive_of(organiser), copy=True).campaign.rules.numbers["toll"] == 1


def test_a_game_that_this_site_lacks_can_be_played(packs):
    with another_site():
        content = archive_of(Club().organiser)
    PackVersion.objects.filter(slug__in=["town", "marsh"]).delete()
    organiser = take_in(content)
    assert not pins.standing_of(organiser.campaign).waits and "town" not in latest_versions()
    assert browser_of(organiser.user).get(reverse("campaign-settings", args=["ostermark-league"])).status_code == 200


def test_packs_that_only_the_log_cites_come_too_but_not_another_campaigns(club):
    other = play_by_house_rule(Club("Other", "x").organiser, "numbers: {toll: 99}")
    first = play_by_house_rule(club.organiser, "numbers: {toll: 1}").stack
    publish({"pack.yaml": TOWN.replace("toll: 5", "toll: 6")})
    with acting(club.organiser) as operation:
        moving.move(operation, family_of("town"))
    club.log(club.organiser, f"I hear that theirs are {other.stack[-1]}")
    carried = {row["digest"] for row in Unpacked(archive_of(club.organiser)).tables["packs.packversion"]}
    assert carried == {*first, *family_of("town")["marsh"]}


def test_what_a_pack_row_claims_cannot_make_it_the_sites_or_change_what_its_hash_means(packs):
    with another_site():
        publish({"pack.yaml": TOWN.replace("toll: 5", "toll: 6")})
        there = Club()
        play_by_house_rule(there.organiser, "rulings: {}")
        forged = Unpacked(archive_of(there.organiser))
    for row in forged.tables["packs.packversion"]:
        row.update(shipped=True, owner=None, parsed=row["parsed"].replace('"6"', '"666"'))
    forged.tables["editor.draft"][0]["slug"] = "town-edits"
    before = latest_versions()
    rules_for.cache_clear()
    assert take_in(forged.packed()).campaign.rules.numbers["toll"] == 6
    assert latest_versions() == before and site_draft("town").pk is None


def test_an_archive_is_not_imported_over_its_own_campaign(club):
    content = archive_of(club.organiser)
    with pytest.raises(AlreadyHere, match="Ostermark League is on this site already, with all of") as refusal:
        take_in(content, "olga")
    assert refusal.value.seat == club.organiser
    with pytest.raises(AlreadyHere, match="Ask its organiser") as refusal:
        take_in(content, "stranger")
    assert refusal.value.seat is None
    with another_site():
        club.log(club.organiser, "Played elsewhere")
        later = archive_of(club.organiser)
    with pytest.raises(AlreadyHere, match="entries that it lacks"):
        take_in(later, "olga")
    assert Campaign.objects.count() == 1


def test_a_copy_has_house_rules_of_its_own_and_is_made_once_for_a_double_tap(club):
    original = play_by_house_rule(club.organiser, "numbers: {toll: 1}")
    content, before = archive_of(club.organiser), picture(original)
    organiser = take_in(content, "olga", copy=True, key="tap")
    assert take_in(content, "olga", copy=True, key="tap") == organiser and Campaign.objects.count() == 2
    copy = organiser.campaign
    assert copy.name == "Ostermark League (copy)" and copy.slug != original.slug and copy.rules.numbers["toll"] == 1
    assert not pins.standing_of(copy).waits and not versions.propose(house_draft(copy)).is_new
    assert play_by_house_rule(organiser, "tables: {wounds: {name: Hurts}}").rules.tables["wounds"].name == "Hurts"
    assert picture(original) == before and not pins.standing_of(original).waits
    assert verify_chain(copy.chain) is None


def test_an_organiser_who_may_not_read_a_secret_gets_no_archive(club):
    club.log(club.player, "March at dawn", audience=club.enter(club.player, "Halberds").uuid)
    with pytest.raises(Refused, match="secrets"):
        archive_of(club.organiser)
    assert club.get(club.organiser, "campaign-file").url == club.url("download-campaign")
    page = club.get(club.organiser, "download-campaign").text
    assert "all-seeing" in page and club.url("campaign-file") not in page
