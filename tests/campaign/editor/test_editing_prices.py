import pytest

from rosters.editor.price_grid import category_grid

pytestmark = pytest.mark.slow

LIGHT = "items/light-armour/cost"


def armour(olga):
    return olga.open("editor-tool", "prices", query="?id=armour")


@pytest.mark.parametrize(("lists", "listed"), [(["on"], (10, 3)), ([], (20, 5))])
def test_a_category_is_halved_and_its_lists_too_if_asked(olga, lists, listed):
    form = armour(olga).fill({"percent": "-50", "lists": lists}).press("percent")
    assert (form[LIGHT], olga.edits) == ("10", {})
    assert form.press().saved
    pack = olga.bench.pack
    assert [pack.items[id].cost for id in ("light-armour", "heavy-armour", "shield", "sword")] == [10, 25, 3, 10]
    assert pack.items["light-armour"].terms[0].cost == 25
    assert tuple(pack.equipment_lists["mercenary"][id].cost for id in ("light-armour", "shield")) == listed


def test_an_untouched_grid_changes_nothing(olga):
    for category in olga.bench.rules["categories"]:
        assert olga.open("editor-tool", "prices", query=f"?id={category}").press().saved
    assert olga.edits == {}


def test_one_equipment_list_is_changed(olga):
    form = olga.open("editor-tool", "prices", query="?section=equipment_lists&id=mercenary")
    assert form.fill({"equipment_lists/mercenary/axe": "6"}).press().saved
    assert olga.edits == {"equipment_lists": {"mercenary": {"axe": "6"}}}


def test_bad_numbers_are_marked_and_kept(olga):
    form = armour(olga).fill({LIGHT: "cheap", "percent": "-150"}).press()
    assert (form.fields.invalid, form[LIGHT], form["percent"]) == ({LIGHT, "percent"}, "cheap", "-150")
    assert olga.edits == {}


def test_only_the_same_price_conflicts(olga):
    mine, other = armour(olga).fill({LIGHT: "15"}), armour(olga).fill({"items/helmet/cost": "8"})
    armour(olga).fill({LIGHT: "12"}).press()
    assert other.press().saved
    assert "Someone else has made this 12." in mine.press().html
    assert mine.press().saved
    assert olga.edits == {"items": {"light-armour": {"cost": "15"}, "helmet": {"cost": "8"}}}


def test_what_is_on_sale_comes_before_what_can_only_be_found(olga):
    names = [line.name for line in category_grid(olga.bench.rules, "melee").lines]
    assert names.index("Sword") < names.index("Jewelled sword")


def test_a_third_off(olga):
    assert armour(olga).fill({LIGHT: "21", "percent": "−1/3"}).press("percent")[LIGHT] == "14"
