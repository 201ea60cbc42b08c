from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.editor.workbench import Workbench
from campaign.engine.errors import PackError
from campaign.packs.models import PackVersion
from campaign.packs.zips import read_uploads
from tests.support.league import League
from tests.support.rule_changes import Editor, price, told

pytestmark = pytest.mark.slow

FENS = "format: 1\nid: fens\nname: The Fens\nextends: mordheim\n"


def zipped(files, method=ZIP_DEFLATED):
    out = BytesIO()
    with ZipFile(out, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def unzipped(response):
    with ZipFile(BytesIO(response.content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def upload(editor, files):
    sent = [SimpleUploadedFile(name, each.encode() if isinstance(each, str) else each) for name, each in files.items()]
    return editor.browser.post("/admin/packs/packversion/add/", {"files": sent}, follow=True)


def load(editor, content):
    return editor.post("files", files=SimpleUploadedFile("rules.zip", content), revision=editor.draft.revision)


def test_a_shipped_pack_downloads_as_its_folder_and_uploads_as_itself(site_admin, settings):
    download = site_admin.get("download", "mordheim", 1)
    folder = settings.SHIPPED_PACKS / "mordheim"
    assert unzipped(download) == {f"mordheim/{path.name}": path.read_bytes() for path in folder.glob("*.yaml")}
    assert "Mordheim, version 1 already" in told(upload(site_admin, {"mordheim.zip": download.content}))
    assert PackVersion.objects.filter(slug="mordheim").count() == 1


def test_an_upload_round_trips_byte_for_byte(site_admin):
    files = {
        "fens/pack.yaml": b"\xef\xbb\xbf" + FENS.replace("\n", "\r\n").encode(),
        "fens/prices.yaml": "# Sümpfe\nitems:\n  sword: {cost:   011}".encode(),
    }
    litter = {"__MACOSX/fens/._pack.yaml": b"\0", "fens/.DS_Store": b"\0"}
    assert "Published The Fens, version 1" in told(upload(site_admin, {"fens.zip": zipped(files | litter)}))
    assert unzipped(site_admin.get("download", "fens", 1)) == files
    assert "fens" in League().campaign.packs
    assert "version 2" in told(upload(site_admin, {"pack.yaml": FENS}))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FENS.replace("fens", "lustria"), "comes with Wyrdledger"),
        (FENS.replace("fens", "mordheim-edits"), "nor ends"),
        (FENS.replace("fens", "house-1"), "neither begins"),
        (FENS.replace("mordheim", "moon"), "There is no pack “moon”"),
        (FENS + "items:\n  sword: {cost: cheap}\n", "pack.yaml, line 6"),
        (FENS + "items: [", "pack.yaml, line 5"),
        ("id: [a]\n", "game"),
        ("", "needs an id"),
        ("format: 1\nid: house-1\nname: Ours\namends: mordheim\n", "These are house rules"),
        ("format: 1\nid: x\nname: Ours\namends: moon\n", "There is no pack “moon”"),
    ],
)
def test_a_faulty_upload_stores_nothing(site_admin, text, message):
    stored = PackVersion.objects.count()
    assert message in upload(site_admin, {"pack.yaml": text}).text
    assert PackVersion.objects.count() == stored


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (zipped({"../pack.yaml": FENS}), "not directly in"),
        (zipped({"/pack.yaml": FENS}), "not directly in"),
        (zipped({"a/b/pack.yaml": FENS}), "not directly in"),
        (zipped({"..\\pack.yaml": FENS}), "cannot be part of a pack"),
        (zipped({"a/pack.yaml": FENS, "b/pack.yaml": FENS}), "several folders"),
        (zipped({"pack.yaml": FENS, "Pack.yaml": FENS}), "two files"),
        (zipped({"pack.yaml": FENS, "run.py": ""}), "cannot be part of a pack"),
        (zipped({"pack.yaml": "#" * 20_000_000}), "at most 1,000,000 bytes"),
        (zipped({f"{n}.yaml": "" for n in range(201)}), "at most 200 files"),
        (zipped({"pack.yaml": FENS}, ZIP_BZIP2), "ordinary zip"),
        (zipped({"pack.yaml": b"a: b\nname: S\x81mpfe"}), "pack.yaml: this is not text in UTF-8"),
        (zipped({"pack.yaml": FENS})[:-30], "damaged"),
        (zipped({}), "no .yaml files"),
        (b"x" * 2_000_001, "at most 2,000,000 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "zip",
)
def test_a_bad_zip_is_refused(content, message):
    with pytest.raises(PackError, match=message):
        read_uploads([("pack.zip", BytesIO(content))])


def test_no_damage_to_a_zip_gives_more_than_a_message():
    whole = zipped({"fens/pack.yaml": FENS})
    outcomes = set()
    for place in range(len(whole)):
        for byte in (b"\0", b"\xff"):
            try:
                outcomes.update(read_uploads([("p.zip", BytesIO(whole[:place] + byte + whole[place + 1 :]))]).values())
            except PackError:
                outcomes.add("refused")
    assert outcomes == {FENS, "refused"}


def test_house_rules_round_trip_and_load_into_another_campaign(organiser):
    bench = Workbench(organiser.draft)
    bench.save_text(bench.draft.text + "# Agreed at the club\nitems:\n  sword: {cost: 7}\n", 0)
    organiser.publish()
    slug = organiser.draft.slug
    download = organiser.get("download", slug, 1)
    organiser.edit(price("sword", 1))
    load(organiser, download.content)
    assert organiser.get("download-draft").content == download.content

    seat = League("Other", "o").organiser
    other = Editor(seat.user, seat.campaign)
    assert other.get("download", slug, 1).status_code == 404
    load(other, download.content)
    assert other.draft.text == organiser.draft.text.replace(slug, other.draft.slug)
    other.publish(move="yes")
    assert other.rules.items["sword"].cost == 7


def test_site_edits_round_trip(site_admin):
    site_admin.publish(price("sword", 7))
    site_admin.publish(price("sword", 8))
    first = site_admin.get("download", "mordheim-edits", 1).content
    assert "Site edits to Mordheim, version 3" in told(upload(site_admin, {"edits.zip": first}))
    assert site_admin.get("download", "mordheim-edits", 3).content == first
    assert site_admin.get("download-draft").content == first


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FENS, "a whole pack"),
        ("format: 1\nid: x\namends: lustria\n", "edits to “lustria”"),
        ("format: 1\nid: x\namends: mordheim\nitems:\n  sword: {cost: cheap}\n", "edits.yaml, line 5"),
    ],
)
def test_a_faulty_file_leaves_the_draft_alone(organiser, text, message):
    organiser.edit(price("sword", 7))
    before = organiser.draft.text
    assert message in load(organiser, zipped({"edits.yaml": text})).text
    assert organiser.draft.text == before
