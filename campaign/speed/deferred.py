"""Views that are imported on their first visit. Code is a quarter of a worker's memory, and a site uses little of it.

A module of views that is deferred, and all that only it imports, must register nothing. The middleware sees only the
stand-in, so a view that is `csrf_exempt` needs that said at its route too.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from django.http import HttpRequest


class Views:
    """Stands in for a module of views."""

    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Callable[..., Any]:
        def view(request: HttpRequest, **arguments: Any) -> Any:
            return getattr(import_module(self._module), name)(request, **arguments)

        view.__module__, view.__name__, view.__qualname__ = self._module, name, name
        return view


def deferred(package: str, *modules: str) -> list[Views]:
    """In place of `from package import modules`."""
    return [Views(f"{package}.{module}") for module in modules]
