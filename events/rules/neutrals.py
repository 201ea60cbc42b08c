"""Neutral settlements: their garrisons, and leave to pass."""

from campaign.engine.errors import Refused
from events.land.hexes import Hex, distance
from events.land.land import Land
from events.rules import forces
from events.rules.game import Game, action
from events.rules.ground import guarded
from events.rules.schema import Landmark, MapRules
from events.rules.state import Unit, Visit, World
from events.rules.units import described


def within_call(rules: MapRules, land: Land, world: World, realm: str) -> list[Hex]:
    """The neutral settlements that one of its armies is in or next to."""
    armies = [army for army in world.armies_of(realm) if not army.lost]
    return sorted(at for at in guarded(rules, land, world) if any(distance(army.at, at) <= 1 for army in armies))


def _visit(game: Game, realm: str, at: Hex) -> Visit:
    visits = game.world.visits
    visit = next((each for each in visits.values() if (each.realm, each.at) == (realm, at)), None)
    visit = visit or Visit(game.new_id(), realm, at)
    visits[visit.id] = visit
    return visit


def _neutral(game: Game, at: Hex) -> Landmark:
    game.only_in("orders")
    if at not in guarded(game.rules, game.land, game.world):
        raise Refused(f"There is no neutral settlement at {at}.")
    return game.rules.landmark(game.land.sites[at].kind)


def _call_at(game: Game, realm: str, at: Hex) -> Visit:
    if at not in within_call(game.rules, game.land, game.world, game.realm(realm).id):
        raise Refused(f"None of your armies is next to {game.where(at)}.")
    return _visit(game, realm, at)


def garrison_for(game: Game, realm: str, at: Hex) -> list[Unit]:
    """What this realm has found there this turn. If it has not looked, it is rolled now."""
    visit, landmark = _visit(game, realm, at), game.rules.landmark(game.land.sites[at].kind)
    if not visit.garrison and landmark.garrison:
        visit.garrison = forces.garrison(game, game.amount(landmark.garrison, "The garrison's points"))
        game.say(f"On guard: {described(visit.garrison) or 'nobody'}.")
    return visit.garrison


@action
def investigate(game: Game, realm: str, at: Hex) -> None:
    landmark = _neutral(game, at)
    if _call_at(game, realm, at).garrison:
        raise Refused(f"You have investigated {game.where(at)} this turn. Next turn its garrison is rolled afresh.")
    with game.telling([realm], "investigation", f"{game.realm(realm).name} investigates {game.where(at)}"):
        garrison_for(game, realm, at)
        for note in landmark.siege:
            game.say(note)


def _barring(game: Game, at: Hex) -> None:
    if not _neutral(game, at).bars_the_way:
        raise Refused(f"{game.where(at)} bars nobody's way, so no permission is needed.")


@action
def ask_permission(game: Game, realm: str, at: Hex) -> None:
    _barring(game, at)
    visit, needs = _call_at(game, realm, at), game.rules.neutrals.permission_on
    if visit.may_pass:
        raise Refused(f"You may already pass through {game.where(at)} this turn.")
    if visit.asked:
        raise Refused(f"{game.where(at)} has said no. You can ask again next turn.")
    with game.telling([realm], "permission", f"{game.realm(realm).name} asks to pass through {game.where(at)}"):
        visit.asked, visit.may_pass = True, game.d6(f"Permission, on {needs}+") >= needs
        if visit.may_pass:
            game.say("The gates are open to you for this turn.", "good")
        else:
            game.say("The gates stay shut.", "bad")


@action
def grant_permission(game: Game, realm: str, at: Hex) -> None:
    """The organiser's hand."""
    _barring(game, at)
    name = game.realm(realm).name
    _visit(game, realm, at).may_pass = True
    game.tell([realm], "permission", f"The organiser lets {name} pass through {game.where(at)} this turn.")
