"""A league on the city map, with a trade, a challenge, write-ups and pictures."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from random import Random
from uuid import UUID

from django.utils import timezone

from campaign.accounts.models import User
from campaign.devtools import sketches
from campaign.editor.set_up.switching import switch_to
from campaign.engine.packs.switches import Answers
from campaign.leagues.acting import acting
from campaign.leagues.models import Campaign, Member, Side
from campaign.leagues.operations.campaigns import create_campaign, join_campaign
from campaign.leagues.season.operations.challenges import challenge
from campaign.leagues.season.operations.rounds import start_round
from campaign.stories import operations as stories
from campaign.stories.developing import develop
from exploration.sequences.trading import offer_barter
from exploration.simulation.players import RandomPlayer, fight

WARBANDS = {
    "The Lamplighters": "middenheim",
    "The Gutter Kings": "skaven",
    "The Last Candle": "sisters-of-sigmar",
    "The Brass Beards": "dwarf-treasure-hunters",
}
ROUNDS = [[(0, 1), (2, 3)], [(0, 2), (1, 3)], [(0, 3), (1, 2)]]
TOLD = [
    (
        "We came in under the gatehouse at dusk, and the bells had all been stolen. Something was waiting on the roofs."
        "\n\nNext time we bring more rope.",
        "Dusk at the gatehouse",
    ),
    (
        "Nobody will say who fired first. By the time the smoke cleared, the street had one house fewer.",
        "The smoke clears",
    ),
    (
        "The shard lay in the open for an hour while both sides watched it. It was the cat that moved first.",
        "The long wait",
    ),
]


def make_demo(users: Mapping[str, User]) -> Campaign:
    organiser = create_campaign(users["organiser"], name="Streets of the Damned", setting="mordheim")
    with acting(organiser) as operation:
        switch_to(operation, {"city-map": Answers(), "trades": Answers()})
    campaign, chance, players = Campaign.objects.get(pk=organiser.campaign_id), Random(1999), []
    for number, (name, type_id) in enumerate(WARBANDS.items(), 1):
        players.append(player := RandomPlayer(join_campaign(campaign, users[f"player{number}"]), chance))
        player.found(type_id, name)
        _add_picture(player.member, player.warband.uuid, chance)
    _add_picture(players[0].member, UUID(players[0].sheet.heroes[0].id), chance)
    for tables, (text, caption) in zip(ROUNDS, TOLD, strict=True):
        for table in tables:
            fight([players[place] for place in table])
        side = Side.objects.filter(entrant=players[0].warband.entrant).latest("pk")
        _add_picture(players[0].member, side.uuid, chance, caption)
        with acting(players[0].member) as operation:
            stories.write_up(operation, side, text)
        with acting(organiser) as operation:
            start_round(operation, "mordheim")
    _leave_word_for_the_first(players)
    return campaign


def _add_picture(member: Member, id: UUID, chance: Random, caption: str = "") -> None:
    with acting(member) as operation:
        subject = stories.subject_of(operation.campaign, id)
        assert subject
        drawn = sketches.banner(chance) if subject.portrait else sketches.skyline(chance)
        stories.add_picture(operation, subject, develop(drawn, subject.portrait), caption)


def _leave_word_for_the_first(players: Sequence[RandomPlayer]) -> None:
    first, challenger, *_ = players
    with acting(challenger.member) as operation:
        challenge(operation, challenger.warband.entrant, first.warband.entrant, timezone.localdate() + timedelta(7))
    trader = max(players[1:], key=lambda each: each.sheet.roster.purse["gold"])
    pays = {
        "gold": min(20, trader.sheet.roster.purse["gold"]),
        "treasure": -min(1, first.sheet.roster.purse["treasure"]),
    }
    with acting(trader.member) as operation:
        offer_barter(operation, trader.warband, first.warband, [], [], pays)
