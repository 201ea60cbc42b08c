from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.leagues import reminders
from campaign.leagues.models import Entrant
from exploration.game import WarbandGame
from rosters.presenters import cards
from rosters.rules import ranks
from rosters.rules.state import Effect
from tests.support.club import browser_of


def words(page):
    return " ".join(page.text.split())


def lay(band, name, kind, holder=None, **more):
    band.befall(
        lambda sheet: sheet.roster.effects.append(Effect(sheet.new_id(), name, "It tells.", kind, holder, **more))
    )


def queries(band, *page):
    client = browser_of(band.member.user)
    with CaptureQueriesContext(connection) as captured:
        assert client.get(band.url(*page)).status_code == 200
    return len(captured)


def test_queries_are_the_same_for_3_fighters_and_30(band):
    pages = [("warband",), ("trading-post",), ("fallen",), ("warrior", band.one("champion").id)]
    few = [queries(band, *page) for page in pages]

    def swell(sheet):
        for _ in range(27):
            ranks.issue_kit(sheet, ranks.enlist(sheet, "youngblood", sheet.fighter_type("youngblood")))
            ranks.add_item(sheet, "sword")

    band.befall(swell)
    assert [queries(band, *page) for page in pages] == few
    assert few == [9, 9, 7, 17]  # a warrior's page also reads his story, and asks whether a battle holds him


def test_a_leg_wound_lowers_movement_on_every_page_and_is_explained(band):
    captain = band.one("mercenary-captain")
    lay(band, "Leg Wound", "injury", captain.id, definition={"modifies": {"M": "-1"}})
    band.set(captain, increases={"WS": 1})
    own = words(band.get("warrior", captain.id))
    for page in (words(band.get()), own):
        assert 'class="lowered">3</td>' in page and 'class="raised">5</td>' in page
    assert "Leg Wound -1" in own and "Advances +1" in own
    explained = {score.id: (score.base, score.value, most) for score, most in cards.Card(band.sheet, captain).explained}
    assert explained["M"] == (4, 3, 4)


def test_the_purse_row_agrees_with_the_standings_and_explains_the_rating(band):
    tallies = {tally.id: tally for tally in band.get().context["tallies"]}
    assert {id: tally.value for id, tally in tallies.items()} == {
        "gold": 290,
        "treasure": 0,
        "size": 5,
        "rout": 2,
        "rating": 53,
    }
    assert tallies["rating"].parts == (("Kurt Adler", 25), ("Mara Voss", 13), ("Warrior", 15))
    assert (tallies["treasure"].name, Entrant.objects.get().rating) == ("wyrdstone", 53)


def test_effects_say_what_ends_them(band):
    lay(band, "Hex", "curse")
    lay(band, "Well fed", "boon", until="next sale")
    absent = {"modifies": {"absent": "1"}}
    lay(band, "Deep Wound", "injury", band.one("champion").id, until="next battle", times=3, definition=absent)
    page = words(band.get())
    for told in ("Until lifted.", "Ends with the next sale.", "Deep Wound (3 battles left)", "Misses next battle"):
        assert told in page


def test_a_spell_learned_twice_is_easier(league):
    cult = league.found("possessed", ready_made=True)
    cult.muster()
    assert ": starting spells" in cult.get().text
    id, spell = next(iter(cult.sheet.rules.lores["chaos-rituals"].spells.items()))
    cult.set(cult.one("magister"), spells=[id, id])
    assert f"{spell.name} ({spell.difficulty - 1}+)" in words(cult.get()) and ": starting spells" not in cult.get().text


def test_a_promoted_henchman_is_shown_and_equipped_as_a_hero(band):
    band.befall(lambda sheet: ranks.promote(sheet, sheet.roster.living[-1], ["combat", "speed"]))
    hero = band.sheet.heroes[-1]
    assert hero.id in [card.warrior.id for card in dict(band.get().context["sections"])["Heroes"]]
    band.buy_for(hero.id, "lantern")
    assert band.gear(hero) == ["dagger", "lantern", "sword"]


