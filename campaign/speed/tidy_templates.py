"""Django's template backend, letting go of a page's values as soon as it is written.

A context refers to itself, so all that it holds would otherwise wait for the garbage collector.
"""

from typing import Any

from django.http import HttpRequest
from django.template.backends import django
from django.template.context import make_context
from django.utils.safestring import SafeString


class Template(django.Template):
    def render(self, context: Any = None, request: HttpRequest | None = None) -> SafeString:
        made = make_context(context, request)
        try:
            return self.template.render(made)
        finally:
            made.dicts = []


class Backend(django.DjangoTemplates):
    def get_template(self, template_name: str) -> Template:
        return Template(super().get_template(template_name).template, self)
