from html.parser import HTMLParser

import pytest
from django.urls import reverse

from campaign.engine.errors import Refused
from campaign.leagues.acting import acting
from campaign.leagues.models import Entrant
from campaign.leagues.operations.undo import undo
from exploration.models import Sequence
from exploration.sequences.progress import progress_of
from rosters.operations.correcting import give_item
from tests.support.club import browser_of

pytestmark = pytest.mark.usefixtures("db")


class Filled(HTMLParser):
    """What a browser would send for a page's inputs as they stand."""

    def __init__(self, page):
        super().__init__()
        self.fields, self.select = {}, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.select = given["name"] if tag == "select" else self.select
        if tag == "option" and "selected" in given:
            self.fields[self.select] = [given["value"]]
        if tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            unset = "on" if given.get("type") == "checkbox" else ""
            self.fields.setdefault(given["name"], []).append(given.get("value", unset))


def correct(night, form, of=None, meanwhile=None, reason="A slip", **values):
    ann, organiser = night.ann, browser_of(night.organiser.user)
    ids = [ann.warband.uuid, *([of.id] if of else [])]
    url = reverse("correct-warrior" if of else "correct-warband", args=[night.campaign.slug, *ids])
    fields = Filled(organiser.get(url).text).fields
    if meanwhile:
        meanwhile()
    sent = {f"{form}-{name}": value for name, value in (values | {"reason": reason}).items()}
    return organiser.post(url, fields | sent | {"form": form}, follow=True)


def said(night):
    return [line.text for line in night.entries()[-1].lines]


def test_an_organiser_sets_gold_and_tags_with_a_reason(night):
    correct(night, "warband", purse_gold=7, tags=["human", "evil"])
    assert (night.ann.sheet.roster.purse["gold"], night.ann.sheet.roster.tags) == (7, ["human", "evil"])
    assert said(night)[0] == "Gold: 100 → 7"
    assert said(night)[-1] == "Reason: A slip"
    assert night.entries()[-1].flagged
    assert night.verifies()


def test_an_organiser_sets_experience_characteristics_and_skills(night):
    ann = night.ann
    correct(night, "warrior", ann["Mara"], experience=12, increases_WS=2, skills=["dodge"], leader="on")
    assert (ann["Mara"].experience, ann.sheet.characteristic(ann["Mara"], "WS"), ann["Mara"].skills) == (
        12,
        6,
        ["dodge"],
    )
    assert ann.sheet.roster.leader.name == "Mara"
    assert Entrant.objects.get(pk=ann.warband.entrant_id).rating == 25 + 17 + 15
    assert night.verifies()


def test_a_correction_leaves_alone_what_changed_while_the_form_was_open(night):
    ann = night.ann

    def advance(sheet):
        sheet.roster.warriors[1].experience, sheet.roster.warriors[1].skills = 11, ["leap"]

    correct(night, "warrior", ann["Mara"], meanwhile=lambda: ann.change(advance), name="Marta")
    assert (ann["Marta"].experience, ann["Marta"].skills) == (11, ["leap"])


def test_an_organiser_strikes_a_warrior_off_and_brings_him_back(night):
    correct(night, "warrior", night.ann["Mara"], count=0)
    assert not night.ann["Mara"].alive
    correct(night, "warrior", night.ann["Mara"], count=1)
    assert (night.ann["Mara"].alive, night.ann["Mara"].fate) == (True, "")


def test_an_organiser_gives_and_takes_items(night):
    correct(night, "give", item="sword", holder=night.ann["Kurt"].id)
    [sword] = night.ann.sheet.roster.gear(night.ann["Kurt"])
    correct(night, "take", item=sword.id)
    assert not night.ann.sheet.roster.items


def test_nothing_is_given_to_one_who_has_gone_meanwhile(night):
    correct(night, "warrior", night.ann["Mara"], count=0)
    with pytest.raises(Refused, match="Mara is no longer with"), acting(night.organiser) as operation:
        give_item(operation, night.ann.warband, "sword", night.ann["Mara"].id, "A prize")


def test_a_map_that_is_given_is_rolled_for_like_any_other(night):
    ann = night.ann
    correct(night, "give", item="mordheim-map")
    ann.tap([1])
    assert [item.name for item in ann.sheet.roster.items] == ["Mordheim map (fake)"]
    assert [effect.name for effect in ann.sheet.roster.effects] == ["Fake map"]
    assert not Sequence.objects.filter(finished=None).exists()
    assert night.verifies()


def test_a_map_whose_gift_is_undone_is_not_rolled_for(night):
    correct(night, "give", item="mordheim-map")
    with acting(night.organiser) as operation:
        gift = [night.entries()[-1].number]
        undo(operation, gift, "the gift", "The wrong warband", gift)
    progress = progress_of(Sequence.objects.get(finished=None))
    assert (progress.question, progress.fault, night.ann.sheet.roster.items) == (None, "", [])


def test_a_curse_laid_by_hand_works_as_the_charts_does_until_it_is_lifted(night):
    ann = night.ann
    correct(night, "lay", effect="Faerie curse")
    assert ann.sheet.total("worse_injuries") == 1
    correct(night, "lift", effect=ann.sheet.roster.effects[0].id)
    assert not ann.sheet.roster.effects
    assert "lies on one warrior" in correct(night, "lay", effect="Leg wound").text


def test_an_effect_of_the_organisers_own_takes_effect_and_its_text_stays_text(night):
    mara = night.ann["Mara"]
    page = correct(night, "own", name="{warband.gold}", text="<b>Slow</b>", holder=mara.id, modifies="M", by=-2)
    assert night.ann.sheet.characteristic(mara, "M") == 2
    assert "{warband.gold}" in page.text
    assert "<b>Slow</b>" not in page.text


def test_a_table_run_by_hand_does_what_it_does_after_a_battle(night):
    ann = night.ann
    correct(night, "table", result="hero-injuries|22", warrior=ann["Mara"].id)
    assert ann.sheet.characteristic(ann["Mara"], "M") == 3
    correct(night, "table", result="hero-injuries|", warrior=ann["Kurt"].id)
    ann.tap([1, 1])
    assert ann.sheet.roster.leader.name == "Mara"
    correct(night, "table", result="exploration|5 5 5 5", warrior=ann["Mara"].id)
    ann.pick("Finish them")
    ann.tap([3])
    assert (ann.sheet.roster.purse["gold"], ann["Mara"].experience) == (103, 9)
    assert not Sequence.objects.filter(finished=None).exists()
    assert night.verifies()


def test_a_correction_needs_a_reason_a_change_and_an_organiser(night):
    count = len(night.entries())
    assert "required" in correct(night, "warband", reason="", purse_gold=1).text
    assert "would change nothing" in correct(night, "warband").text
    assert "valid choice" in correct(night, "give", item="sword", holder=night.bob["Vex"].id).text
    assert night.ann.post(night.ann.url("correct-warband", night.ann.warband.uuid)).status_code == 403
    assert len(night.entries()) == count
