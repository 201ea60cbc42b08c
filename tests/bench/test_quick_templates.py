"""Django's own rendering is the reference."""

from collections import Counter
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.template import Context, Engine
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy


class Odd:
    name = "<Odd>"

    def __str__(self):
        return "<odd & 'even'>"

    def greet(self):
        return "<hi>"

    def delete(self):
        raise AssertionError

    delete.alters_data = True

    @property
    def gone(self):
        raise ObjectDoesNotExist

    @property
    def broken(self):
        raise ZeroDivisionError


VALUES = ["<a href='x'>\"&", mark_safe("<b>"), "", 0, -1234567, 1.5, True, None, ["<"], Odd(), gettext_lazy("<Yes>")]
VALUES += [datetime(2030, 3, 1, 20, 15, tzinfo=UTC), Odd, lambda: "<called>", {"name": "<key>"}, Counter(name=2)]
VALUES += [{"items": "<key>"}, {}, SimpleNamespace(name=Odd()), ("<first>",)]
STEPS = ["", ".name", ".name.name", ".greet", ".delete", ".gone", ".missing", ".items", ".0", ".name|upper"]


def rendered(loader, source, value):
    engine = Engine(loaders=[(loader, [("django.template.loaders.locmem.Loader", {"page": source})])])
    return engine.get_template("page").render(Context({"x": value}))


@pytest.mark.parametrize(
    "frame", ["%s", "{%% autoescape off %%}%s{%% endautoescape %%}", "{%% if 1 %%}%s{%% endif %%}"]
)
def test_every_kind_of_value_reads_as_django_has_it(frame):
    source = frame % "|".join([*(f"{{{{ x{steps} }}}}" for steps in STEPS), "{{ y }}{{ 3 }}{{ '<' }}{{ True }}"])
    for value in VALUES:
        usual = rendered("django.template.loaders.cached.Loader", source, value)
        assert rendered("campaign.speed.quick_templates.Loader", source, value) == usual


def test_a_fault_in_a_property_is_not_hidden():
    with pytest.raises(ZeroDivisionError):
        rendered("campaign.speed.quick_templates.Loader", "{{ x.broken }}", Odd())
