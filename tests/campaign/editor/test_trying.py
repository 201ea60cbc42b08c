from html import unescape
from random import Random
from urllib.parse import urlencode

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.editor.access import Desk
from campaign.editor.trying import spread, views
from campaign.editor.workbench import Workbench, house_draft, site_draft
from campaign.engine.errors import PackError
from exploration.simulation.players import RandomPlayer
from tests.factories import AdminFactory, MemberFactory, OrganiserFactory
from tests.support.club import browser_of

pytestmark = pytest.mark.slow

CURSE = {"effect": {"name": "Hexed", "text": "Ill luck follows.", "kind": "curse"}}
# It passes the checks, and fails on a warband with 100 gold.
BY_ZERO = {"gold": "10 // (warband.gold - 100)"}
WELL = {
    "name": "Wishing well",
    "dice": "D6",
    "rows": [
        {"roll": "1-2", "name": "Dry", "do": [{"treasure": "1"}, {"item": "sword"}]},
        {
            "roll": "3-6",
            "name": "Coins",
            "choose": [
                {"label": "Take them", "do": [{"gold": "2D6"}, CURSE]},
                {"label": "Make a wish", "do": [{"experience": "1"}]},
            ],
        },
    ],
}


class Bench:
    def __init__(self):
        self.organiser = OrganiserFactory(user__username="olga", name="Ostermark", setting="mordheim")
        self.campaign = self.organiser.campaign
        self.desk = Desk(Workbench(house_draft(self.campaign)), self.campaign)
        self.browser = browser_of(self.organiser.user)
        self.write(WELL)

    def write(self, table, **procedures):
        def edit(rules):
            rules["tables"]["well"] = table
            rules["procedures"] |= procedures

        self.desk.bench.save(edit, {})

    def step(self, *steps, **procedures):
        self.write({"name": "Well", "dice": "D6", "rows": [{"roll": "1-6", "do": list(steps)}]}, **procedures)

    def get(self, **query):
        query = {"rule": "well|", "on": "reikland", "times": "once"} | query
        return self.browser.get(f"{self.desk.url('editor-try')}?{urlencode(query, doseq=True)}", follow=True)

    def send(self, page, **fields):
        query = urlencode([*page.context["state"], *fields.items()])
        return self.browser.get(f"{page.request['PATH_INFO']}?{query}", follow=True)


@pytest.fixture
def bench(db, monkeypatch):
    monkeypatch.setattr(views, "Random", lambda: Random(1))
    monkeypatch.setattr(spread, "MOST_SECONDS", 600)
    monkeypatch.setattr(spread, "TRIALS", 200)
    return Bench()


def text(page):
    return unescape(page.content.decode())


def changes(page):
    return [line.text for line in page.context["changes"]]


def muster(member, name):
    player = RandomPlayer(member, Random(1))
    player.found("reikland", name)
    return player


def test_a_draft_is_played_with_chosen_dice_on_a_copy_and_nothing_is_written(bench):
    player = muster(bench.organiser, "The Reavers")
    gold = player.sheet.roster.purse["gold"]
    with CaptureQueriesContext(connection) as queries:
        page = bench.get(on=f"{bench.campaign.slug}.{player.warband.uuid}")
        page = bench.send(page, dice="table", **{"face-0": 4})
        assert "Take them" in text(page)
        page = bench.send(bench.send(page, pick="0"), dice="table", **{"face-0": 3, "face-1": 5})
    assert changes(page) == [f"Gold: {gold} → {gold + 8}", "Hexed: Ill luck follows."]
    assert all(query["sql"].startswith("SELECT") and "FOR UPDATE" not in query["sql"] for query in queries)


def test_going_back_takes_off_one_tap_and_reloading_keeps_the_dice(bench):
    rolled = bench.send(bench.get(tap=["d4", "c0"]), dice="app")
    assert changes(bench.browser.get(rolled.redirect_chain[-1][0])) == changes(rolled)
    earlier = bench.browser.get(rolled.context["back"])
    assert earlier.context["roll"].expression == "2D6"
    assert bench.browser.get(earlier.context["back"]).context["choice"].prompt == "What do you do?"


def test_a_link_picks_the_row_and_no_die_is_rolled_for_it(bench):
    start = bench.browser.get(bench.desk.url("editor-try", table="well", row="1-2"))
    assert '<option value="well|1-2" selected>' in text(start)
    assert changes(bench.get(rule="well|1-2")) == ["Wyrdstone: 3 → 4", "Gained: Sword"]


def test_queued_runs_and_errands_are_followed(bench):
    bench.step({"errand": "late"}, {"next": "soon"}, soon={"do": [{"treasure": "2"}]}, late={"do": [{"treasure": "3"}]})
    assert changes(bench.get(tap="d1")) == ["Wyrdstone: 3 → 8"]


