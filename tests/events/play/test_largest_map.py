"""A map of 60 by 60 hexes is played like any other."""

from campaign.ledger.verifying import verify_chain
from events.rules.movement import routes
from events.simulation.war import RandomWar
from events.store import load_land
from events.terrain.hexes import Grid, distance
from tests.factories import MemberFactory, OrganiserFactory
from tests.support.club import browser_of

CULT, QUIET = 43, 36


def test_a_long_march_goes_on_from_turn_to_turn(db):
    organiser = OrganiserFactory(user__username="olga", name="Far", setting="map-campaign")
    campaign = organiser.campaign
    players = [(MemberFactory(campaign=campaign, user__username=name), name) for name in ("Red", "Blue")]
    war = RandomWar(organiser, players, 1, Grid(60, 60))
    (red, member), _ = war.players.items()
    army = war.advance(QUIET).armies_of(red)[0]
    far = max((start.city for start in load_land(campaign).starts), key=lambda at: distance(at, army.at))
    assert distance(army.at, far) > 20

    client, url = browser_of(member.user), f"/campaigns/{campaign.slug}/map/"
    assert client.get(url, {"army": army.id, "at": str(far)}).context["route"].turns > 2
    war.command(red, lambda scene: routes.give_order(scene, red, army.id, far))
    left = [len(war.world.armies[army.id].route)]
    for event in (QUIET, CULT):
        left.append(len(war.advance().armies[army.id].route))
        war.answer_tasks()
        war.advance(event)
    assert left[0] > left[1] > left[2] > 0, left
    assert war.world.turn == 3 and war.world.marked("cult")
    assert client.get(url, {"turn": 1}).context["viewpoint"].past
    assert verify_chain(campaign.chain) is None
