"""A small site with a little of everything: each game in mid-season, with something left half done."""

from random import Random

from django.contrib.auth.hashers import make_password

from campaign.accounts.models import User
from campaign.accounts.site import set_sign_up
from campaign.devtools.house_rules import play_by_house_rule
from campaign.editor.models import Notice
from campaign.editor.publishing import versions
from campaign.editor.publishing.importing import import_pack
from campaign.editor.publishing.moving import moves_of
from campaign.editor.publishing.upgrading import set_pinned
from campaign.editor.workbench import house_draft
from campaign.leagues.acting import acting
from campaign.leagues.members.operations import keep_seat
from campaign.leagues.models import Member, Round
from campaign.leagues.operations.campaigns import create_campaign, join_campaign
from campaign.leagues.operations.invites import renew_invite
from campaign.leagues.operations.undo import undo
from campaign.leagues.operations.witnessing import unwitnessed, witness_dice
from campaign.leagues.season.operations.awards import award_points
from campaign.leagues.season.operations.pairings import Method, pair_round
from campaign.leagues.season.operations.rounds import start_round
from events.operations.oversight import set_oversight
from events.simulation.war import RandomWar
from events.terrain.hexes import Grid
from exploration.battles import fighting
from exploration.expeditions.simulation.players import Explorer, explore_together, play_expedition
from exploration.sequences import running
from exploration.simulation.city_demo import make_demo
from exploration.simulation.players import RandomPlayer, fight, take_the_field
from rosters.operations.correcting import correct_warband, give_item, lay_effect
from rosters.operations.overriding import acquire_custom, hire_custom

PASSWORD = "a frozen site"
MARSHES = """\
format: 1
id: the-marshes
name: The Marshes
extends: empire-in-flames
items:
  light-armour: {cost: 10}
effects:
  marsh-ague:
    name: Marsh ague
    text: −1 Toughness. After each battle he shakes it off on a 6.
    kind: curse
    modifies: {T: -1}
    when:
      after battle:
        - {roll: D6, for: "{warrior.name}: the ague", results: [{roll: 6, do: [lift: effect]}]}
tables:
  exploration:
    rows:
      2 2:
        name: The Ferryman
        choose:
          - {label: Pay 5 gold, only_if: warband.gold >= 5, do: [gold: -5]}
          - {label: Steal the boat, do: [{pick: able_heroes, do: [{effect: marsh-ague, to: warrior}]}]}
"""
SITE_EDITS = "format: 1\nid: mordheim-edits\nname: Our edits\namends: mordheim\nitems: {sword: {cost: 12}}\n"
HOUSE_RULES = "numbers: {resale_percent: 25}\nonly_in: {the-marshes: {items: {lantern: {cost: 5}}}}"


def fill_site():
    hashed = make_password(PASSWORD)
    User.objects.create(username="admin", password=hashed, is_superuser=True, is_staff=True)
    host, *users = (User.objects.create(username=name, password=hashed) for name in ("organiser", "ann", "Björn"))
    set_sign_up(open=True)
    for text in (MARSHES, SITE_EDITS):
        import_pack({"pack.yaml": text})
    for name, setting, play in [
        ("Mordheim", "mordheim", _mordheim),
        ("Wyrdcry", "wyrdcry", _wyrdcry),
        ("Expeditions", "expedition", _expeditions),
        ("Map", "map-campaign", _map),
    ]:
        organiser = create_campaign(host, name=name, setting=setting)
        play(organiser, [join_campaign(organiser.campaign, user) for user in users])
    _city(host, [*users, *(User.objects.create(username=name, password=hashed) for name in ("cai", "dora"))])


def _city(host, users):
    """With photos, write-ups, a challenge and an offer that is still open."""
    campaign = make_demo({"organiser": host} | {f"player{number}": user for number, user in enumerate(users, 1)})
    organiser = Member.objects.get(campaign=campaign, user=host)
    for pinned in (True, False):
        with acting(organiser) as operation:
            set_pinned(operation, pinned)
    # An upgrade leaves these, and this site has had none.
    Notice.objects.create(member=organiser, entry=moves_of(campaign)[0].number)


def _players(kind, seats, *types):
    players = [kind(seat, Random(1), dice) for seat, dice in zip(seats, ("table", "app"), strict=True)]
    for player, type_id in zip(players, types, strict=True):
        player.found(type_id)
    return players


def _mordheim(organiser, seats):
    organiser.campaign = campaign = play_by_house_rule(organiser, HOUSE_RULES)
    players = ann, _ = _players(RandomPlayer, seats, "reikland", "skaven")
    with acting(organiser) as operation:
        pair_round(operation, Round.objects.get(campaign=campaign), Method.ROUND_ROBIN)
    fight(players)
    with acting(ann.member) as operation:
        profile = dict.fromkeys(campaign.rules.characteristics, 3)
        odo = hire_custom(
            operation,
            ann.warband,
            name="Odo",
            title="Bell Ringer",
            role="hired",
            profile=profile,
            price=0,
            reason="A bet",
        )
        acquire_custom(
            operation,
            ann.warband,
            name="Bell",
            category="misc",
            modifies={"Ld": 1},
            holder=odo.id,
            price=0,
            reason="His",
        )
    with acting(organiser) as operation:
        witness_dice(operation, [unwitnessed(campaign).earliest("number").number])
        award_points(operation, ann.warband.entrant, 1, "Best painted")
        keep_seat(operation, "Latecomer")
        renew_invite(operation)
        start_round(operation, "the-marshes")
    with acting(organiser) as operation:
        lay_effect(operation, ann.warband, "Marsh ague", odo.id, "He fell in")
        correct_warband(operation, ann.warband, {"purse_gold": 77}, "A slip")
    with acting(organiser) as operation:
        give_item(operation, ann.warband, "sword", "", "A prize")
    with acting(organiser) as operation:
        gift = [operation.ledger.chain.length]
        undo(operation, gift, "the prize", "The wrong warband", gift)
    draft = house_draft(campaign)
    versions.replace_draft(draft, f"{draft.text}items: {{axe: {{cost: 4}}}}\n", draft.revision)
    _stop_in_mid_run(players)


def _wyrdcry(organiser, seats):
    players = _players(RandomPlayer, seats, "mercenaries", "undead")
    fight(players)
    _stop_in_mid_run(players)


def _stop_in_mid_run(players):
    """One side has answered part of a run of its post-battle, and the other has not begun."""
    player, side = players[0], take_the_field(players)[0]
    with acting(player.member) as operation:
        sequence = fighting.finish_battle(operation, side)
    while not sequence.runs.filter(done=False).exclude(answers=[]).exists():
        assert not sequence.finished, "No run asked two questions. Try another seed."
        left = [player.answer]
        with acting(player.member) as operation:
            running.proceed(operation, sequence, lambda question, left=left: left.pop()(question) if left else None)


def _expeditions(organiser, seats):
    players = _players(Explorer, seats, "empire", "undead")
    play_expedition(players, "basic", 2)
    explore_together(players, "basic", 2, until=2)


def _map(organiser, seats):
    realms = [(seat, f"Realm of {seat}") for seat in (organiser, *seats)]
    war = RandomWar(organiser, realms, seed=1, grid=Grid(14, 12))
    with acting(organiser) as operation:
        set_oversight(operation, True)
    war.advance()
    war.play_turn()
    war.answer_tasks()
    war.give_orders(next(iter(war.players)))
