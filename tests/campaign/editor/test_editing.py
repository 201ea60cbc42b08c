import pytest

from campaign.editor.forms.building import Builder, draw
from campaign.editor.forms.shapes import Shape, Slot
from campaign.editor.forms.vocabulary import offer_of
from campaign.editor.publishing.versions import propose

pytestmark = pytest.mark.slow

ORCS = ("tables", "exploration", "1 1 1")
ROW = "/rows/6"


def row_of(olga, roll="1 1 1"):
    return next(row for row in olga.bench.get(ORCS[:2])["rows"] if row["roll"] == roll)


def test_a_changed_field_is_all_that_the_layer_holds(olga):
    assert olga.entry("items", "sword").fill({"/cost": "7"}).press().saved
    assert olga.edits == {"items": {"sword": {"cost": "7"}}}
    assert "Sword <small>item</small>" in olga.open("editor").html


def test_adding_moving_and_removing_keep_what_was_typed_and_store_nothing(olga):
    form = olga.entry(*ORCS).fill({f"{ROW}/name": "Orc Picnic"})
    form.add(f"{ROW}/choose/0/do", "treasure").fill({f"{ROW}/choose/0/do/1/treasure": "D3"})
    assert "autofocus" in form.html
    form.press(f"up {ROW}/choose/0/do/1").press(f"remove {ROW}/choose/2").press(f"down {ROW}/choose/0")
    form.press("close").press(f"open {ROW}")
    assert olga.edits == {}
    assert form.press().saved
    row = row_of(olga)
    assert (row["name"], [way["label"] for way in row["choose"]]) == (
        "Orc Picnic",
        ["Attack", "Report the camp", "Walk on"],
    )
    assert row["choose"][1]["do"] == [{"treasure": "D3"}, {"gold": "2D6", "for": "The reward"}]


@pytest.mark.parametrize(
    ("second", "written"),
    [
        ({"|1": "warband.chaotic"}, "warband.evil or warband.chaotic"),
        ({"|1": "warband.gold >= #", "|1|number": "10", "|joiner": "and"}, "warband.evil and warband.gold >= 10"),
        ({"|1": "*", "|1|text": "heroes or stash", "|joiner": "and"}, "warband.evil and (heroes or stash)"),
        ({}, "warband.evil"),
    ],
)
def test_a_condition_is_built_from_lists(olga, second, written):
    at = f"{ROW}/choose/1/only_if"
    form = olga.entry(*ORCS).press(f"add {at}").fill({f"{at}|0": "warband.evil"}).press(f"add {at}")
    assert form.fill({at + name: value for name, value in second.items()}).press().saved
    assert row_of(olga)["choose"][1]["only_if"] == written
    assert all(form[at + name] == value for name, value in second.items())


def test_faults_stand_beside_their_fields_and_what_was_typed_stays(olga):
    form = olga.entry(*ORCS).add(f"{ROW}/do", "curse")
    typed = {f"{ROW}/choose/0/do/0/gold": "2D6 +", f"{ROW}/do/0/effect/times": "1/2", f"{ROW}/text": "<b>Hm</b>"}
    assert not form.fill(typed).press().saved
    empty = {f"{ROW}/do/0/effect/name", f"{ROW}/do/0/effect/text"}
    assert form.fields.invalid == {f"{ROW}/choose/0/do/0/gold", f"{ROW}/do/0/effect/times", *empty}
    assert all(form[name] == value for name, value in typed.items())
    assert "Fill this in." in form.html
    assert "<b>Hm</b>" not in form.html
    assert olga.edits == {}


def test_a_fault_in_a_closed_row_opens_it_though_the_rows_are_out_of_order(olga):
    form = olga.entry("tables", "henchman-injuries").fill({"/rows/0/roll": "6", "/rows/1/roll": "1-5"})
    form.press("open /rows/0").add("/rows/0/do", "gold").press("close").press()
    [invalid] = form.fields.invalid
    assert invalid.startswith("/rows/0/do/")
    assert form["/rows/0/roll"] == "6"


def test_ranges_are_split_and_mended_together(olga):
    form = olga.entry("tables", "henchman-injuries").press("split /rows/1")
    assert [form[f"/rows/{at}/roll"] for at in range(3)] == ["1-2", "3-4", "5-6"]
    assert not form.fill({"/rows/0/roll": "1"}).press().saved
    assert "row has 2" in form.html
    assert form.fill({"/rows/1/roll": "2-4"}).press().saved
    assert [row.roll for row in olga.bench.pack.tables["henchman-injuries"].rows] == ["1", "2-4", "5-6"]


