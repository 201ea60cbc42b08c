"""A later release ships a pack under an id that a site has given to its own."""

import shutil

import pytest

from campaign.accounts.models import User
from campaign.editor.publishing.importing import import_pack
from campaign.editor.publishing.pins import standing_of
from campaign.engine.errors import PackError
from campaign.engine.packs.loading import read_folder
from campaign.packs.models import PackVersion
from campaign.packs.namesakes import giving_way
from campaign.packs.store import latest_versions, layer_of, misfits, publish_shipped, shipped_folders
from rosters.import_export.games import base_of
from tests.campaign.archives.files import another_site, archive_of, take_in
from tests.factories import OrganiserFactory

pytestmark = pytest.mark.slow


def pack(id="fens", extends="mordheim", sword=None):
    price = f"items: {{sword: {{cost: {sword}}}}}\n" if sword else ""
    return {"pack.yaml": f"format: 1\nid: {id}\nname: The {id.title()}\nextends: {extends}\n{price}"}


def start(setting):
    user, _ = User.objects.get_or_create(username="olga")
    return OrganiserFactory(user=user, name=f"League of {setting}", setting=setting)


def sword_in(setting):
    return start(setting).campaign.rules.items["sword"].cost


@pytest.fixture
def ship(db, settings, tmp_path):
    settings.SHIPPED_PACKS = shutil.copytree(settings.SHIPPED_PACKS, tmp_path / "fixtures")

    def install(files):
        folder = settings.SHIPPED_PACKS / layer_of(files)["id"]
        folder.mkdir(exist_ok=True)
        (folder / "pack.yaml").write_text(files["pack.yaml"])
        publish_shipped()

    return install


def test_the_sites_pack_keeps_its_id_its_edits_and_what_extends_it(ship):
    own, _ = import_pack(pack(sword=7))
    import_pack(pack("bogs", extends="fens"))
    import_pack({"edits.yaml": "format: 1\nid: fens-edits\nname: Ours\namends: fens\nitems: {axe: {cost: 1}}\n"})
    campaign = start("fens").campaign
    ship(pack(sword=30))
    assert latest_versions()["fens"] == own and not misfits()
    assert standing_of(campaign).newest_site["fens"] == campaign.packs["fens"]
    assert sword_in("fens") == sword_in("bogs") == 7
    assert start("fens").campaign.rules.items["axe"].cost == 1
    assert import_pack(pack(sword=8))[0].number == 2
    publish_shipped()
    assert sword_in("fens") == 8


def test_the_shipped_pack_is_there_beside_it_and_is_kept_up_to_date(ship):
    import_pack(pack(sword=7))
    ship(pack(sword=30))
    ship(pack("mires", extends="fens"))
    assert latest_versions()["fens-shipped"].name == "The Fens (shipped)"
    assert sword_in("fens-shipped") == sword_in("mires") == 30
    count = PackVersion.objects.count()
    publish_shipped()
    assert PackVersion.objects.count() == count
    ship(pack(sword=31))
    assert (sword_in("mires"), sword_in("fens")) == (31, 7)


def test_the_other_id_is_kept_free(db):
    with pytest.raises(PackError, match="“-shipped”"):
        import_pack(pack("fens-shipped"))


def test_an_imported_campaign_is_not_offered_a_namesake_as_its_update(ship):
    with another_site():
        import_pack(pack(sword=7))
        content = archive_of(start("fens"))
    ship(pack(sword=30))
    assert not standing_of(take_in(content).campaign).waits


def test_an_imported_campaign_on_an_older_shipped_pack_is_offered_the_newer(ship):
    with another_site():
        ship(pack(sword=29))
        content = archive_of(start("fens"))
    ship(pack(sword=30))
    assert standing_of(take_in(content).campaign).site_waits


def test_an_imported_campaign_knows_its_game_though_this_site_lacks_it(db):
    with another_site():
        content = archive_of(start("wyrdcry"))
    PackVersion.objects.filter(slug="wyrdcry").delete()
    organiser = take_in(content)
    assert base_of(organiser.campaign).slug == "wyrdcry"


@pytest.mark.parametrize("folder", shipped_folders(), ids=lambda folder: folder.name)
def test_each_shipped_pack_is_written_so_that_it_can_give_way(folder):
    files = read_folder(folder)
    layer = layer_of(files)
    assert giving_way(files, set()) == files
    renamed = {key: f"{layer[key]}-shipped" for key in ("id", "extends") if key in layer}
    renamed["name"] = f"{layer['name']} (shipped)"
    assert layer_of(giving_way(files, {layer["id"], layer.get("extends")})) == layer | renamed