def test_experience_is_shared_out_among_warriors_who_keep_their_ids(bench):
    bench.step({"share_experience": "2"})
    page = bench.get(tap="d1")
    leader = page.context["choice"].options[0]
    assert "exactly 2" in text(bench.send(page, **{f"share-{leader.key}": 1}))
    assert f"{leader.label}, experience: 20 → 22" in changes(bench.send(page, **{f"share-{leader.key}": 2}))


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"dice": "table", "face-0": "7"}, "that die shows 1 to 6"),
        ({"dice": "table"}, "Each die needs a whole number"),
        ({"tap": "d4", "pick": "9"}, "not one of the choices"),
        ({"tap": ["d1", "c0"]}, "no longer fit"),
        ({"tap": "nonsense"}, "no longer fit"),
        ({"rule": "gone|"}, "no such table"),
    ],
)
def test_bad_answers_are_explained(bench, query, message):
    assert message in text(bench.get(**query))


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (BY_ZERO, "cannot be worked out"),
        ({"next": "again"}, "never ends"),
    ],
)
def test_a_fault_is_shown(bench, step, message):
    bench.step(step, again={"do": [{"next": "again", "only_if": "warband.gold > 0"}]})
    page = bench.get(tap="d1")
    assert message in text(page)
    assert "What would change" not in text(page)


def test_an_encounter_is_about_no_one_warrior_just_as_in_play(bench):
    steps = [{"experience": "warrior.S", "to": "leader"}]
    with pytest.raises(PackError, match="No warrior is in question here"):
        bench.desk.bench.save(lambda rules: rules["tables"]["exploration"]["rows"][0].update(do=steps), {})


def test_the_spread_follows_the_odds_and_the_first_choice_can_be_fixed(bench):
    free = bench.get(rule="well|3-6", times="many").context["spread"]
    assert free.made == 200
    assert [(share.label, share.percent) for share in free.effects] == [("Hexed", pytest.approx(50, abs=10))]
    fixed = bench.get(rule="well|3-6", times="many", always="Take them").context["spread"]
    gold, *others = fixed.measures
    assert (gold.least, gold.most, gold.mean) == (2, 12, pytest.approx(7, abs=0.5))
    assert [(each.name, each.most) for each in others] == [("Wyrdstone", 0), ("Experience", 0), ("Deaths", 0)]
    assert fixed.effects[0].percent == 100


def test_a_henchman_dies_one_time_in_three(bench):
    group = list(bench.get().context["subject"].members)[-1]
    found = bench.get(rule="henchman-injuries|", times="many", member=group).context["spread"]
    assert not found.faults
    assert found.measures[-1].mean == pytest.approx(1 / 3, abs=0.1)


def test_the_spread_says_when_it_stopped_early(bench, monkeypatch):
    monkeypatch.setattr(spread, "MOST_SECONDS", -1)
    assert "stopped early" in text(bench.get(times="many"))


def test_a_rare_fault_is_counted_and_can_be_replayed(bench):
    bench.step({"roll": "D6", "for": "Luck", "results": [{"roll": "6", "do": [BY_ZERO]}]})
    [fault] = bench.get(times="many").context["spread"].faults.values()
    assert 15 < fault.count < 55
    assert "cannot be worked out" in bench.get(tap=fault.tap).context["trial"].fault


def test_wide_spreads_are_banded_and_no_change_stands_alone():
    bars = spread.Measure("Gold", [0, 0, *range(-20, 101)]).bars
    assert [(bar.label, bar.count) for bar in bars[:4]] == [
        ("-20 to -11", 10),
        ("-10 to -1", 10),
        ("0", 3),
        ("1 to 10", 10),
    ]


def test_only_an_organiser_tries_house_rules_and_only_on_the_campaigns_warbands(bench):
    url = bench.desk.url("editor-try")
    player = MemberFactory(campaign=bench.campaign, user__username="pieter")
    stranger = OrganiserFactory(user__username="sven", name="Elsewhere", setting="mordheim")
    assert [browser_of(user).get(url).status_code for user in (player.user, stranger.user, None)] == [403, 404, 302]
    page = bench.get(on=f"{stranger.campaign.slug}.{muster(stranger, 'The Hidden').warband.uuid}")
    assert "not yours to try" in text(page)
    assert "The Hidden" not in text(page)


def test_the_admin_is_offered_warbands_of_their_own_campaigns_only(bench):
    url = Desk(Workbench(site_draft("mordheim"))).url("editor-try")
    admin = AdminFactory(username="ada")
    muster(bench.organiser, "The Hidden")
    muster(OrganiserFactory(user=admin, name="Home", setting="mordheim"), "The Known")
    page = text(browser_of(admin).get(url))
    assert ("The Known" in page, "The Hidden" in page, "Ready-made" in page) == (True, False, True)
    assert bench.browser.get(url).status_code == 403
