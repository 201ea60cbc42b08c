"""Wyrdcry warbands in memory."""

from tests.support.scripted_warbands import Band

COMPANY = [("Kurt", "captain", 1), ("Mara", "champion", 1), ("Odo", "youngblood", 1)]
SISTERS = [("Agna", "matriarch", 1), ("Berta", "sister-superior", 1), ("Cilla", "sister", 1)]


def band(faction, *fighters, favour=0, **purse):
    """The leader has taken the advance that he starts with."""
    made = Band(faction, *fighters, pack="wyrdcry", **purse)
    made.roster.purse["favour"] = favour
    for warrior in made.roster.warriors:
        warrior.advances = warrior.experience
    return made


def company(*more, **purse):
    return band("mercenaries", "captain", "champion", "warrior", *more, **purse)


def favour(made):
    return made.roster.purse["favour"]


def meet(made, multiple, *answers):
    """One encounter, with everyone who may go in the search party."""
    return made.fight().play("first-to-hand encounter", *answers, multiple=multiple)


def hurt(made, name, *answers):
    return made.fight(down=[name]).play("injuries", *answers)


def alive(made):
    return [warrior.name for warrior in made.roster.living]
