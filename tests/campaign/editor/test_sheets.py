from html import unescape
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.editor.access import Desk
from campaign.editor.models import Draft
from campaign.editor.sheets import tables
from campaign.editor.sheets.columns import layout_of
from campaign.editor.workbench import Workbench, house_draft, site_draft
from campaign.spreadsheets import workbooks
from campaign.spreadsheets.grid import read_grid
from rosters.editor import price_sheet as prices
from tests.factories import AdminFactory, MemberFactory, OrganiserFactory, UserFactory
from tests.support.club import browser_of

pytestmark = pytest.mark.slow

CELLAR = "D6;Name;Gold;XP;Item\n1–3;Rats;;;\n4+;Chest;d6 x 10;1;2 swords, Lucky charm\n"


class Organiser:
    def __init__(self):
        self.member = OrganiserFactory(user__username="olga", name="Ostermark", setting="mordheim")
        self.browser = browser_of(self.member.user)

    @property
    def bench(self):
        return Workbench(house_draft(self.member.campaign))

    def url(self, name="editor-sheet", **query):
        return Desk(self.bench, self.member.campaign).url(name, **query)

    def preview(self, text, section="tables", id="", **fields):
        return self.browser.post(self.url(section=section, id=id), {"text": text, "name": "Cellar", **fields})

    def save(self, text, **more):
        proposal = self.preview(text, **more).context["proposal"]
        assert proposal.sound, proposal
        assert self.preview(text, save=proposal.stamp, **more).status_code == 302
        return proposal


@pytest.fixture
def olga(db):
    return Organiser()


def text(page):
    return unescape(page.content.decode())


def test_a_new_table_is_uploaded_previewed_and_then_saved(olga):
    page = olga.preview("", file=SimpleUploadedFile("cellar.csv", CELLAR.encode("cp1252")))
    assert "Gold: D6x10" in text(page)
    assert not Draft.objects.exists()
    olga.preview(page.context["form"]["text"].value(), save=page.context["proposal"].stamp)
    steps = [{"gold": "D6x10"}, {"share_experience": "1"}, {"item": "sword", "count": "2"}, {"item": "lucky-charm"}]
    rows = [{"roll": "1-3", "name": "Rats"}, {"roll": "4+", "name": "Chest", "do": steps}]
    assert olga.bench.get(["tables", "cellar"]) == {"name": "Cellar", "dice": "D6", "rows": rows}


def test_rows_keep_what_the_sheet_does_not_mention_even_when_their_range_moves(olga):
    olga.save(CELLAR)
    olga.save("Roll,Name,Gold,XP\n1,Rats,-5,\n2-6,Chest,,0", id="cellar")
    rats, chest = olga.bench.get(["tables", "cellar"])["rows"]
    assert rats == {"roll": "1", "name": "Rats", "do": [{"gold": "-5"}]}
    assert chest["do"] == [{"gold": "D6x10"}, {"item": "sword", "count": "2"}, {"item": "lucky-charm"}]


def test_one_row_of_a_chart_can_be_renamed_and_the_draft_holds_only_that(olga):
    olga.save("Roll\tName\n333\tOld Forge", id="exploration")
    layer = olga.bench.layer
    assert layer.get("only_in", {}).get("mordheim", layer)["tables"] == {
        "exploration": {"rows": {"3 3 3": {"name": "Old Forge"}}}
    }


def test_a_row_that_loses_its_results_is_shown_as_removed(olga):
    olga.save(CELLAR)
    with pytest.raises(AssertionError, match="This would do"):
        olga.save("Roll,Name\n4-5,Barrels\n6,Bones", id="cellar")
    proposal = olga.save("Roll,Name\n4-5,Barrels\n6,Bones", id="cellar", no_effect="on")
    assert proposal.readings[0].does == ["Nothing happens. The player is only told of it."]
    assert [(each.title, each.verdict) for each in proposal.readings][-1] == ("4+ Chest", "Removed")
    assert [row["name"] for row in olga.bench.get(["tables", "cellar"])["rows"]] == ["Rats", "Barrels", "Bones"]


