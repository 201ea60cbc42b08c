"""Wyrdcry reads as itself: in the rules, the briefing, the summary, an undo's preview and a trial."""

from functools import partial
from random import Random

from django.urls import reverse

from campaign.audit.kinds import grouped
from campaign.engine.at_random import answer_at_random
from campaign.engine.prose.points import as_text
from campaign.engine.prose.steps import in_words
from campaign.leagues.acting import acting
from exploration import trials
from exploration.sequences.corrections import run_table
from rosters.operations.correcting import lay_effect
from rosters.rules import ranks
from rosters.rules.recruiting import sign_on
from rosters.rules.required_rolls import owed
from tests.exploration.wyrdcry.band import company
from tests.exploration.wyrdcry.pages import MORDHEIMS, tick, to_the_search_party, words_of
from tests.support.club import browser_of
from tests.support.club_night import down


def test_the_tables_and_the_aftermath_are_told_without_their_bookkeeping(night):
    rules, url = night.ann.sheet.rules, reverse("rules", args=[night.campaign.slug])
    [dead] = in_words(rules.tables["hero-injuries"].rows[0].do, rules)
    assert (dead.text, dead.aside, dead.link) == ("Death.", rules.procedures["death"].text, ("procedures", "death"))
    assert "On 3–6" in as_text(in_words(rules.procedures["death"].do, rules))
    pages = [("tables", id) for id in rules.tables if id != "stability"] + [("sequences", "post-battle")]
    for section, id in pages:
        text = words_of(night.ann.browser.get(url, {"setting": "wyrdcry", "in": section, "id": id}))
        assert not [each for each in ("Note that", "Remember about", "artefact", "unless Skitter") if each in text], id
    assert "Mark one fighter for greatness" in text


def test_the_briefing_has_mutations_and_what_matters_at_set_up(night):
    ann = night.ann
    ann.change(lambda sheet: ranks.add_item(sheet, "holy-relic", sheet.roster.warriors[0]))
    with acting(night.organiser) as operation:
        lay_effect(operation, ann.warband, "Vessel of the Gods", ann["Mara"].id, "Touched")
    text = words_of(ann.meet(night.bob))
    assert "Holy/Unholy Relic (Kurt). One more saved wyrd die" in text and "Vessel of the Gods" in text


def test_the_roll_for_a_hired_swords_fee_is_named():
    made = company()
    made["captain"].skills.append("underground-contacts")
    thief = sign_on(made.sheet, "thief", made.sheet.rules.hired_swords["thief"])
    assert [str(each) for each in owed(made.sheet) if each.warrior is thief] == [
        "Thief: Underground Contacts may halve the fee"
    ]


def test_a_sword_hired_from_the_briefing_leads_back_to_it(night):
    ann = night.ann
    ann.meet(night.bob)
    with acting(night.organiser) as operation:
        lay_effect(operation, ann.warband, "Debt of honour", "", "Rescued")
    post = ann.browser.get(ann.url("trading-post", ann.warband.uuid), {"side": ann.side.uuid})
    assert [shelf.name for shelf in post.context["hirelings"] if not shelf.folded] == ["Hired swords"]
    assert "Thief 0 usually 40" in words_of(post) and "Wall-Runner, Fall Back!, Snatch" in words_of(post)
    back = ann.post(ann.url("hire", ann.warband.uuid), type="thief", role="hired", back="post", side=ann.side.uuid)
    assert back.redirect_chain[-1][0] == ann.url("side", ann.side.uuid) and "Who downed Thief?" in back.text
    assert ann.browser.get(ann.url("trading-post", ann.warband.uuid), {"side": "none"}).status_code == 200


def test_the_summary_the_log_and_an_undos_preview(night):
    ann = night.ann
    ann.meet(night.bob)
    ann.finish("won", {"scenario": "Reckoning"} | down(ann["Odo"]))
    ann.tap([1])
    assert "Kurt, second roll" in ann.pick("Kurt").text
    ann.tap([1], [1], [6])
    ann.pick("A characteristic")
    ann.pick("Fight")
    tick(ann, "Kurt")
    done = words_of(ann.tap([3]))
    assert "- Odo: Dead " in done and "Dead. Dead" not in done
    assert "The Halberds in the district" in [entry.sentence for entry in night.entries()]
    kinds = grouped(night.campaign, ["take-stock", "rest"])
    assert kinds == {"The battle": {"take-stock": "Taking stock"}, "Loose ends": {"rest": "End of the aftermath"}}
    preview = words_of(browser_of(night.organiser.user).get(ann.url("undo-sequence", ann.sequence.uuid), follow=True))
    assert "Mara: 1 → 0 renown" in preview and not MORDHEIMS.search(preview)


def test_a_standing_run_by_hand_pays_and_leaves_nobody_in_the_next_search_party(night):
    ann = night.ann
    with acting(night.organiser) as operation:
        run_table(operation, ann.warband, "favour", "11-25", ann["Kurt"].id, "Back pay")
    assert ann.sheet.roster.purse["gold"] == 100 + 150
    to_the_search_party(night)
    ann.change(lambda sheet: sheet.roster.warriors[0].marks.update(searching=1))
    tick(ann, "Mara", "Odo")
    assert [option.label for option in ann.tap([1, 1]).context["progress"].question.options] == ["Mara", "Odo"]


def test_every_result_can_be_tried_by_every_faction():
    rules, player = company().sheet.rules, partial(answer_at_random, chance=Random(1))
    for faction in rules.warbands:
        subject = trials._ready_made(rules, faction, "")
        for id, table in rules.tables.items():
            for row in table.rows:
                for scene in subject.copy(id, row.roll, next(iter(subject.members))).runs(player):
                    assert scene.ended, (faction, id, row.roll, scene.fault)


def test_a_trial_is_in_the_games_words():
    made = company()
    subject = trials.WarbandOnTrial(made.sheet.rules, made.roster, trials.Surroundings(trials.NO_BATTLE))
    copy = subject.copy("hero-injuries", "66", made["captain"].id)
    copy.after.warriors[0].experience += 1
    assert subject.standing.startswith("3 fighters") and "Renown" in copy.measures()
    assert [line.text for line in copy.changes()] == ["captain, renown: 1 → 2", "Reputation: 1 → 2"]
