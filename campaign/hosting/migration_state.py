"""Which migrations have shaped a database or a file, against those that this release has."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache

from django.apps.registry import Apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

Key = tuple[str, str]
Migrations = dict[str, list[str]]  # their names, by app


@cache
def _loader() -> MigrationLoader:
    return MigrationLoader(None)


def _by_app(keys: Iterable[Key]) -> Migrations:
    found = defaultdict(list)
    for app, name in sorted(keys):
        found[app].append(name)
    return dict(found)


def keys_of(migrations: Migrations) -> set[Key]:
    return {(app, name) for app, names in migrations.items() for name in names}


def released(apps: Collection[str] | None = None) -> Migrations:
    return _by_app(key for key in _loader().graph.nodes if apps is None or key[0] in apps)


def applied() -> Migrations:
    return _by_app(MigrationRecorder(connection).applied_migrations())


def unknown_among(migrations: Migrations) -> str:
    """One that this release lacks, which a newer one must have added; or nothing."""
    unknown = keys_of(migrations) - keys_of(released())
    return ascii(".".join(min(unknown))[:100])[1:-1] if unknown else ""


def models_after(migrations: Migrations) -> Apps:
    """The models as those migrations left them."""
    return _loader().project_state(sorted(keys_of(migrations))).apps
