"""Trying a form with junk in it, and then the forms that it leads to."""

from dataclasses import replace

from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.ledger.models import Chain
from campaign.ledger.verifying import verify_chain
from tests.support.forms import Field, Page
from tests.support.junk import DEPTH, MARKUP, TEXTS, Findings, chance_for
from tests.system.fuzzing.visiting import rolled_back

MOST_STEPS = min(1 + DEPTH, 3)
FILE_NAMES = ["a.yaml", "a.zip", "a.xlsx", "a.wyrd", f"{MARKUP}.yaml", "ß" * 300]


def _heads():
    return set(Chain.objects.values_list("pk", "head"))


def with_known_values(site, form):
    """The form with each set of values that tests/system/every_url/ knows it to work with."""
    page = site.expected.get(form.view)
    for known in page.forms if page and form.method == "post" and form.url == site.url(form.view) else ():
        known = {name: [str(value)] for name, value in known.items()}
        verbs = known.keys() & form.values.keys() & {"do", "action", "form"}
        if known.keys() & form.fields.keys() and all(known[name] == form.values[name] for name in verbs):
            yield replace(form.having(known), fields=dict.fromkeys(known, Field("hidden")) | form.fields)


class Trial(Findings):
    """`turned_away` has each view that refused a form with no junk in it, and why. There, junk proves little."""

    def __init__(self, site, name, shapes=()):
        super().__init__()
        self.turned_away = {}
        self.site, self.chance, self.shapes = site, chance_for(name), set(shapes)

    def some(self, forms, step=1):
        forms = [form for form in forms if form.button] or forms
        for form in self.chance.sample(forms, min(len(forms), DEPTH)):
            self._try(form, step)

    def _try(self, form, step):
        """Whatever it changes is rolled back."""
        heads, sound = _heads(), None
        with self.trying(f"{form.role} sends {form.url} ({form.button}) with nothing wrong"):
            form, sound = self._made_sound(form)
            if step == 1 and sound.refuses and form.method == "post":
                self.turned_away[form.view] = sound.complaint
            if step < MOST_STEPS and not sound.moved and form.method == "post":  # such as a preview
                self.some(list(Page(form.role, sound.url, sound.text).new_forms(self.shapes)), step + 1)
        for change in self._changes(form) if sound else ():
            told = {name: [ascii(value)[:50] for value in values[:3]] for name, values in change.items()}
            with self.trying(f"{form.role} sends {form.url} ({form.button}) with {told}"), rolled_back():
                self._judge(spoilt := form.having(change), self.site.visitor.send(spoilt), sound, heads)

    def _made_sound(self, form):
        """The first way of filling it in that is accepted, so that one spoilt field is all that stands in the way."""
        tried = []
        for each in [*with_known_values(self.site, form), form, form.filled_further(1), form.filled_further()]:
            if each not in [before for before, _ in tried]:
                with rolled_back():
                    tried.append((each, answer := self.site.visitor.send(each)))
                if not answer.refuses:
                    return each, answer
        return tried[0]

    def _changes(self, form):
        chance, ids = self.chance, self.site.ids
        changes = form.spoilings(chance, ids)[: DEPTH * min(len(form.fields), 3)]
        changes += list(form.renamings(chance, ids))[: DEPTH // 2]
        for name in [name for name, field in form.fields.items() if field.kind == "file"] * DEPTH:
            changes.append({name: [SimpleUploadedFile(chance.choice(FILE_NAMES), chance.choice(TEXTS).encode())]})
        return changes

    def _judge(self, form, answer, sound, heads):
        if form.method == "get":
            return
        if not answer.changed:
            # A form that is left as it was has nothing to say, and leads on as if saved.
            # One that is sent without its button asks for a preview.
            unpressed = any(field.kind == "submit" and not form.values[name] for name, field in form.fields.items())
            excused = not sound.changed or answer.moved or unpressed
            assert answer.says_something or excused, f"{form.view} refuses in silence"
            return
        assert not answer.refuses or sound.refuses, f"{form.view} refuses, yet changes {set(answer.changed)}"
        self.site.visitor.open(form.role, form.page)
        for id, _ in _heads() - heads:
            assert verify_chain(Chain.objects.get(pk=id)) is None
