"""What a campaign's players saw of it, which every later release must show them too."""

from campaign.leagues.season.standings import standings
from exploration.models import Sequence
from exploration.sequences.progress import progress_of
from rosters.models import Warband
from rosters.store import load_sheet


def shown_in(campaign):
    warbands = Warband.objects.filter(campaign=campaign).select_related("entrant")
    waiting = Sequence.objects.filter(campaign=campaign, finished=None)
    return {
        "standings": [[each.rank, each.entrant.name, each.points, each.rating] for each in standings(campaign)],
        "rosters": {str(warband): roster_of(load_sheet(campaign, warband)) for warband in warbands},
        "waiting": {str(sequence.uuid): _waiting(progress_of(sequence)) for sequence in waiting},
    }


def roster_of(sheet):
    roster = sheet.roster
    return {
        "rating": sheet.rating,
        "purse": roster.purse,
        "stash": sorted(item.name for item in roster.gear(None)),
        "effects": sorted(effect.name for effect in roster.effects_in_force),
        "warriors": {warrior.name: _warrior(sheet, warrior) for warrior in roster.living},
    }


def _warrior(sheet, warrior):
    profile = " ".join(f"{id}{sheet.characteristic(warrior, id)}" for id in sorted(warrior.profile))
    has = sorted([*(item.name for item in sheet.roster.gear(warrior)), *warrior.skills, *warrior.spells])
    return f"{warrior.count} {warrior.title}, {warrior.experience} XP, {profile}: {', '.join(has)}"


def _waiting(progress):
    """The dice already thrown in the run, and the question that it stopped at."""
    thrown = [line.faces for line in progress.cards[-1].lines if line.kind == "roll"]
    return {"thrown": thrown, "question": progress.question and progress.question.key}
