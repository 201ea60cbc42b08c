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
    """A `solo_win` is over several others. If None, it or a `shared_win` is worth a win, and a cap is no cap."""

    won: int = 3
    drew: int = 1
    lost: int = 0
    shared_win: int | None = None
    solo_win: int | None = None
    bye: int = 3
    played: int = 0
    leader: int = 0
    guests: bool = True
    round_cap: int | None = None
    season_cap: int | None = None
    rival_cap: int | None = None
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
        wins = {"win alone against several": self.solo_win, "shared win": self.shared_win}
        other = "".join(f", {name} {worth}" for name, worth in wins.items() if worth not in (None, self.won))
        said = [f"Points: win {self.won}{other}, draw {self.drew}, loss {self.lost}, bye {self.bye}."]
        if not (self.won or self.drew or self.lost or self.shared_win or self.solo_win or self.bye):
            said = ["$Battles score no points in themselves."]
        if self.played:
            said.append(f"Each game that is played adds {self.played}.")
        if self.leader:
            said.append(f"Each enemy leader who is put out of action adds {self.leader}.")
        if not self.guests:
            said.append("Games against guests alone score nothing.")
        for cap, span in (
            (self.round_cap, "of $a_round"),
            (self.rival_cap, "against one opponent"),
            (self.season_cap, "of the season"),
        ):
            if cap:
                matches = f"{cap} games {span} score" if cap > 1 else f"game {span} scores"
                said.append(f"Only the {'best' if self.best else 'first'} {matches}.")
        breaks = ", then ".join(TIE_BREAKS[each].lower() for each in self.tie_breaks)
        return [*said, f"Ties go by {breaks}." if breaks else "Those level on points share a place."]


def change_scoring(operation: Operation, scoring: Scoring) -> None:
    """It applies to the whole season, games already played included."""
    require_running(operation)
    points = (scoring.won, scoring.drew, scoring.lost, scoring.bye, scoring.played, scoring.leader)
    if any(abs(each or 0) > MOST_POINTS for each in (*points, scoring.shared_win, scoring.solo_win)):
        raise Refused(f"A game is worth from −{MOST_POINTS} to {MOST_POINTS} points.")
    if any(
        cap is not None and not 1 <= cap <= HIGHEST_CAP
        for cap in (scoring.round_cap, scoring.season_cap, scoring.rival_cap)
    ):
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
