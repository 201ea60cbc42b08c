"""A season of random play, to find faults in a pack and to see how its realms fare."""

from collections.abc import Iterator

from campaign.accounts.models import User
from campaign.devtools.seasons import SeasonFault, Trial
from campaign.engine.errors import Refused
from campaign.leagues.operations.campaigns import create_campaign, join_campaign
from campaign.leagues.season.standings import standings
from campaign.ledger.verifying import verify_chain
from campaign.packs.store import publish
from events.rules.realms import score
from events.simulation.war import RandomWar
from events.store import load_land, rules_of

REALMS = 8


def start_war(pack: str, seed: int, prefix: str = "", turns: int = 0) -> RandomWar:
    """With `turns`, the season lasts that long, whatever the pack says."""
    if turns:
        longer = f"format: 1\nid: trial\nname: Trial\nextends: {pack}\nseason: {{turns: {turns}}}\n"
        pack = publish({"pack.yaml": longer}).slug
    organiser = create_campaign(User.objects.create(username=f"{prefix}organiser"), name="Trial", setting=pack)
    players = [
        (join_campaign(organiser.campaign, User.objects.create(username=f"{prefix}player{number}")), f"Realm {number}")
        for number in range(1, REALMS + 1)
    ]
    return RandomWar(organiser, players, seed)


def simulate(trial: Trial) -> Iterator[str]:
    if trial.types:
        raise Refused("A map campaign has no types of warband to choose.")
    war = start_war(trial.pack, trial.seed, turns=trial.rounds)
    world = war.advance()
    yield "After each turn. Points are those of the realms' armies."
    yield "Turn  Fights  Armies   Points  Holdings  Event"
    for turn in range(1, trial.rounds + 1):
        event = world.event
        try:
            fights = war.play_turn()
        except Exception as fault:
            raise SeasonFault(f"Turn {turn}, {event}: {type(fault).__name__}: {fault}") from fault
        world = war.world
        armies = [army for army in world.armies.values() if army.realm]
        held = sum(bool(holding.realm) for holding in world.holdings.values())
        yield f"{turn:4}{fights:8}{len(armies):8}{sum(army.points for army in armies):9,}{held:10}  {event}"
    campaign, land = war.campaign, load_land(war.campaign)
    campaign.refresh_from_db()
    if not (campaign.closed and land):
        raise SeasonFault("The campaign did not end with its last turn.")
    scores = score(rules_of(campaign), land, world)
    yield f"\n{'At the end':12}Holdings  Won-drew-lost"
    for each in standings(campaign):
        if each.points != scores[str(each.entrant.uuid)]:
            raise SeasonFault(f"The league has the wrong score for {each.entrant}.")
        yield f"{each.entrant.name:12}{each.points:8}  {each.record}"
    if bad := verify_chain(campaign.chain):
        raise SeasonFault(f"The ledger does not verify: {bad}")
    yield f"\nNo faults. The ledger's {campaign.chain.length:,} entries verify."
