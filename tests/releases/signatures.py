"""The public functions, classes and methods, a line each, and whether a call written against one still fits."""

import inspect
import pkgutil
from importlib import import_module
from inspect import Parameter

from tests.releases.surface import PACKAGES

# Importing these starts something, or they are held as commands and migrations.
LEFT_OUT = {"migrations", "management", "wsgi", "scratch"}
POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)


def signatures():
    for package in PACKAGES:
        for found in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            if LEFT_OUT.isdisjoint(found.name.split(".")):
                yield from _of_module(import_module(found.name))


def _of_module(module):
    for name, value in vars(module).items():
        if name.startswith("_") or getattr(value, "__module__", "") != module.__name__:
            continue
        if inspect.isclass(value):
            yield f"{module.__name__}:{name}"
            for method in vars(value):
                if (method == "__init__" or not method.startswith("_")) and _is_ours(getattr(value, method, None)):
                    yield f"{module.__name__}:{name}.{method}{written(getattr(value, method))}"
        elif _is_ours(value):
            yield f"{module.__name__}:{name}{written(value)}"


def _is_ours(value):
    function = inspect.unwrap(getattr(value, "__func__", value)) if callable(value) else None
    return inspect.isfunction(function) and function.__module__.partition(".")[0] in PACKAGES


def written(function):
    """Such as `(sheet, holder=, *, paid=)`, where `=` marks a default."""
    parameters = inspect.signature(function).parameters.values()
    names = {each: each.name + "=" * (each.default is not each.empty) for each in parameters}
    by_place = [names[each] for each in parameters if each.kind in POSITIONAL]
    by_name = [names[each] for each in parameters if each.kind is Parameter.KEYWORD_ONLY]
    return f"({', '.join([*by_place, *['*'] * bool(by_name), *by_name])})"


def still_fits(line):
    name, _, parameters = line.partition("(")
    try:
        found = pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return False
    return not parameters or takes(found, f"({parameters}")


def takes(function, old):
    """Whether the fullest and the barest call of the `old` signature both fit, with the same names in each place."""
    by_place, _, by_name = (part.replace(",", " ").split() for part in old.strip("()").partition("*"))
    signature = inspect.signature(function)
    places = [name for name, each in signature.parameters.items() if each.kind in POSITIONAL]
    try:
        signature.bind(*by_place, **{name.rstrip("="): None for name in by_name})
        signature.bind(*(name for name in by_place if "=" not in name), **{n: None for n in by_name if "=" not in n})
    except TypeError:
        return False
    return places[: len(by_place)] == [name.rstrip("=") for name in by_place]
