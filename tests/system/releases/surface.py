"""All that a program or a pack can lean on, a line each: routes, commands, settings, and the pack format."""

import re
from argparse import _SubParsersAction
from typing import Annotated, Literal, get_args, get_origin

from django.conf import settings
from django.core.management import BaseCommand, get_commands, load_command_class
from django.urls import URLResolver, get_resolver

from campaign.engine.packs.schema import SCHEMAS
from campaign.engine.packs.steps import VERBS, Rule, Step
from campaign.packs.store import layer_of, read_folder, shipped_folders

PACKAGES = ("campaign", "rosters", "exploration", "events")
OPTIONAL = " (optional)"


def surface():
    return {*routes(get_resolver()), *commands(), *variables(), *pack_format(), *shipped_ids()}


def missing_from_today(lines):
    """What had to be given may become optional, but not the other way round."""
    today = surface()
    return sorted(set(lines) - today - {line.removesuffix(OPTIONAL) for line in today})


def routes(resolver, path="/", namespace=""):
    for each in resolver.url_patterns:
        if isinstance(each, URLResolver):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from routes(each, f"{path}{each.pattern}", inner)
        elif not (namespace == "admin:" and each.callback.__module__.startswith("django.")):
            yield f"route {path}{each.pattern} is {namespace}{each.name}"


def commands():
    of_django = {flag for action in BaseCommand().create_parser("", "")._actions for flag in action.option_strings}
    for name, app in get_commands().items():
        if app.partition(".")[0] in PACKAGES:
            yield from _arguments(f"command {name}", load_command_class(app, name).create_parser("", name), of_django)


def _arguments(command, parser, of_django):
    yield command
    place = 0
    for action in parser._actions:
        optional = "" if action.required and action.nargs != "*" else OPTIONAL
        if isinstance(action, _SubParsersAction):
            for name, inner in action.choices.items():
                yield from _arguments(f"{command} {name}", inner, of_django)
        elif not action.option_strings:
            place += 1
            yield f"{command}: argument {place}{optional}"
        for flag in set(action.option_strings) - of_django:
            yield f"{command}: {flag}{'' if action.nargs == 0 else ' VALUE'}{optional}"


def variables():
    manual = (settings.ASSETS / "docs" / "hosting.md").read_text(encoding="utf-8")
    return (f"variable {name}" for name in re.findall(r"WYRDLEDGER_[A-Z_]+[A-Z]|DATABASE_URL", manual))


def pack_format():
    for verb, step in VERBS.items():
        yield from _keys(f"verb {verb}: ", step)
    for name, game in SCHEMAS.items():
        if game.__module__.startswith("tests."):
            continue
        yield from _keys(f"game {name}: ", game)
        empty = {key: {} for key, field in game.model_fields.items() if field.is_required()}
        glossary = game.model_construct(**empty).glossary()
        yield from (f"name {name}: {each}" for each in glossary.names)
        yield from (f"name {name}: {owner}.{each}" for owner, facts in glossary.facts.items() for each in facts)


def _keys(place, rule, within=()):
    for field in rule.model_fields.values():
        key = f"{place}{field.alias}"
        yield key + ("" if field.is_required() else OPTIONAL)
        for kind in _kinds(field.annotation):
            if isinstance(kind, str):
                yield f"{key} = {kind}"
            elif kind not in (Step, rule, *within):
                yield from _keys(f"{key}.", kind, (*within, rule))


def _kinds(annotation):
    """The parts of a pack that a value may hold, and the words that it may be."""
    origin, inside = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return [str(word) for word in inside]
    if origin is None:
        return [annotation] if isinstance(annotation, type) and issubclass(annotation, Rule) else []
    return [kind for each in (inside[:1] if origin is Annotated else inside) for kind in _kinds(each)]


def shipped_ids():
    """Other people's packs, and exported warbands, refer to these."""
    for layer in (layer_of(read_folder(folder)) for folder in shipped_folders()):
        for section, entries in layer.items():
            if isinstance(entries, dict) and section not in ("phrases", "words"):
                for id, entry in entries.items():
                    yield f"id {layer['id']}: {section}.{id}"
                    for part in ("fighters", "spells"):
                        if isinstance(entry, dict) and isinstance(entry.get(part), dict):
                            yield from (f"id {layer['id']}: {section}.{id}.{part}.{each}" for each in entry[part])