def test_a_conflict_keeps_what_was_typed_shows_theirs_and_can_be_overridden(olga):
    mine = olga.entry("items", "sword").fill({"/cost": "7"})
    olga.entry("items", "sword").fill({"/cost": "12", "/rarity": "5"}).press()
    assert not mine.press().saved
    assert "Someone else has changed this" in mine.html
    assert "+cost: 12" in mine.html
    assert (mine["/cost"], olga.bench.pack.items["sword"].cost) == ("7", 12)
    assert mine.press("anyway").saved
    assert olga.edits == {"items": {"sword": {"cost": "7", "rarity": "5"}}}


def test_a_copy_is_made_once_however_often_it_is_sent_and_can_be_removed(olga):
    form = olga.open("editor-new", "items", query="?copy=sword").fill({"/name": "Axe", "/cost": "99"})
    url, sent = form.url, form.fields.sent
    assert form.press().url.endswith("/items/axe-2/")
    olga.browser.post(url, sent)
    assert list(olga.edits["items"]) == ["axe-2"]
    assert olga.open("editor-change", "items", query="?id=axe-2&remove=yes").press(None).saved
    assert olga.edits == {}


def test_an_entry_is_put_back_as_it_was(olga):
    olga.entry(*ORCS).fill({f"{ROW}/name": "Orc Picnic"}).press()
    olga.open("editor-change", "rulings", query="?id=wardogs&remove=yes").press(None)
    assert "removed: put back" in olga.open("editor-section", "rulings").html
    olga.open("editor-change", "tables", query="?id=exploration").press(None)
    olga.entry("rulings", "wardogs").press(None)
    assert olga.edits == {}


def test_what_other_rules_need_cannot_be_removed(olga):
    form = olga.open("editor-change", "items", query="?id=sword&remove=yes").press(None)
    assert "Other rules depend on Sword" in form.html
    assert olga.edits == {}


def test_a_fighter_type_is_added_to_a_warband(olga):
    form = olga.entry("warbands", "reikland").add("/fighters", "Pike Man")
    at = "/fighters/pike-man"
    form.fill({f"{at}/role": "henchman", f"{at}/cost": "30", f"{at}/equipment": "mercenary"})
    assert form.fill({f"{at}/profile/WS": "4"}).press().saved
    fighter = olga.bench.pack.warbands["reikland"].fighters["pike-man"]
    assert (fighter.name, fighter.cost, fighter.profile["WS"]) == ("Pike Man", 30, 4)


def test_the_ready_made_warband_picks_among_the_fighters_even_unsaved_ones(olga):
    form = olga.entry("warbands", "reikland").add("/fighters", "Pike Man")
    at = "/fighters/pike-man"
    form.fill({f"{at}/role": "henchman", f"{at}/cost": "30", f"{at}/equipment": "mercenary"}).press("close")
    assert '<option value="pike-man">Pike Man</option>' in form.html
    assert "Vampire</option>" not in form.html
    assert form.fill({"/ready_made/3/type": "pike-man"}).press().saved
    assert olga.bench.pack.warbands["reikland"].ready_made[3].type == "pike-man"


def test_settings_ticks_and_flags_are_saved(olga):
    olga.open("editor-section", "numbers").fill({"/resale_percent": "25"}).press()
    olga.open("editor-section", "thresholds").fill({"/henchman": "3, 6 9"}).press()
    olga.entry("figures", "rating").fill({"/value": "warband.size * 10"}).press()
    olga.entry("items", "axe").fill({"/for_sale": []}).press()
    olga.entry("hired_swords", "warlock").fill({"/barred_gear": ["armour"]}).press()
    assert olga.edits == {
        "numbers": {"resale_percent": "25"},
        "thresholds": {"henchman": ["3", "6", "9"]},
        "figures": {"rating": {"value": "warband.size * 10", "in_words": "(removed)"}},
        "items": {"axe": {"for_sale": "false"}},
        "hired_swords": {"warlock": {"barred_gear": ["armour"]}},
    }


def test_every_step_on_offer_can_be_added_and_shown(olga):
    form, rules = olga.open("editor-new", "procedures"), olga.bench.rules
    offers = form.fields.offered["/do|new"][1:]
    for offer in offers:
        step = Builder(rules).node(Slot(Shape("step")), offer_of(offer).step, ("do", 0))
        assert f"/do/0/{step.verb}" in draw(step), offer
    assert len(offers) > 40


