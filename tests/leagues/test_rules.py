import re

import pytest

from campaign.accounts.models import User
from campaign.engine.expressions import Sentence
from campaign.leagues.campaigns import create_campaign
from campaign.leagues.rulebook import printed_rows, readable
from campaign.packs.store import latest_versions, publish, rules_for
from tests.leagues.club import TOWN, browser_of


def test_the_index_has_this_rounds_tables_and_rulings_and_a_switch(club):
    page = club.get(club.player, "rules").text
    assert "Wounds" in page
    assert "The defender wins a tie." in page
    assert "Marsh finds" not in page
    assert "Marsh finds" in club.get(club.player, "rules", setting="marsh").text


def test_a_row_has_its_dice_text_options_and_ruling(club):
    page = club.get(club.player, "rules-table", "finds", setting="marsh").text
    row = r'id="row-3-3-3".*Ferry(.*die d3){3}.*wants 5 gold.*A safe crossing.*may drown.*Our ruling.*paid once'
    assert re.search(row, page, re.S)


def test_a_campaign_shows_the_version_that_it_pinned(club):
    publish({"pack.yaml": TOWN.replace("Dead", "Slain")})
    assert "Dead" in club.get(club.player, "rules-table", "wounds").text


def test_an_unknown_table_or_setting(club):
    assert club.get(club.player, "rules-table", "finds").status_code == 404
    assert club.get(club.player, "rules", setting="moon").status_code == 404


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("{warrior.name} flees. {warband.leader.name} follows.", "The warrior flees. The leader follows."),
        ("Pay {numbers.toll} gold.", "Pay 5 gold."),
        ("Pay {asking_price} gold.", "Pay [asking price] gold."),
        ("They are {'friends' if warband.good else 'foes'}.", "They are friends / foes."),
        ("Gain {2 * count(heroes)} gold.", "Gain … gold."),
    ],
)
def test_expressions_are_put_into_words(club, written, read):
    assert readable(Sentence(written), rules_for(club.campaign.stack)) == read


def test_every_shipped_table_has_a_page_with_an_anchor_for_each_row(db):
    user = User.objects.create_user("olga")
    phone = browser_of(user)
    assert latest_versions()
    for setting in latest_versions():
        campaign = create_campaign(user, name=setting, setting=setting).campaign
        pack = rules_for(campaign.stack)
        for id, table in pack.tables.items():
            page = phone.get(f"{campaign.get_absolute_url()}rules/{id}/").text
            assert len(set(re.findall(r'id="(row-[^"]+)"', page))) == len(table.rows)
            assert "{" not in "".join(row.text for row in printed_rows(pack, table))
