"""The verbs that packs use to change a roster. Importing a module registers its verbs."""

from importlib import import_module
from pkgutil import iter_modules

for module in iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")
