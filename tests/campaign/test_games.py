"""The system check that holds each game to its part, and the layers that know a game only through it."""

import re
from pathlib import Path

import pytest
from django.core.checks import run_checks
from django.urls import URLResolver, get_resolver

from campaign.games import Game
from tests.support.games import SkirmishGame, SkirmishRules

ROOT = Path(__file__).parents[2]
# From the top. What is in none of them is at the bottom.
LAYERS = ["exploration/expeditions", "exploration", "rosters", "events", "archives", "offline", "editor"]


class WithNoBattlePage(Game):
    schema = SkirmishRules


class WithALostRoute(SkirmishGame):
    new_entrant_route = "new-regiment"


@pytest.mark.parametrize(
    ("last", "faults"),
    [
        (["tests.support.games.SkirmishGame"], []),
        ([], ["No class in GAMES has the schema of “game: skirmish”."]),
        (["tests.support.games.SkirmishGame"] * 2, ["Two classes in GAMES have the same schema."]),
        ([f"{__name__}.WithNoBattlePage"], ["It has no battle_page."]),
        ([f"{__name__}.WithALostRoute"], ["No route is named “new-regiment”."]),
    ],
)
def test_the_system_check_names_what_a_game_lacks(settings, last, faults):
    settings.GAMES = [*settings.GAMES[:-1], *last]
    assert [each.msg for each in run_checks() if each.is_serious()] == faults


def layer_of(path):
    path = path.removeprefix("templates/").removeprefix("campaign/")
    return next((depth for depth, layer in enumerate(LAYERS) if path.startswith(f"{layer}/")), len(LAYERS))


def views(patterns):
    for each in patterns:
        if not isinstance(each, URLResolver):
            yield each.name, each.callback.__module__.replace(".", "/")
        elif each.namespace != "admin":
            yield from views(each.url_patterns)


def test_no_layer_names_the_route_of_a_higher_one():
    layers = {name: layer_of(module) for name, module in views(get_resolver().url_patterns)}
    files = [path for app in ("campaign", "rosters", "exploration", "events") for path in (ROOT / app).rglob("*.py")]
    files += (ROOT / "templates").glob("*/**/*.html")  # those at the top are the frame of the whole site
    named = [
        (path.relative_to(ROOT).as_posix(), name)
        for path in files
        for name in re.findall(r"""(?:reverse\(|redirect\(|\{% url )["']([\w-]+)["']""", path.read_text())
    ]
    assert len(named) > 300
    assert [(path, name) for path, name in named if layers.get(name, len(LAYERS)) < layer_of(path)] == []
