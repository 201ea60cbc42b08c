"""Django's own rendering is the reference."""

import gc
import weakref
from collections import Counter
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.template import Context, Engine
from django.template.loader import render_to_string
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
USUAL, QUICK = "django.template.loaders.cached.Loader", "campaign.speed.quick_templates.Loader"
OTHERS = {
    "part": "[{{ x }}{{ y }}{% cycle 'a' 'b' as c %}{% block inner %}own{% endblock %}]",
    "frame": "<{% if 1 %}{% block inner %}{{ x.name }}{% endblock %}{% endif %}>",
}


def rendered(loader, source, value):
    engine = Engine(loaders=[(loader, [("django.template.loaders.locmem.Loader", OTHERS | {"page": source})])])
    return engine.get_template("page").render(Context({"x": value}))


@pytest.mark.parametrize(
    "frame", ["%s", "{%% autoescape off %%}%s{%% endautoescape %%}", "{%% if 1 %%}%s{%% endif %%}"]
)
def test_every_kind_of_value_reads_as_django_has_it(frame):
    source = frame % "|".join([*(f"{{{{ x{steps} }}}}" for steps in STEPS), "{{ y }}{{ 3 }}{{ '<' }}{{ True }}"])
    for value in VALUES:
        usual = rendered(USUAL, source, value)
        assert rendered(QUICK, source, value) == usual


def test_a_fault_in_a_property_is_not_hidden():
    with pytest.raises(ZeroDivisionError):
        rendered(QUICK, "{{ x.broken }}", Odd())


TAGS = [
    "{% if x %}a{% elif not y and x.name %}b{% elif x.missing is None or x > 1 %}c{% else %}d{% endif %}",
    "{% if x.gone == '' %}a{% endif %}{% if x|default:missing %}b{% endif %}{% if '<' in x %}c{% endif %}",
    "{% with y=x.name z=3 w=missing %}{{ y }}{{ z }}{{ w|length }}{% endwith %}{{ y }}",
    "{% include 'part' %}{% include 'part' with x=x.name %}{% include 'part' with y=x only %}{{ x }}{{ c }}",
    "{% for n in '123' %}{% include 'part' %}{% ifchanged %}{{ x }}{% endifchanged %}{% cycle 1 2 %}{% endfor %}",
    "{% extends 'frame' %}{% block inner %}{{ block.super }}{{ x }}{% include 'part' %}{% endblock %}",
]
COUNTERS = ",".join(
    f"{{{{ forloop.{name} }}}}"
    for name in ("counter", "counter0", "revcounter", "revcounter0", "first", "last", "parentloop.counter")
)
LOOPS = [
    "{% for n in x %}{{ n }}{% empty %}none{{ forloop }}{% endfor %}",
    "{% for n in x reversed %}{% for m in x %}{{ n }}" + COUNTERS + "{% endfor %}{% endfor %}",
    "{% for a, b in x %}{{ b }}{{ a }}{{ c }}{% cycle 1 2 as c silent %}{% endfor %}{{ a }}",
]


@pytest.mark.parametrize("source", TAGS)
def test_tags_read_as_django_has_them(source):
    for value in VALUES:
        assert rendered(QUICK, source, value) == rendered(USUAL, source, value)


@pytest.mark.parametrize("source", LOOPS)
@pytest.mark.parametrize("value", [None, [], ["<a", "b>", "cd"], {"k<": 1}, lambda: iter([(1, "<"), (3, 4)])])
def test_loops_read_as_django_has_them(source, value):
    assert rendered(QUICK, source, value) == rendered(USUAL, source, value)


def test_a_loop_over_pairs_refuses_anything_else():
    with pytest.raises(ValueError):
        rendered(QUICK, "{% for a, b in x %}{% endfor %}", ["abc"])


def test_a_pages_values_are_let_go_without_the_garbage_collector(rf):
    value = Odd()
    still_there = weakref.ref(value)
    gc.disable()
    try:
        render_to_string("forms/form.html", {"spare": value}, rf.get("/"))
        del value
        assert still_there() is None
    finally:
        gc.enable()
