"""Neutral settlements: their garrisons, and leave to pass."""

from campaign.engine.errors import Refused
from events.rules.forces import generating
from events.rules.forces.units import described
from events.rules.movement.ground import guarded
from events.rules.scene import MapScene, action
from events.rules.schema import Landmark, MapRules
from events.rules.state import Unit, Visit, World
from events.terrain.hexes import Hex, distance
from events.terrain.land import Land


def within_call(rules: MapRules, land: Land, world: World, realm: str) -> list[Hex]:
    """The neutral settlements that one of its armies is in or next to."""
    armies = [army for army in world.armies_of(realm) if not army.lost]
    return sorted(at for at in guarded(rules, land, world) if any(distance(army.at, at) <= 1 for army in armies))


def _visit(scene: MapScene, realm: str, at: Hex) -> Visit:
    visits = scene.world.visits
    visit = next((each for each in visits.values() if (each.realm, each.at) == (realm, at)), None)
    visit = visit or Visit(scene.new_id(), realm, at)
    visits[visit.id] = visit
    return visit


def _neutral(scene: MapScene, at: Hex) -> Landmark:
    scene.only_in("orders")
    if at not in guarded(scene.rules, scene.land, scene.world):
        raise Refused(f"There is no neutral settlement at {at}.")
    return scene.rules.landmark(scene.land.sites[at].kind)


def _call_at(scene: MapScene, realm: str, at: Hex) -> Visit:
    if at not in within_call(scene.rules, scene.land, scene.world, scene.realm(realm).id):
        raise Refused(f"None of your armies is next to {scene.where(at)}.")
    return _visit(scene, realm, at)


def garrison_for(scene: MapScene, realm: str, at: Hex) -> list[Unit]:
    """What this realm has found there this turn. If it has not looked, it is rolled now."""
    visit, landmark = _visit(scene, realm, at), scene.rules.landmark(scene.land.sites[at].kind)
    if not visit.garrison and landmark.garrison:
        visit.garrison = generating.garrison(scene, scene.amount(landmark.garrison, "The garrison's points"))
        scene.say(f"On guard: {described(visit.garrison) or 'nobody'}.")
    return visit.garrison


@action
def investigate(scene: MapScene, realm: str, at: Hex) -> None:
    landmark = _neutral(scene, at)
    if _call_at(scene, realm, at).garrison:
        raise Refused(f"You have investigated {scene.where(at)} this turn. Next turn its garrison is rolled afresh.")
    with scene.telling([realm], "investigation", f"{scene.realm(realm).name} investigates {scene.where(at)}"):
        garrison_for(scene, realm, at)
        for note in landmark.siege:
            scene.say(note)


def _barring(scene: MapScene, at: Hex) -> None:
    if not _neutral(scene, at).bars_the_way:
        raise Refused(f"{scene.where(at)} bars nobody's way, so no permission is needed.")


@action
def ask_permission(scene: MapScene, realm: str, at: Hex) -> None:
    _barring(scene, at)
    visit, needs = _call_at(scene, realm, at), scene.rules.neutrals.permission_on
    if visit.may_pass:
        raise Refused(f"You may already pass through {scene.where(at)} this turn.")
    if visit.asked:
        raise Refused(f"{scene.where(at)} has said no. You can ask again next turn.")
    with scene.telling([realm], "permission", f"{scene.realm(realm).name} asks to pass through {scene.where(at)}"):
        visit.asked, visit.may_pass = True, scene.d6(f"Permission, on {needs}+") >= needs
        if visit.may_pass:
            scene.say("The gates are open to you for this turn.", "good")
        else:
            scene.say("The gates stay shut.", "bad")


@action
def grant_permission(scene: MapScene, realm: str, at: Hex) -> None:
    """The organiser's hand."""
    _barring(scene, at)
    name = scene.realm(realm).name
    _visit(scene, realm, at).may_pass = True
    scene.tell([realm], "permission", f"The organiser lets {name} pass through {scene.where(at)} this turn.")
