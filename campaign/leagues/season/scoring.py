"""How a league counts: its points, its caps and its tie-breaks."""

from dataclasses import asdict, dataclass, field

from campaign.engine.errors import Refused
from campaign.engine.story import note
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign
from campaign.leagues.operations.guards import require_running

MOST_POINTS, HIGHEST_CAP = 100, 999
TIE_BREAKS = {
    "rating": "Higher $rating",
    "wins": "More wins",
    "head-to-head": "Head-to-head",
    "opponents": "Opponents' points",
    "fewer-games": "Fewer games played",
    "underdog": "Lower $rating",
}


@dataclass(frozen=True)
class Scoring:
    """A `shared_win` of None is worth a win, and a cap of None is no cap."""

    won: int = 3
    drew: int = 1
    lost: int = 0
    shared_win: int | None = None
    bye: int = 3
    guests: bool = True
    round_cap: int | None = None
    season_cap: int | None = None
    best: bool = False
    tie_breaks: list[str] = field(default_factory=lambda: ["rating"])

    @classmethod
    def of(cls, campaign: Campaign) -> "Scoring":
        return cls(**campaign.scoring)

    @property
    def forfeit(self) -> int:
        """Staying away never earns what a loss does, and never costs less."""
        return min(0, self.lost)

    @property
    def sentences(self) -> list[str]:
        shared = "" if self.shared_win in (None, self.won) else f", shared win {self.shared_win}"
        said = [f"Points: win {self.won}{shared}, draw {self.drew}, loss {self.lost}, bye {self.bye}."]
        if not (self.won or self.drew or self.lost or self.shared_win or self.bye):
            said = ["$Battles score no points in themselves."]
        if not self.guests:
            said.append("Games against guests alone score nothing.")
        for cap, span in ((self.round_cap, "$a_round"), (self.season_cap, "the season")):
            if cap:
                matches = f"{cap} games of {span} score" if cap > 1 else f"game of {span} scores"
                said.append(f"Only the {'best' if self.best else 'first'} {matches}.")
        breaks = ", then ".join(TIE_BREAKS[each].lower() for each in self.tie_breaks)
        return [*said, f"Ties go by {breaks}." if breaks else "Those level on points share a place."]


def change_scoring(operation: Operation, scoring: Scoring) -> None:
    """It applies to the whole season, games already played included."""
    require_running(operation)
    points = (scoring.won, scoring.drew, scoring.lost, scoring.shared_win or 0, scoring.bye)
    if any(abs(each) > MOST_POINTS for each in points):
        raise Refused(f"A game is worth from −{MOST_POINTS} to {MOST_POINTS} points.")
    if any(cap is not None and not 1 <= cap <= HIGHEST_CAP for cap in (scoring.round_cap, scoring.season_cap)):
        raise Refused(f"A cap is from 1 to {HIGHEST_CAP} games.")
    if len(TIE_BREAKS.keys() & scoring.tie_breaks) != len(scoring.tie_breaks):
        raise Refused(f"Use each tie-break at most once. There are: {', '.join(TIE_BREAKS.values()).lower()}.")
    campaign, usual = operation.campaign, asdict(Scoring())
    if scoring != Scoring.of(campaign):
        campaign.scoring = {name: value for name, value in asdict(scoring).items() if value != usual[name]}
        operation.ledger.save(campaign)
        operation.ledger.log(
            "scoring", "The scoring changes", lines=map(note, map(campaign.rules.terms.fill, scoring.sentences))
        )
