"""What the admin reads when an upgrade leaves the site's edits behind."""

import pytest

from tests.support.rule_changes import price

pytestmark = pytest.mark.slow


def problems(page, key="found"):
    return {entry.title: entry.problems for entry in page.context[key]}


def test_a_change_to_something_that_has_gone_is_told_once_and_by_name(site_admin, upgrade):
    site_admin.edit(price("sword", 7))
    site_admin.publish(lambda rules: rules["skills"]["web-of-steel"].update(text="Tumbles."))
    upgrade("  web-of-steel:", "  tumbler:")
    gone = {"The skill “Web of steel”": ["You changed it, but the newer rules no longer have it."]}
    assert problems(site_admin.get("mend")) == problems(site_admin.get("publish"), "at_fault") == gone
    assert "leaves out your changes to the skill “Web of steel”" in site_admin.get("mend").text
    for url in (site_admin.url("mend"), site_admin.url("publish"), "/site/packs/mordheim/", "/site/"):
        page = site_admin.browser.get(url).text
        assert "skills ›" not in page and "edits.yaml" not in page and site_admin.url("mend") in page + url


def test_a_fault_deep_in_an_entry_is_reached_by_the_names_on_its_form(site_admin, upgrade):
    lesson = {"label": "Take a lesson", "do": [{"gold": "-5"}, {"item": "rope-and-hook"}]}
    row = {"roll": "1-6", "name": "Circus", "choose": [lesson, {"label": "Leave"}]}
    site_admin.publish(lambda rules: rules["tables"].update(fair={"name": "The Fair", "dice": "D6", "rows": [row]}))
    upgrade("rope-and-hook", "grapnel")
    [problem] = problems(site_admin.get("mend"))["The table “The Fair”"]
    assert problem.startswith("“Circus”, “Take a lesson”, step 2, Item: “rope-and-hook” is not among the items.")


def test_a_slip_in_the_text_is_told_with_its_line(site_admin):
    head = "format: 1\nid: mordheim-edits\nname: Ours\namends: mordheim\n"
    page = site_admin.post("mend", text=f"{head}items:\n  sword: {{cost: cheap}}\n")
    assert problems(page, "faults") == {"The item “Sword”": ["Price: this must be a whole number."]}
    assert "line 6" in page.text
    assert list(problems(site_admin.post("mend", text="items: ["), "faults")) == ["The draft"]


def test_edits_of_any_shape_are_refused_in_words(site_admin):
    head = "format: 1\nid: mordheim-edits\nname: Ours\namends: mordheim\n"
    for slip in ("items: 3", "words: [a]", "tables: {x: {rows: [3, {roll: [1]}]}}", "moon: {a: b}"):
        assert problems(site_admin.post("mend", text=head + slip), "faults"), slip
