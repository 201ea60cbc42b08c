"""Which game a file is for. A game is a base pack, with all the settings that extend it."""

from campaign.engine.errors import Refused, RuleError
from campaign.engine.prose.expressions import capital
from campaign.leagues.models import Campaign
from campaign.packs.models import PackVersion
from campaign.packs.namesakes import SUFFIX
from campaign.packs.store import latest_versions, versions_in
from rosters.import_export.description import Description
from rosters.import_export.matching import building, labels, vetting
from rosters.import_export.matching.arrival import Arrival, builds_warbands
from rosters.import_export.matching.names import key
from rosters.import_export.reading import Reading
from rosters.schema.sections import WarbandRules


def base_of(campaign: Campaign) -> PackVersion:
    return versions_in(campaign.stack[:1])[campaign.stack[0]]


def is_for(reading: Reading, base: PackVersion) -> bool:
    """A file that names no game may be for any, and a site's own game may be a copy of any."""
    game, slug = (id.removesuffix(SUFFIX) for id in (reading.game, base.slug))
    return not game or not base.shipped or key(game) in (key(slug), key(base.name))


def name_of(game: str) -> str:
    version = latest_versions().get(game)
    return version.name if version else capital(game[:60])


def require_same_game(reading: Reading, campaign: Campaign) -> None:
    if not is_for(reading, base := base_of(campaign)):
        theirs = name_of(reading.game)
        raise Refused(
            f"That file is for {theirs}, and this campaign plays {base.name}. Import it into a campaign of {theirs}."
        )


def prepare(reading: Reading, rules: WarbandRules) -> None:
    """Once, before any correction and before `arrive`."""
    if isinstance(reading, Description):
        if not builds_warbands(rules):
            raise Refused(
                rules.terms.fill("$A_warband of this game is imported from its JSON export, not from a spreadsheet.")
            )
        labels.sort_labels(reading, rules)


def arrive(reading: Reading, rules: WarbandRules, counts_as: str = "") -> Arrival:
    """`counts_as` is for an export of ours. A description holds its own corrections."""
    try:
        if isinstance(reading, Description):
            arrival = building.match(reading, rules)
        else:
            arrival = vetting.vet(reading, rules, counts_as)
        arrival.work_everything_out()
    except (RuleError, RecursionError) as fault:
        raise Refused(f"That roster cannot be worked out under these rules. {str(fault)[:300]}") from None
    return arrival
