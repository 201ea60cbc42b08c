import pytest

from campaign.ledger.verifying import verify_chain
from rosters.models import Warband
from rosters.rules.state import Effect
from tests.support.league import Band, League


@pytest.fixture
def seat(league):
    """The player's seat in a second league."""
    seat = League("Stirland League", "s-").join(league.player.user)
    yield seat
    assert verify_chain(seat.campaign.chain) is None


def copied(band, seat):
    for _ in range(2):
        page = band.post("copy-warband", campaign=seat.campaign.slug, key="one tap")
    copy = Band(seat, Warband.objects.get(campaign=seat.campaign))
    assert page.redirect_chain[-1][0] == copy.url()
    return copy


def ids(roster):
    return {part.id for part in (roster, *roster.warriors, *roster.items, *roster.effects)}


def test_a_warband_that_never_fought_arrives_as_a_draft_with_fresh_ids(band, seat):
    here, there = band.last_entry, seat.campaign.chain.entries.count()
    copy = copied(band, seat)
    assert (copy.sheet.roster.status, copy.gold, copy.sheet.rating) == ("draft", 290, band.sheet.rating)
    assert not ids(copy.sheet.roster) & ids(band.sheet.roster)
    assert not copy.last_entry.content["flagged"]
    assert (band.last_entry, copy.last_entry.number) == (here, there + 1)


def test_a_seasoned_warband_brings_its_effects_and_is_flagged(band, seat):
    captain = band.one("mercenary-captain")
    sword = band.item("sword", captain)
    band.set(captain, experience=23, marks={"able": 1})
    band.befall(
        lambda sheet: sheet.roster.effects.append(
            Effect(sheet.new_id(), "Grip", "", "curse", captain.id, item=sword.id, definition={"modifies": {"M": "-1"}})
        )
    )
    copy = copied(band, seat)
    sheet, twin = copy.sheet, copy.one("mercenary-captain")
    assert (sheet.roster.status, twin.experience, twin.marks, sheet.characteristic(twin, "M")) == ("active", 23, {}, 3)
    assert sheet.bound(copy.item("sword", twin))
    assert copy.last_entry.content["flagged"]


def test_extra_gold_alone_flags_a_copy(band, seat):
    band.befall(lambda sheet: sheet.roster.purse.update(gold=900))
    assert copied(band, seat).last_entry.content["flagged"]


def test_a_copy_goes_only_to_another_campaign_of_ones_own(band):
    for campaign in (band.campaign, League("Stirland League", "s-").campaign):
        assert "Choose another campaign" in band.post("copy-warband", campaign=campaign.slug).text
    assert Warband.objects.count() == 1
