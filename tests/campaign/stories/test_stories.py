from io import StringIO

from django.core.management import call_command
from django.urls import reverse

from campaign.leagues.acting import acting
from campaign.leagues.operations.campaigns import set_public
from campaign.stories import operations
from campaign.stories.models import Picture, WriteUp
from tests.campaign.archives.files import archive_of, take_in
from tests.factories import UserFactory
from tests.support.city import take_back
from tests.support.club import browser_of
from tests.support.club_night import down
from tests.support.photos import upload
from tests.support.servers import HiddenFields


def url(night, name, *about, **query):
    return reverse(name, args=[night.campaign.slug, *about], query=query)


def add(night, player, subject, **fields):
    return player.post(url(night, "new-picture", of=subject), photo=upload(), **fields)


def story_form(night, player):
    page = player.browser.get(url(night, "story", player.side.battle.uuid))
    [(side, form)] = page.context["forms"]
    return lambda text: HiddenFields(form.seen).found | {"side": side.uuid, form["text"].html_name: text}


def write(night, player, text, form=None):
    return player.post(url(night, "story", player.side.battle.uuid), (form or story_form(night, player))(text))


def a_told_battle(night):
    """Vex downs Mara, whose leg is wounded, and Kurt downs Nail."""
    ann, bob = night.ann, night.bob
    ann.meet(bob)
    ann.finish("won", down(ann["Mara"], by=bob["Vex"]) | down(bob["Nail"], by=ann["Kurt"]))
    ann.tap([2, 2])
    write(night, ann, "We <b>held</b> the barn.")
    add(night, ann, ann.side.uuid, caption="The barn")
    return Picture.objects.get()


def test_the_chronicle_tells_who_fell_to_whom_and_forgets_what_is_undone(night):
    photo = a_told_battle(night)
    for page in (url(night, "chronicle"), url(night, "entrant-chronicle", night.ann.warband.uuid)):
        text = night.bob.browser.get(page).text
        for told in (
            "Mara fell to Vex.",
            "Nail fell to Kurt.",
            "Mara: leg wound.",
            "We &lt;b&gt;held",
            str(photo.uuid),
        ):
            assert told in text
    assert "The deadliest" in night.bob.browser.get(url(night, "chronicle", round="all")).text
    take_back(night.organiser, [next(each.number for each in night.entries() if "Leg Wound" in each.sentence)])
    assert "leg wound" not in night.bob.browser.get(url(night, "chronicle")).text


def test_a_heros_page_tells_only_his_own_story(night):
    a_told_battle(night)
    ann = night.ann
    mara, kurt = (
        ann.browser.get(url(night, "warrior", ann.warband.uuid, ann[each].id)).text for each in ("Mara", "Kurt")
    )
    assert "Nemesis: <b>Vex</b> of The Cult" in mara and "Mara: leg wound." in mara and "Nail" not in mara
    assert "Downed Nail." in kurt and "Nemesis" not in kurt and "leg wound" not in kurt


def test_only_members_see_them_until_the_chronicle_is_on_an_open_public_page(night):
    addresses = [a_told_battle(night).url_in(night.campaign), url(night, "public-chronicle")]

    def statuses(user=None):
        return [browser_of(user).get(each).status_code for each in addresses]

    assert (statuses(), statuses(UserFactory()), statuses(night.bob.member.user)) == (
        [404, 404],
        [404, 404],
        [200, 404],
    )
    for public, chronicle, status in ((True, False, 404), (False, True, 404), (True, True, 200)):
        with acting(night.organiser) as operation:
            set_public(operation, public)
            operations.set_public(operation, chronicle)
        assert statuses() == [status] * 2


def test_its_owner_deletes_a_picture_for_good_and_the_ledger_never_knew(night):
    photo, entries = a_told_battle(night), len(night.entries())
    assert add(night, night.bob, night.ann.side.uuid).status_code == 403
    assert night.bob.post(url(night, "delete-picture", photo.uuid)).status_code == 403
    night.ann.post(url(night, "delete-picture", photo.uuid))
    write(night, night.ann, "")
    assert not (Picture.objects.exists() or WriteUp.objects.exists())
    assert len(night.entries()) == entries and night.verifies()


def test_a_portrait_replaces_the_last_and_shows_on_the_roster_the_battle_screen_and_paper(night):
    ann = night.ann
    add(night, ann, ann["Kurt"].id)
    add(night, ann, ann["Kurt"].id)
    ann.meet(night.bob)
    pages = [
        ann.url("warband", ann.warband.uuid),
        ann.url("side", ann.side.uuid),
        ann.url("print-roster", ann.warband.uuid),
    ]
    assert all(Picture.objects.get().url_in(night.campaign) in ann.browser.get(page).text for page in pages)


def test_the_limits_on_a_side_and_a_campaign(night, monkeypatch):
    a_told_battle(night)
    monkeypatch.setattr(operations, "MOST_PHOTOS", 1)
    assert "at most 1 photos" in add(night, night.ann, night.ann.side.uuid).text
    monkeypatch.setattr(operations, "ROOM", operations.room_used(night.campaign) + 1)
    assert "Delete some to make room" in add(night, night.bob, night.bob.side.uuid).text
    assert Picture.objects.count() == 1


def test_a_write_up_from_a_page_left_open_writes_over_nothing_and_is_not_lost(night):
    a_told_battle(night)
    left_open = story_form(night, night.ann)
    write(night, night.ann, "Newer")
    assert "From the old page" in write(night, night.ann, "From the old page", left_open).text
    assert WriteUp.objects.get().text == "Newer"


def kept(campaign):
    pictures = Picture.objects.filter(campaign=campaign).values_list("uuid", "subject", "caption", "small", "large")
    texts = WriteUp.objects.filter(campaign=campaign).values_list("side", "text")
    return [(*about, bytes(small), bytes(large)) for *about, small, large in pictures], list(texts)


def test_they_survive_a_download_and_an_import(night):
    photo = a_told_battle(night)
    organiser = take_in(archive_of(night.organiser), copy=True)
    assert kept(organiser.campaign) == kept(night.campaign)
    assert browser_of(organiser.user).get(photo.url_in(organiser.campaign)).content == bytes(photo.large)


def test_they_survive_a_backup_and_a_restore(night, settings, tmp_path, monkeypatch):
    monkeypatch.setattr("campaign.archives.management.commands.restore.prepare_database", lambda: None)
    settings.DATA = tmp_path
    a_told_battle(night)
    before = kept(night.campaign)
    call_command("backup", str(tmp_path / "site.wyrd"), stdout=StringIO())
    Picture.objects.all().delete()
    call_command("restore", str(tmp_path / "site.wyrd"), "--replace", stdout=StringIO())
    assert kept(night.campaign) == before
