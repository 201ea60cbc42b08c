import pytest

from campaign.engine.errors import PackError
from campaign.engine.packs.loading import build_pack, parse_files
from tests.campaign.engine.small_pack import HEAD, pack_of


def table(*spans, dice="D6"):
    return f"tables: {{fate: {{name: Fate, dice: {dice}, rows: [{', '.join(f'{{roll: {s}}}' for s in spans)}]}}}}"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (table("1-2", "4-6"), "tables › fate: no row has 3"),
        (table("1-4", "4+"), "4 is in rows 1-4 and 4+"),
        (table("6-1"), "“6-1” is not a result"),
        (table("1+", dice="9D6"), "too many for a table"),
        ("procedures: {main: {do: [sya: hello]}}", "procedures › main › do › 1: “sya” is not a verb"),
        ("procedures: {main: {do: [run: mian]}}", "“mian” is not among the procedures. Did you mean “main”?"),
        ("procedures: {main: {do: [{say: a, loud: yes}]}}", "loud: this key means nothing here"),
        ("procedures: {main: {do: [{if: D6 > 3}]}}", "cannot hold dice here"),
        ("procedures:\n  main: {}\n  main: {}", "pack.yaml, line 7: found duplicate key"),
        ("numbers: &a {x: 1}\nrulings: *a", "line 6: a pack has no aliases"),
        ("numbers: " + "[" * 50 + "]" * 50, "at most 40 levels"),
        ("numbers: {x: [", "pack.yaml, line"),
    ],
)
def test_a_faulty_pack_does_not_load_and_says_where(text, why):
    with pytest.raises(PackError) as refusal:
        pack_of(text)
    assert why in str(refusal.value)


@pytest.mark.parametrize("upper", ["extends: small", "amends: small"])
def test_a_layer_in_a_newer_format_asks_for_an_upgrade_whatever_else_it_holds(upper):
    layers = [parse_files({"pack.yaml": text}) for text in (HEAD, f"format: 2\nid: later\n{upper}\nomens: {{}}")]
    with pytest.raises(PackError, match=r"in format 2, and this release reads up to 1\. Upgrade"):
        build_pack(layers)


def test_an_id_cannot_stand_in_two_files():
    with pytest.raises(PackError, match=r"b\.yaml: numbers “x” is already in another file"):
        parse_files({"a.yaml": "numbers: {x: 1}", "b.yaml": "numbers: {x: 2}"})


def test_a_layer_holds_only_its_differences():
    base = parse_files({"a.yaml": HEAD + "numbers: {x: 1, y: 2}\nprocedures: {main: {title: T, do: [say: a]}}"})
    house = parse_files({"a.yaml": "numbers: {y: 3}\nprocedures: {main: {do: [say: b]}}"})
    pack = build_pack([base, house])
    assert pack.numbers == {"x": 1, "y": 3}
    assert pack.procedures["main"].written() == {"title": "T", "do": [{"say": "b"}]}
    assert base["numbers"] == {"x": "1", "y": "2"}
