"""The pack's checks, its rules pages, and its editor."""

import html
from random import Random

import pytest
from django.urls import reverse

from campaign.editor.contents import lines_of, sections_of
from campaign.editor.publishing.moving import impact_of
from campaign.editor.trying.trial import Experiment
from campaign.engine.at_random import answer_at_random
from campaign.engine.errors import Refused
from campaign.engine.packs.steps import VERBS
from campaign.leagues.acting import acting
from campaign.packs.checking import check_files
from campaign.rulebook.book import book_of
from events.editor.trials import candidates
from events.operations import founding
from events.presenters import surveying
from events.rules.verbs import MapStep
from events.terrain.heraldry import arms
from tests.campaign.engine.shipped import layers
from tests.events.rules.table import RED, Table, rules, shipped
from tests.factories import OrganiserFactory, UserFactory
from tests.support.club import browser_of
from tests.support.editing import Organiser


class MapOrganiser(Organiser):
    def __init__(self):
        self.user = UserFactory(username="olga")
        self.seat = OrganiserFactory(user=self.user, name="The Marches", setting="map-campaign")
        self.campaign = self.seat.campaign
        self.browser = browser_of(self.user)

    def page(self, name, *args, **query):
        response = self.browser.get(reverse(name, args=[self.campaign.slug, *args]), query, follow=True)
        assert response.status_code == 200
        return html.unescape(response.content.decode())


@pytest.fixture
def olga(db):
    return MapOrganiser()


def row(steps):
    return f"tables: {{events: {{rows: {{36: {{do: [{steps}]}}}}}}}}"


def test_no_other_game_has_taken_a_map_verbs_name():
    assert [verb for verb in MapStep.__subclasses__() if VERBS[verb.verb] is not verb] == []


@pytest.mark.parametrize(
    ("edits", "fault"),
    [
        (row("gold: 5"), "gold"),
        (row("choose: [{label: Left}, {label: Right}]"), "choose"),
        (row("{table: stash, may_reroll_if: yes}"), "nobody to ask"),
        (row("{each_army: armies, where: army.strenght > 5}"), "Did you mean “strength”"),
        (row("place_find: silver"), "not among the finds"),
        ("terrains: {water: (removed)}", "maps are made with “water”"),
        ("forces: {rats: {levies: [{troop: plague-rats, extras: [banner]}]}}", "not an extra"),
        ("season: {events: dust-plague}", "needs dice"),
    ],
)
def test_a_faulty_house_rule_is_named(edits, fault):
    assert fault in str(check_files({"edits.yaml": f"amends: map-campaign\n{edits}"}, [shipped()])[0])


def test_a_map_verb_does_not_pass_in_another_game():
    [fault] = check_files({"edits.yaml": "procedures: {odd: {do: [grant_points: 5]}}"}, layers("mordheim"))
    assert "grant_points" in str(fault)


def test_a_step_that_fails_in_play_is_refused_with_its_cause():
    t = Table(row("grant_prize: war machine"))
    with pytest.raises(Refused, match="needs an army"):
        t.begin(36)


def test_an_event_of_an_organisers_own():
    t = Table(row("{each_army: armies, where: army.distance <= 2, do: [grant_points: D6x10]}"))
    t.army(RED, 11, 11)
    t.army(RED, 11, 12)
    t.begin(36, dice=[5])
    assert t.world.realms[RED].points == 3050


def test_every_row_of_every_table_can_be_tried():
    chance = Random(1)
    for candidate in candidates(rules(), []):
        subject = candidate.load()
        for id, table in rules().tables.items():
            for each in table.rows:
                experiment = Experiment(subject, id, each.roll, list(subject.members)[1])
                trial = experiment.play(lambda question: answer_at_random(question, chance))
                assert (trial.fault, trial.ended) == ("", True)
                assert (
                    trial.copy.changes() or not each.do or each.name in ("Warpstone Dust Plague", "Common magic item")
                )


def test_the_rules_pages(olga):
    pages = {id: olga.page("rules", **{"in": id}) for id in book_of(tuple(olga.campaign.stack)).contents}
    assert "3,000 points" in pages["season"]
    assert "D6 units of 5D6 Marauders (at least 10)" in pages["cults"]
    assert "12D6×100 points" in pages["landmarks"]
    assert "The storm covers a radius of D6 hexes" in olga.page("rules-page", "events")


def test_every_section_of_the_editor_opens_and_saves_unchanged(olga):
    bench = olga.bench
    for key, section in sections_of(bench).items():
        assert section.words.text in olga.page("editor-section", key)
        if key in bench.rules:
            lines = lines_of(bench, section)
            form = olga.entry(key, lines[-1].id) if section.by_entry else olga.open("editor-section", key)
            assert form.press().saved
    for roll in ("11", "21-23", "31-33"):
        assert olga.entry("tables", "events", roll).press().saved
    assert olga.edits == {}


def test_a_number_is_edited_and_an_event_tried(olga):
    olga.entry("weather", "fog").fill({"/sighting": "-3"}).press()
    assert olga.edits == {"weather": {"fog": {"sighting": "-3"}}}
    tried = olga.page("editor-try", rule="events|43", times="once", dice="app")
    assert "falls to the cult" in tried and "Chaos raiders at" in tried


def test_a_move_to_new_rules_says_what_it_touches(olga):
    with acting(olga.seat) as operation:
        surveying.replace_land(operation, Table().land, "made a map")
    with acting(olga.seat) as operation:
        founding.found_realm(operation, "Ostland", *arms(0))
    edits = "landmarks: {city: {score: 5}}\ntroops: {knights: {points: 30}}"
    impact = impact_of(olga.campaign, {"map-campaign": rules(edits)})
    [touch] = impact.touches
    assert "count 6, not 4" in touch.notes[0] and "keep the points" in touch.notes[1]
    assert len(impact.differences) == 2
    assert impact_of(olga.campaign, {"map-campaign": rules("supply: {reach: 12}")}).touches == []
