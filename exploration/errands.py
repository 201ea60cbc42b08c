"""What an errand says when the warrior that it is about has gone before it was settled."""

from rosters.facts import AboutWarrior
from rosters.scene import RosterScene


def explain_silence(scene: RosterScene) -> None:
    """Rules that pass over a missing warrior would leave whoever waited for the errand with an empty page."""
    about = scene.variables.get("warrior")
    if scene.ended and not scene.story and isinstance(about, AboutWarrior) and not about.warrior.alive:
        scene.say(f"{about.label} is off the roster of {scene.roster.name}. {about.warrior.fate}".strip(), "bad")
        scene.say("These rules leave nothing to decide. An organiser can correct a roster to make up for it.")
