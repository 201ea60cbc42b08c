import pytest

from campaign.editor.workbench import Conflict, Workbench, house_draft, site_draft, stamp
from campaign.engine.errors import PackError
from campaign.engine.packs.loading import build_pack
from tests.factories import CampaignFactory

SWORD, CHART = ("items", "sword"), ("tables", "exploration")


@pytest.fixture
def campaign(db):
    return CampaignFactory(user__username="olga", name="Ostermark", setting="empire-in-flames")


def price(id, cost):
    return lambda rules: rules["items"][id].update(cost=cost)


def edits(bench):
    return {key: value for key, value in bench.layer.items() if key not in ("format", "id", "name", "amends")}


def test_a_draft_holds_only_its_differences_and_loses_those_that_are_set_back(campaign):
    bench = Workbench(house_draft(campaign))
    bench.save(price("sword", "7"), {})
    assert edits(bench) == {"items": {"sword": {"cost": "7"}}}
    assert "cost: 7\n" in bench.draft.text
    assert bench.pack.items["sword"].cost == 7
    bench.save(price("sword", "10"), {})
    assert edits(bench) == {}


def test_a_house_rule_about_one_settings_chart_holds_only_there(campaign):
    bench = Workbench(house_draft(campaign))
    bench.save(lambda rules: rules["tables"]["exploration"]["rows"][0].update(name="Burnt Mill"), {})
    row = {"rows": {"1 1": {"name": "Burnt Mill"}}}
    assert edits(bench) == {"only_in": {"empire-in-flames": {"tables": {"exploration": row}}}}
    names = [build_pack(bench.layers(each)).tables["exploration"].rows[0].name for each in bench.settings]
    assert names == ["Burnt Mill", "Metal Axe", "Well"]


def test_rows_can_be_split_and_entries_removed(db):
    def edit(rules):
        rows = rules["tables"]["henchman-injuries"]["rows"]
        rows[0]["roll"] = "1"
        rows.append({"roll": "2", "name": "Limps: home"})
        del rules["rulings"]["wardogs"]

    bench = Workbench(site_draft("mordheim"))
    bench.save(edit, {})
    assert [row.roll for row in bench.pack.tables["henchman-injuries"].rows] == ["1", "2", "3-6"]
    assert "wardogs" not in bench.pack.rulings


def test_two_people_keep_each_others_edits_and_cannot_overwrite_them(campaign):
    one, other = Workbench(house_draft(campaign)), Workbench(house_draft(campaign))
    seen = {path: stamp(one.get(path)) for path in (SWORD, ("items", "axe"))}
    one.save(price("sword", "7"), {SWORD: seen[SWORD]})
    other.save(price("axe", "4"), {("items", "axe"): seen["items", "axe"]})
    with pytest.raises(Conflict):
        other.save(price("sword", "1"), {SWORD: seen[SWORD]})
    with pytest.raises(Conflict):
        one.save_text(one.draft.text, revision=1)
    assert edits(Workbench(house_draft(campaign))) == {"items": {"sword": {"cost": "7"}, "axe": {"cost": "4"}}}


def test_a_draft_must_load_in_every_setting_that_it_bears_on(db):
    bench = Workbench(site_draft("mordheim"))
    with pytest.raises(PackError) as here:
        bench.save(price("sword", "cheap"), {})
    assert here.value.faults[0].path == ("items", "sword", "cost")
    with pytest.raises(PackError, match="In the setting empire-in-flames"):
        bench.save(lambda rules: rules["items"].pop("toad-familiar"), {})