def test_the_chosen_setting_is_kept_across_links(olga):
    form = olga.open("editor-entry", "tables", "exploration", query="?setting=lustria&row=1 1")
    assert "setting=lustria" in form.fill({"/rows/0/name": "Tin Axe"}).press().url
    assert list(olga.edits["only_in"]) == ["lustria"]


def test_search_finds_a_row(olga):
    assert "exploration/?row=1+1+1" in olga.open("editor", query="?q=orc+enc").html


def test_yaml_faults_have_their_lines_and_the_text_stays(olga):
    form = olga.open("editor-yaml")
    start = form["text"]
    typed = start + "tables:\r\n  henchman-injuries:\r\n    rows:\r\n      3-6:\r\n        do: [glod: 1]\r\n"
    assert not form.fill({"text": typed}).press(None).saved
    assert form["text"] == typed
    assert "Line 9</a>" in form.html
    assert "Did you mean “gold”" in form.html
    assert "Line 5</a>" in form.fill({"text": start + "items: a: b\r\n"}).press(None).html
    assert form.fill({"text": typed.replace("glod", "gold")}).press(None).saved


def test_yaml_does_not_overwrite_another_save_unless_asked(olga):
    form = olga.open("editor-yaml")
    olga.entry("items", "sword").fill({"/cost": "7"}).press()
    assert not form.fill({"text": form["text"] + "numbers: {group_size: 6}"}).press(None).saved
    assert "cost: 7" in form.html
    assert form.press("1", name="anyway").saved
    assert olga.edits == {"numbers": {"group_size": "6"}}


def test_only_subjects_that_are_in_question_are_offered(olga):
    form = olga.entry(*ORCS).add(f"{ROW}/do", "curse")
    assert form.fields.offered[f"{ROW}/do/0/to"] == ["", "leader", "*"]
    form.add(f"{ROW}/do", "pick").add(f"{ROW}/do/1/do", "curse")
    assert "warrior" in form.fields.offered[f"{ROW}/do/1/do/0/to"]
    injury = olga.entry("tables", "hero-injuries", "22").add("/rows/2/do", "curse")
    assert "warrior" in injury.fields.offered["/rows/2/do/1/to"]


def test_changing_the_steps_drops_their_summary_and_asks_for_a_new_one(olga):
    form = olga.entry(*ORCS).fill({f"{ROW}/choose/0/do/0/gold": "9"}).press()
    assert "please write “In plain words” afresh" in form.html and "Report the camp for 2D6 gold" in form.html
    assert "in_words" not in row_of(olga)
    form.fill({f"{ROW}/in_words": "Nine gold."}).press().fill({f"{ROW}/name": "Orcs"}).press()
    assert row_of(olga)["in_words"] == "Nine gold."


def test_a_price_that_is_cleared_does_not_become_0(olga):
    form = olga.entry("items", "sword").fill({"/cost": ""}).press()
    assert "Write 0 if it is free" in form.html
    assert olga.edits == {}


def test_a_form_keeps_the_comments_of_the_draft(olga):
    bench = olga.bench
    bench.save_text(f"# Agreed in May\n{bench.draft.text}items:\n  axe: {{cost: 010}}  # Dear\n  bow: {{cost: 9}}\n", 0)
    assert olga.entry("items", "bow").fill({"/cost": "8", "/text": "Yes: it's #1"}).press().saved
    assert "# Agreed in May" in olga.bench.draft.text and "# Dear" in olga.bench.draft.text
    assert olga.edits["items"] == {"axe": {"cost": "010"}, "bow": {"cost": "8", "text": "Yes: it's #1"}}


def test_a_new_type_of_warband_needs_only_a_name_and_is_told_what_is_left_to_do(olga):
    form = olga.open("editor-new", "warbands").fill({"/name": "Night Watch"}).press()
    assert form.saved and "They decide who works for it" in form.html
    assert "Publish" in olga.open("editor-publish").html and not propose(olga.bench.draft).faults
    band = olga.bench.pack.warbands["night-watch"]
    assert band.purse["gold"] == 500 and [kind.leader for kind in band.fighters.values()] == [True, False]
    form.press("remove /fighters/leader").press()
    assert "It needs a type of Hero to lead it." in olga.open("editor-publish").html
