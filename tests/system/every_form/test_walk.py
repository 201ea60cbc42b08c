"""Every form of the site, sent from a page that showed something other than what is there."""

from itertools import product

import pytest
from django.core.signing import Signer

from tests.support.forms import Page
from tests.system.every_form.behaviours import CONFIRMS, EDITS, Guarded, Timeless, stated
from tests.system.fuzzing.site import Crawl, Site
from tests.system.fuzzing.situations import SITUATIONS
from tests.system.fuzzing.trial import with_known_values
from tests.system.fuzzing.visiting import rolled_back

pytestmark = pytest.mark.django_db
STATED, SEEN = stated(), Signer(salt="seen")


@pytest.fixture(scope="module")
def site(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), rolled_back():
        yield Site()


def route_of(view):
    return view.removeprefix("packs:")


def carried(form, guard):
    hidden = [name for name, field in form.fields.items() if field.kind in ("hidden", "submit")]
    hidden = [name for name in hidden if "seen" not in name or guard.signed == (":" in form.values[name][0])]
    return next((name for name in hidden if guard.field in (name, name.partition("-")[2])), None)


def others(field, value):
    """What could be typed or picked in its place."""
    if field.kind == "number":
        return [[str(int(value[0] or 0) + step)] for step in (1, -1)]
    if field.kind in ("text", "textarea"):
        return [[f"{value[0][:-1]}x"]]
    if field.kind == "checkbox":
        return [[]] if value else [field.offered[:1]]
    return [[each] for each in field.offered if [each] != value and field.kind in ("select", "radio")][:2]


class Walk:
    def __init__(self, site):
        self.site, self.faults = site, {}

    def send(self, form):
        with rolled_back():
            return self.site.visitor.send(form)

    def check(self, form):
        if form.method != "post" or form.view.startswith("admin:"):
            return
        try:
            behaviours = STATED[route_of(form.view)]
            guards = {each for each in (*behaviours, EDITS, CONFIRMS) if isinstance(each, Guarded)}
            guards = {guard: name for guard in guards if (name := carried(form, guard))}
            assert guards.keys() <= set(behaviours), "It says what it saw in a way that is not stated"
            assert guards or any(isinstance(each, Timeless) for each in behaviours), "It does not say what it saw"
            for guard in behaviours:
                if guard in guards and guard.holds(form):
                    (self._edits if guard == EDITS else self._confirms)(form, guards[guard])
        except (AssertionError, KeyError) as fault:
            self.faults.setdefault(f"{form.view} ({form.button})", f"{fault!s:.200}, on {form.page}")

    def require_none(self):
        assert not self.faults, "\n".join(f"{form}: {fault}" for form, fault in self.faults.items())

    def _ways(self, form):
        return [form, form.filled_further(1), form.filled_further(), *with_known_values(self.site, form)]

    def _confirms(self, form, name):
        """A form that changes nothing even when it is fresh, such as a preview, has nothing to prove."""
        if sound := next((each for each in self._ways(form) if self.send(each).changed), None):
            shown = form.values[name][0]
            stale = self.send(sound.having({name: [str(int(shown) + 7) if shown.isdigit() else "Something else"]}))
            assert not stale.changed, f"It writes to {set(stale.changed)} though its {name} is out of date"
            assert stale.says_something or stale.moved, "It is refused in silence"

    def _edits(self, form, name):
        seen, prefix = SEEN.unsign_object(form.values[name][0]), name.removesuffix("seen")
        saves = False
        for way, short in product(self._ways(form), seen):
            field = form.fields.get(prefix + short)
            for typed in others(field, form.values.get(prefix + short, [])) if field else ():
                if self.send(edited := way.having({prefix + short: typed})).changed:
                    saves = True
                    stale = self.send(edited.having({name: [SEEN.sign_object(seen | {short: "Something else"})]}))
                    if not stale.changed:  # else this field is not a stored one, but such as a reason
                        assert "when you opened the page, and is now" in stale.text, stale.complaint
                        return
        assert not saves, "It writes over a field that has moved"


def test_every_route_that_takes_a_post_has_a_stated_behaviour(site):
    assert set(STATED) == {route_of(name) for name, page in site.expected.items() if page.writers}


def test_every_form_behaves_as_stated(site):
    walk = Walk(site)
    for forms in Crawl(site).forms.values():
        for form in forms:
            walk.check(form)
    walk.require_none()


@pytest.mark.parametrize("situation", SITUATIONS)
def test_every_form_that_seldom_shows_behaves_as_stated(site, situation):
    walk, shapes = Walk(site), set()
    for role, url, *typed in situation(site.season):
        answer = site.visitor.open(role, url)
        given = {name: [value] for values in typed for name, value in values.items()}
        for form in Page(role, answer.url, answer.text).new_forms(shapes):
            walk.check(form.having(given) if given.keys() <= form.fields.keys() else form)
    walk.require_none()
