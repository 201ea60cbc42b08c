"""What the log's filters offer. In a large league, warriors and old battles are listed one warband at a time."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.utils.text import slugify

from campaign.leagues.models import Battle, Campaign, InCampaign, Side
from campaign.ledger.models import recorded_models

MOST_WARRIORS, MOST_BATTLES = 200, 40
Groups = Mapping[str, Mapping[str, str]]


class Options(NamedTuple):
    """As a select's choices. Unless it is `whole`, choosing a warband would list others."""

    listed: list[tuple[str, Any]]
    whole: bool = True


def named(rows: Iterable[InCampaign]) -> Options:
    return Options(sorted(((str(row.uuid), str(row)) for row in rows), key=lambda pair: pair[1].casefold()))


def warriors(campaign: Campaign, warband: UUID | None, chosen: UUID | None) -> Options:
    """By warband, the dead included."""
    model: Any = next(model for model in recorded_models() if model.record_kind == "warrior")
    own: QuerySet[Any] = model._default_manager.filter(**{model.chain_field: campaign.pk})
    rows = own.values_list("name", "uuid", "warband__entrant__name")
    if warband:
        # By the warband's own index, and not through all the campaign's warriors.
        theirs = model._default_manager.filter(warband__campaign=campaign, warband__uuid=warband)
        found = set(theirs.values_list("name", "uuid", "warband__entrant__name"))
    else:
        found = set(rows[: MOST_WARRIORS + 1])
    whole = bool(warband) or len(found) <= MOST_WARRIORS
    if not whole:
        found = set()
    if chosen and all(id != chosen for _, id, _ in found):
        found |= set(rows.filter(uuid=chosen))
    bands = defaultdict(list)
    for name, id, band in sorted(found):
        bands[band].append((str(id), name))
    return Options(sorted(bands.items()), whole)


def battles(campaign: Campaign, warband: UUID | None, chosen: UUID | None) -> Options:
    """By round, the latest first: all of one warband's, or the last few of everyone's."""
    own = Battle.objects.filter(campaign=campaign)
    if warband:
        fought = Side.objects.filter(entrant__campaign=campaign, entrant__uuid=warband)
        ids = list(fought.values_list("battle", flat=True))
    else:
        ids = list(own.order_by("-pk").values_list("pk", flat=True)[: MOST_BATTLES + 1])
    whole = bool(warband) or len(ids) <= MOST_BATTLES
    ids += own.filter(uuid=chosen).values_list("pk", flat=True) if chosen else []
    sides = Side.objects.filter(battle__in=ids).order_by("-battle__round", "-battle", "pk")
    rounds: dict[int, dict[UUID, list[str]]] = defaultdict(lambda: defaultdict(list))
    for round, id, name in sides.values_list("battle__round", "battle__uuid", "name"):
        rounds[round][id].append(name)
    titles = {round: [(str(id), " v ".join(names)) for id, names in games.items()] for round, games in rounds.items()}
    return Options([(campaign.rules.terms.fill(f"$Round {round}"), games) for round, games in titles.items()], whole)


def kinds(groups: Groups) -> Options:
    return Options(
        [
            (group, [*([(_id_of(group), f"{group}: all")] if len(names) > 1 else []), *names.items()])
            for group, names in groups.items()
        ]
    )


def kinds_in(value: str, groups: Groups) -> list[str]:
    if not value.startswith(_id_of("")):
        return [value]
    return [kind for group, names in groups.items() if _id_of(group) == value for kind in names]


def _id_of(group: str) -> str:
    return f"all:{slugify(group, allow_unicode=True)}"