def test_what_is_waiting_takes_the_place_of_logging_a_battle(band, monkeypatch):
    assert "Log a battle" in band.get().text
    waiting = [reminders.Reminder(band.warband.entrant, f"Chore {n}", f"Do chore {n}", f"/{n}/") for n in (1, 2)]
    monkeypatch.setattr(WarbandGame, "reminders", lambda *_: waiting)
    page = words(band.get())
    assert "Log a battle" not in page and 'primary" href="/1/">Do chore 1' in page and "Do chore 2" in page
    assert "See to that before retiring" in band.post("retire-warband").text


def test_names_and_notes_stay_text_and_enter_his_history(band):
    champion = band.one("champion")
    page = band.post("warrior", champion.id, name="<b>Mara</b>", notes="<script>x</script>").text
    log = browser_of(band.member.user).get(f"{band.campaign.get_absolute_url()}log/", {"about": champion.id}).text
    assert "Mara Voss is renamed &lt;b&gt;Mara&lt;/b&gt;" in log and "hire Mara Voss, Champion" in log
    for text in (page, band.get().text, band.get("trading-post").text):
        assert "<b>Mara</b>" not in text and "<script>x" not in text
    assert "Kurt Adler, Mercenary Captain" not in page


def test_a_name_that_is_too_long_keeps_the_notes_typed(band):
    page = band.post("manage-warband", name="x" * 61, notes="Owes Rosa a pint").text
    assert "at most 60 characters" in page and "Owes Rosa a pint" in page
    band.post("manage-warband", name="The Tarnished Halberds", notes="Owes Rosa a pint")
    assert Entrant.objects.get().name == "The Tarnished Halberds" and "Owes Rosa a pint" in band.get().text


def test_the_trading_post_shows_who_can_still_search(band):
    assert "No Hero is left to search." in band.get("trading-post").text
    band.set(band.one("mercenary-captain"), marks={"able": 1, "searched": 1})
    band.set(band.one("champion"), marks={"able": 1}, skills=["streetwise"])
    page = words(band.get("trading-post"))
    assert "Yet to search for a rare item:</b> Mara Voss (+2)." in page and "No Hero is left" not in page


def test_gear_is_sold_at_the_price_that_the_trading_post_shows(band):
    sword = band.item("sword", band.one("warrior"))
    shown = next(each for each in band.get("trading-post").context["for_sale"] if each.item.id == sword.id)
    band.post("deal", action="sell", item=sword.id)
    assert (shown.fetches, band.gold) == ("15", 305)


def test_an_effect_that_can_end_early_lasts_up_to_its_term(band):
    early = {"when": {"before battle": [{"if": "true", "then": [{"lift": "effect"}]}]}}
    lay(band, "Lost", "burden", band.one("champion").id, until="next battle", times=4, definition=early)
    assert "Lost (up to 4 battles left)" in words(band.get())


def test_like_effects_are_counted_and_the_fallen_are_no_longer_held(band):
    champion = band.one("champion")
    for _ in range(2):
        lay(band, "Well fed", "boon")
    lay(band, "Captive", "burden", champion.id)
    lay(band, "Leg wound", "injury", champion.id)
    band.set(champion, count=0, lost=1, fate="Sold.")
    assert words(band.get()).count("Well fed") == 1 and "Well fed ×2" in words(band.get())
    assert "Leg wound" in words(band.get("fallen")) and "Captive" not in words(band.get("fallen"))


def test_upkeep_is_quoted_as_a_number_for_this_warband(band):
    def slayer():
        return words(band.get("trading-post")).partition('aria-label="Hire Dwarf Troll Slayer"')[2].split("</form>")[0]

    assert "<small>Upkeep 10</small>" in slayer()
    band.hire("elf-ranger")
    assert "<small>Upkeep 20</small>" in slayer()


def test_later_groups_of_a_type_have_no_digit_in_their_names(draft):
    assert [draft.hire("marksman").name for _ in range(4)] == ["Marksman", "Marksman II", "Marksman III", "Marksman IV"]
