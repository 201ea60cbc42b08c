"""What a worker leaves unloaded, checked in a new process, since the other tests import everything."""

import json
import subprocess
import sys
from inspect import isfunction, unwrap

import pytest
from django.conf import settings
from django.urls import URLResolver, get_resolver
from django.utils.module_loading import import_string

from tests.project.servers import shell

WORKER = """
import importlib, json, pkgutil, sys
from campaign.wsgi import application
from django.urls import get_resolver

get_resolver().check()
OURS = ("campaign", "rosters", "exploration", "events")
at_start = dict(sys.modules)

def registered():
    tables = {}
    for name, module in at_start.items():
        for key, value in vars(module).items() if name.startswith(OURS) else ():
            if type(value) in (dict, list, set) and not key.startswith("__"):
                tables[f"{name}.{key}"] = len(value)
            elif isinstance(value, type) and key in ("Rewinder", "Recorded"):
                tables[f"{name}.{key}"] = len(value.__subclasses__())
    return tables

before = registered()
for module in sys.argv[1:]:
    importlib.import_module(module)
grown = [key for key, size in registered().items() if size != before[key]]
print(json.dumps({"loaded": list(at_start), "grown": grown}))
"""


def views(resolver=None):
    for each in (resolver or get_resolver()).url_patterns:
        yield from views(each) if isinstance(each, URLResolver) else [each.callback]


DEFERRED = [view for view in views() if isfunction(view) and "deferred" in unwrap(view).__code__.co_filename]


@pytest.fixture(scope="module")
def worker(tmp_path_factory):
    command = [sys.executable, "-c", WORKER, *{view.__module__ for view in DEFERRED}]
    environment = shell(tmp_path_factory.mktemp("data"))
    return json.loads(subprocess.check_output(command, env=environment, cwd=settings.ASSETS))


def test_a_worker_starts_without_what_few_requests_need(worker):
    heavy = {"networkx", "openpyxl", "rapidfuzz", "segno", "bs4", "ruamel.yaml", "django.test"}
    assert not {*heavy, "events.views.map_page", "exploration.simulation"} & set(worker["loaded"])


def test_no_deferred_view_registers_anything(worker):
    assert worker["grown"] == []


def test_every_deferred_view_exists_and_is_exempt_only_where_its_route_is():
    assert len(DEFERRED) > 50
    for view in DEFERRED:
        real = import_string(f"{view.__module__}.{view.__name__}")
        assert getattr(real, "csrf_exempt", False) == getattr(view, "csrf_exempt", False)
