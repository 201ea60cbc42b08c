from exploration.models import Sequence
from rosters.rules import ranks
from tests.support.city import take_back
from tests.support.club_night import told


def stock(player, *types, **purse):
    def edit(sheet):
        sheet.roster.purse |= purse
        for each in types:
            ranks.add_item(sheet, each, None, 10)

    player.change(edit)
    return [item.id for item in player.sheet.roster.gear(None)]


def offer(player, rival, **fields):
    return player.post(f"{player.url('trades', player.warband.uuid)}?with={rival.warband.uuid}", fields)


def owns(player):
    roster = player.sheet.roster
    return roster.purse["gold"], roster.purse.get("treasure", 0), [item.type for item in roster.gear(None)]


def test_a_trade_is_one_entry_that_can_be_undone(city):
    ann, bob = city.ann, city.bob
    offer(ann, bob, give=stock(ann, "sword"), give_gold=30, ask=stock(bob, "axe", treasure=3), ask_treasure=2)
    before = len(city.entries())
    assert owns(ann) == (100, 0, ["sword"])
    assert "The Halberds offer Sword and 30 gold for Axe and 2 wyrdstone" in bob.page(ann.sequence).text
    bob.pick("Accept", ann.sequence)
    assert (owns(ann), owns(bob)) == ((70, 2, ["axe"]), (130, 1, ["sword"]))
    assert len(city.entries()) == before + 1
    take_back(city.organiser, [before + 1])
    assert (owns(ann), owns(bob)) == ((100, 0, ["sword"]), (100, 3, ["axe"]))


def test_only_the_other_player_answers(city):
    ann, bob = city.ann, city.bob
    offer(ann, bob, ask_gold=50)
    for player in (ann, city.cat):
        player.send(bob.form(ann.sequence) | {"pick": "accept"}, ann.sequence)
    bob.pick("Decline", ann.sequence)
    assert (owns(ann)[0], owns(bob)[0]) == (100, 100)


def test_nothing_is_traded_twice_or_once_it_is_spent(city):
    ann, bob, cat = city.ann, city.bob, city.cat
    sword = stock(ann, "sword")
    for rival, fields in ((bob, {"give": sword}), (cat, {"give": sword}), (cat, {"give_gold": 80})):
        offer(ann, rival, **fields)
    first, second, third = Sequence.objects.order_by("pk")
    forms = [cat.form(each) | {"pick": "accept"} for each in (second, third)]
    bob.pick("Accept", first)
    stock(ann, gold=10)
    for form, each in zip(forms, (second, third), strict=True):
        cat.send(form, each)
    assert [owns(each) for each in (ann, bob, cat)] == [(10, 0, []), (100, 0, ["sword"]), (100, 0, [])]
    assert "The Halberds have only 10 gold." in cat.page(third).text


def test_an_offer_holds_up_neither_warband_and_can_be_withdrawn(city):
    ann, bob = city.ann, city.bob
    offer(ann, bob, give_gold=5)
    made = ann.sequence
    assert "The Halberds offer" in bob.browser.get(bob.url("warband", bob.warband.uuid)).text
    ann.meet(bob)
    ann.post(ann.url("district", ann.side.uuid), district="west-gate", confirms="")
    ann.finish("won")
    assert ann.sequence.kind == "post-battle"
    ann.post(ann.url("withdraw-trade", made.uuid))
    assert not Sequence.objects.filter(pk=made.pk).exists()


def test_refusals(city):
    ann, bob = city.ann, city.bob
    assert "Offer something, or ask for something." in offer(ann, bob).text
    assert "The Cult have only 100 gold." in offer(ann, bob, ask_gold=101).text
    assert "no longer in that stash" in offer(ann, bob, give=stock(bob, "axe")).text
    assert "no longer playing" in told(offer(ann, ann, give_gold=1))
    city.switch()
    assert "does not allow trades" in offer(ann, bob, give_gold=1).text
    assert not Sequence.objects.exists()