@pytest.mark.parametrize(
    ("pasted", "row", "message"),
    [
        ("Our table\nD6,Name\n01-Mar,Rats\n4-6,Chest", 3, "into a date"),
        ("D6,Name\n1-4,Rats\n4-6,Chest", 3, "4 is in row 2 too"),
        ("D6,Name\n1-2,Rats\n4-6,Chest", None, "o row has 3"),
        ("D6,Name\n1-6,Rats, big ones", 2, "no heading"),
        ("D6,Item\n1-6,Swrod", 2, "Did you mean “Sword”?"),
        ("D6,Text\n1-6,A {big rat}", 2, "big rat"),
        ("Roll,Name\n1-6,<b>Rats</b>", None, "Say which dice"),
    ],
)
def test_a_failed_import_names_the_row_and_keeps_what_was_pasted(olga, pasted, row, message):
    page = olga.preview(pasted, save="now")
    assert message in text(page)
    assert pasted in text(page)
    assert b"<b>Rats" not in page.content
    assert [each.number for each in page.context["proposal"].faulty] == ([row] if row else [])
    assert not Draft.objects.exists()


def test_a_price_list_changes_items_and_their_listings_and_adds_new_ones(olga):
    pasted = (
        "Item\tCost\tAvailability\tType\nArmour\nLIGHT ARMOUR\t10 gc\nbow\t8\nRat trap\t25+2D6 gc\tRare 8\tEquipment"
    )
    proposal = olga.save(pasted, section="items", lists_too="on")
    assert [each.verdict for each in proposal.readings] == ["Skipped", "Changed", "Changed", "New"]
    pack = olga.bench.pack
    trap = pack.items["rat-trap"]
    assert (trap.cost, str(trap.cost_dice), trap.rarity, trap.category) == (25, "2D6", 8, "misc")
    assert (pack.items["light-armour"].cost, pack.items["light-armour"].save) == (10, 6)
    assert [pack.equipment_lists[id]["bow"].cost for id in ("mercenary", "possessed")] == [8, 15]


def test_a_misspelt_or_repeated_item_is_not_saved(olga):
    faulty = olga.preview("Item,Price\nSwrod,5\nAxe,4\naxe,3", section="items").context["proposal"].faulty
    assert [each.number for each in faulty] == [2, 4]
    assert "Did you mean “Sword”?" in faulty[0].faults[0]


def test_only_what_was_previewed_is_saved(olga):
    shown = olga.preview("Item,Price\nSword,5", section="items").context["proposal"].stamp
    olga.bench.save(lambda rules: rules["items"]["sword"].update(cost="7"), {})
    assert "changed since the preview" in text(olga.preview("Item,Price\nSword,5", section="items", save=shown))
    assert olga.bench.pack.items["sword"].cost == 7


@pytest.mark.parametrize("setting", ["mordheim", "empire-in-flames", "lustria"])
def test_every_download_comes_back_unchanged(db, setting):
    rules = Workbench(site_draft(setting)).rules

    def again(rows, layout):
        return read_grid(workbooks.as_text(BytesIO(workbooks.workbook_of(rows, [])), bool)[0], layout)

    proposals = [prices.propose(again(prices.template(rules), prices.LAYOUT), rules)]
    proposals += [
        tables.propose(again(tables.template(rules, id), layout_of(rules)), rules, id) for id in rules["tables"]
    ]
    assert {each.verdict for proposal in proposals for each in proposal.readings} == {"Same"}
    assert [(each.faulty, each.entries) for each in proposals if each.entries or not each.sound] == []


def test_the_template_for_a_new_table_can_be_sent_back(olga):
    download = olga.browser.get(olga.url("editor-sheet-template", section="tables"))
    proposal = olga.preview("", file=SimpleUploadedFile("table.xlsx", download.content)).context["proposal"]
    assert (proposal.sound, len(proposal.readings)) == (True, 3)


@pytest.mark.parametrize("name", ["editor-sheet", "editor-sheet-template"])
def test_only_editors_get_in(olga, name):
    player = MemberFactory(campaign=olga.member.campaign, user__username="pieter").user
    stranger, admin = UserFactory(username="sven"), AdminFactory(username="ada")
    url, site = olga.url(name, section="items"), Desk(Workbench(site_draft("mordheim"))).url(name, section="items")
    assert [browser_of(user).post(url).status_code for user in (player, stranger, None)] == [403, 404, 302]
    assert [browser_of(user).get(site).status_code for user in (olga.member.user, admin)] == [403, 200]
    assert olga.browser.get(olga.url(name, section="tables", id="gone")).status_code == 404
