"""What an archive holds: every model that leads to a campaign's chain by foreign keys, and the packs that it cites."""

from graphlib import TopologicalSorter

from django.apps import apps as installed
from django.apps.registry import Apps

from campaign.archives.container import MEGABYTE, Limits
from campaign.archives.tables import Model, fields_of, name_of, stored_models
from campaign.hosting import migration_state

CHAIN, CAMPAIGN, MEMBER, ENTRY = "ledger.chain", "leagues.campaign", "leagues.member", "ledger.entry"
PACKS, DRAFT = "packs.packversion", "editor.draft"
LEFT_OUT = {
    "leagues.invite": "Its token would let a reader of the file join the campaign.",
    "news.webhook": "Its address would let a reader of the file post to the club's chat.",
    "news.post": "It waits for that address.",
    "news.subscription": "It belongs to an account.",
    "events.snapshot": "It only saves time: the log holds the same.",
    "ledger.arrival": "It stands for an import that this server has not finished.",
    "ledger.receipt": "It stands for a form that was sent to this server.",
}

LARGEST_FILE = 100 * MEGABYTE
LIMITS = Limits(unpacked=270 * MEGABYTE, line=8 * MEGABYTE, rows=300_000)


def route_to_chain(model: Model) -> list[str] | None:
    """The foreign keys that lead from a row to its chain: the fewest, and of those the ones that cannot be empty."""
    routes: list[tuple[Model, list[str]]] = [(model, [])]
    seen = {model}
    for here, route in routes:
        if name_of(here) == CHAIN:
            return route
        for field in sorted(fields_of(here), key=lambda field: field.null):
            if isinstance(there := field.related_model, type) and there not in seen:
                seen.add(there)
                routes.append((there, [*route, field.name]))
    return None


def archived_models(apps: Apps = installed) -> dict[str, Model]:
    """The packs come last, when it is known which of them the rest cite."""
    stored = stored_models(apps)
    own = {name: model for name, model in stored.items() if name not in LEFT_OUT and route_to_chain(model) is not None}
    return own | {PACKS: stored[PACKS]}


def archived_schema() -> migration_state.Migrations:
    return migration_state.released({model._meta.app_label for model in archived_models().values()})


def in_order_of_need() -> list[Model]:
    """A campaign's own models, each after those that it links to. Where two link to each other, one link can wait."""
    own = [model for name, model in archived_models().items() if name != PACKS]

    def needs(model: Model, other: Model) -> bool:
        links = [field for field in fields_of(model) if field.related_model is other]
        mutual = any(field.related_model is model for field in fields_of(other))
        return any(not (mutual and field.null) for field in links)

    graph = {model: [other for other in own if needs(model, other)] for model in own}
    return list(TopologicalSorter(graph).static_order())
