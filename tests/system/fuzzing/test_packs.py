"""A spoilt pack is refused with its faults, or else loads and can be put into words for the rules pages."""

from io import BytesIO

import pytest
from pydantic import ValidationError

from campaign.engine.errors import PackError, RuleError
from campaign.engine.packs.layers import merge_layers
from campaign.engine.packs.loading import build_pack
from campaign.engine.packs.walking import at
from campaign.engine.prose.steps import Words
from campaign.games import game_of
from campaign.packs.checking import check_files, check_layers
from campaign.packs.zips import as_zip, read_uploads
from campaign.rulebook.sections import SECTIONS
from tests.campaign.engine.shipped import at_random, layers, play
from tests.campaign.engine.small_pack import HEAD
from tests.support.club import MARSH, TOWN
from tests.support.junk import (
    DEPTH,
    TEXTS,
    VALUES,
    Findings,
    chance_for,
    places,
    spoil_bytes,
    spoil_document,
    spoil_text,
)

SMALL = HEAD + TOWN.partition("skirmish\n")[2] + MARSH.partition("tables:\n")[2]
YAML = [
    "&a",
    "*a",
    "!!python/none",
    "!",
    "%YAML 9.9\n---",
    "---\n",
    "? ",
    "- ",
    "<<: ",
    "|9",
    '"\\U99999999"',
    '"\\ud800"',
]


def as_yaml_has_it(value):
    """Every value in a pack's file is read as text."""
    return value if isinstance(value, str | list | dict) else str(value)


# The reader of files turns away control characters, which `test_junk_in_the_text_of_a_pack` tries.
WRITTEN = [as_yaml_has_it(each) for each in VALUES if ascii(each).count("\\x") + ascii(each).count("\\ud") == 0]
WRITTEN = [each for each in WRITTEN if "None" not in str(each)] + ["(removed)", "D1000", "100D6", "1 // 0", "{1 // 0}"]
# Sound expressions, of a kind or a size that a step may not expect.
ODD_VALUES = [
    "warrior",
    "warband",
    "heroes",
    "warrior.name",
    "[]",
    "[1]",
    "['a']",
    "''",
    "true",
    "-999999",
    "{warrior}",
]


def test_junk_in_the_text_of_a_pack():
    findings, chance, loaded = Findings(), chance_for("pack text"), 0
    assert check_files({"pack.yaml": SMALL}) == []
    for _ in range(100 * DEPTH):
        text, how = spoil_text(SMALL, chance, TEXTS + YAML * 2)
        with findings.trying(how):
            faults = check_files({"pack.yaml": text})
            assert all(fault.message and str(fault).encode() for fault in faults)
            loaded += not faults
    findings.require_none()
    assert 0 < loaded < 100 * DEPTH


@pytest.mark.parametrize("game", ["wyrdcry", "expedition", "map-campaign", "empire-in-flames"])
def test_junk_in_a_part_of_a_shipped_pack(game):
    """A section is picked first, so that the small ones get their turn."""
    findings, chance, whole = Findings(), chance_for(game), merge_layers(layers(game))
    for _ in range((3 if game == "empire-in-flames" else 12) * DEPTH):
        section = chance.choice(list(whole))
        part, how = spoil_document({section: whole[section]}, chance, WRITTEN)
        spoilt = {name: each for name, each in whole.items() if name != section} | part
        with findings.trying(how):
            if faults := check_layers([spoilt]):
                assert all(fault.message for fault in faults)
            else:
                put_into_words(build_pack([spoilt]))
    findings.require_none()


def put_into_words(pack):
    try:
        assert [article for each in (*SECTIONS, *game_of(pack).rulebook) for article in each.write(Words(pack))]
    except RuleError as fault:  # this has a page that says so
        assert str(fault)


def test_steps_that_pass_the_checks_are_played_or_stop_with_a_message():
    findings, chance, whole = Findings(), chance_for("steps"), merge_layers(layers("empire-in-flames"))
    written = [at(whole, path) for path in places(whole) if path[-1] == "do" and path[0] in ("tables", "procedures")]
    values, played = [*WRITTEN, *ODD_VALUES * 3], 0
    for turn in range(500 * DEPTH):
        steps, how = spoil_document(chance.choice([each for each in written if each]), chance, values)
        with findings.trying(f"{how} in {steps!a:.200}"):
            try:
                played += not play(steps, at_random(turn)).fault
            except (RuleError, ValidationError) as fault:
                assert str(fault)
            except Exception:  # the checks are slow, so only now are they asked whether they would have let it in
                if not check_layers([whole, {"procedures": {"spoilt": {"do": steps}}}]):
                    raise
    findings.require_none()
    assert played > 10 * DEPTH


def test_a_damaged_zip():
    findings, chance, files = Findings(), chance_for("zip"), {"pack.yaml": TOWN, "more.yaml": MARSH}
    for _ in range(500 * DEPTH):
        content, how = spoil_bytes(as_zip("town", files), chance)
        with findings.trying(how):
            try:
                assert set(read_uploads([("town.zip", BytesIO(content))]).values()) <= set(files.values())
            except PackError as error:
                assert error.faults
    findings.require_none()
