"""Forms that know what their sender saw. A page left open never acts on, or writes over, something newer."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from django import forms
from django.core import signing
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict
from django.utils.safestring import SafeString
from django.utils.text import Truncator

from campaign.engine.decoding import with_plain_line_ends
from campaign.engine.errors import Refused

INCOMPLETE = "That form was incomplete. Reload the page and try again."
Sent = str | list[str]


def _as_sent(field: forms.Field, value: Any) -> Sent:
    """A stored value and a posted one, in one shape so that they compare."""
    if isinstance(field, forms.BooleanField):
        return "on" if field.to_python(value) else ""
    value = field.prepare_value(value)
    if isinstance(field, forms.MultipleChoiceField | forms.ModelMultipleChoiceField):
        return sorted({str(each) for each in value or ()})
    return "" if value is None else with_plain_line_ends(str(value)).strip()


def _in_words(field: forms.Field, value: Sent, length: int) -> str:
    if isinstance(field, forms.BooleanField):
        return "ticked" if value else "not ticked"
    choices: Iterable[tuple[object, Any]] = getattr(field, "choices", ())
    groups = (each if isinstance(each, list | tuple) else [(id, each)] for id, each in choices)
    labels = {str(id): str(label) for group in groups for id, label in group}
    words = ", ".join(labels.get(each, each) for each in ([value] if isinstance(value, str) else value))
    return f"“{Truncator(words).chars(length)}”" if words else "empty"


class EditForm(forms.Form):
    """Changes only what its sender changed. `initial` is what is stored, and the page must hold `{{ form.seen }}`."""

    def _stored(self) -> dict[str, Sent]:
        return {
            each.name: _as_sent(each.field, each.initial)
            for each in self
            if not isinstance(each.field, forms.FileField) and each.widget_type != "password"
        }

    @cached_property
    def _seen(self) -> dict[str, Sent]:
        signed = self.data.get(self.add_prefix("seen"))
        return signing.Signer(salt="seen").unsign_object(signed) if signed else self._stored()

    @property
    def seen(self) -> SafeString:
        self.is_valid()  # settles what a bound form has seen
        signed = signing.Signer(salt="seen").sign_object(self._seen, compress=True)
        return forms.HiddenInput().render(self.add_prefix("seen"), signed)

    def _touched(self, name: str) -> bool:
        return name in self._seen and _as_sent(self.fields[name], self[name].data) != self._seen[name]

    def _catch_up(self, stored: Mapping[str, Sent]) -> None:
        """A field that the sender left alone takes the newer value."""
        for name, value in stored.items():
            if value != self._seen.get(name) and not self._touched(name):
                data = self.data.copy() if isinstance(self.data, QueryDict) else dict(self.data)
                if isinstance(data, QueryDict) and isinstance(value, list):
                    data.setlist(self.add_prefix(name), value)
                else:
                    data[self.add_prefix(name)] = value  # type: ignore[assignment]
                self.data, self._seen[name] = data, value

    def full_clean(self) -> None:
        try:
            if self.is_bound:
                self._catch_up(self._stored())
        except signing.BadSignature:  # as when the site has moved, and has a new secret key
            self._seen = self._stored()
            super().full_clean()
            self.add_error(None, "This page was out of date, so nothing was saved. Check each value, and save again.")
        else:
            super().full_clean()

    def changes(self, now: Mapping[str, Any]) -> dict[str, Any]:
        """The cleaned fields that the sender changed. `now` is what is stored, read under the lock."""
        stored = {name: _as_sent(field, now[name]) for name, field in self.fields.items() if name in now}
        changed = [
            name
            for name, value in stored.items()
            if self._touched(name) and _as_sent(self.fields[name], self[name].data) != value
        ]
        if moved := [name for name in changed if stored[name] != self._seen[name]]:
            self._catch_up(stored)
            for name in moved:
                field = self.fields[name]
                was, since = _in_words(field, self._seen[name], 80), _in_words(field, stored[name], 4000)
                self.add_error(name, f"This was {was} when you opened the page, and is now {since}.")
                self._seen[name] = stored[name]
            raise Refused(
                f"Nothing was saved, because this changed after you opened the page: "
                f"{', '.join(str(self[name].label) for name in moved)}. "
                "What you typed is still here. Check it, and save again."
            )
        return {name: self.cleaned_data[name] for name in changed}

    def merged(self, now: Mapping[str, Any]) -> dict[str, Any]:
        """Every field: as the sender changed it, or else as it is now."""
        changes = self.changes(now)
        return self.cleaned_data | {name: now[name] for name in self.fields if name in now} | changes


def as_lines(shown: object) -> list[str]:
    """What a page shows, as one text or as several, in the shape that comes back from a browser."""
    several = isinstance(shown, Iterable) and not isinstance(shown, str)
    return [" ".join(str(line).split()) for line in (shown if several else [shown])]  # type: ignore[attr-defined]


def require_seen(request: HttpRequest, now: object, subject: str) -> None:
    """Refuse, with both values, if `now` is not what the page gave to `{% form_keys confirms=… %}`."""
    if "confirms" not in request.POST:
        return
    seen, lines = as_lines(request.POST["confirms"].splitlines()), as_lines(now)
    if list(filter(None, seen)) != list(filter(None, lines)):
        gone, new = [each for each in seen if each not in lines], [each for each in lines if each not in seen]
        was, since = (
            f"“{Truncator('; '.join(each).rstrip('.')).chars(600)}”" if any(each) else "nothing"
            for each in ((gone, new) if any(gone) and any(new) else (seen, lines))
        )
        raise Refused(f"{subject} changed after you opened the page, so nothing was done. Before: {was}. Now: {since}.")


class FormRenderer(TemplatesSetting):
    """Makes `{{ form }}` and `{{ form.name.as_field_group }}` match the rest of the page."""

    form_template_name = "web/forms/form.html"
    field_template_name = "web/forms/field.html"
