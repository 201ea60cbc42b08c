"""A short way through `{{ thing.name }}`, which is most of what a page does. Anything unusual goes Django's way."""

from html import escape
from typing import Any

from django.template import Context, Template
from django.template.base import VariableNode, render_value_in_context
from django.template.loaders import cached
from django.utils.safestring import SafeString


class _Plain(VariableNode):
    """One with no filters, whose steps are attributes or keys and need no call."""

    first: str
    rest: list[str]

    def render_annotated(self, context: Context) -> str:
        try:
            value: Any = context[self.first]
            for step in self.rest:
                if type(value) is dict:
                    value = value[step]
                elif callable(value) or hasattr(value, "__getitem__"):
                    raise LookupError
                else:
                    value = getattr(value, step)
        except Exception:  # Django knows which of them to keep quiet about
            return self.render(context)
        kind = type(value)
        if kind is str and context.autoescape:
            return escape(str(value))
        if kind is int or kind is SafeString:
            return str(value)
        return self.render(context) if callable(value) else render_value_in_context(value, context)


class Loader(cached.Loader):
    def get_template(self, template_name: str, skip: Any = None) -> Template:
        template: Any = super().get_template(template_name, skip)
        if not hasattr(template, "quickened"):
            for node in template.nodelist.get_nodes_by_type(VariableNode):
                expression = node.filter_expression
                if not expression.filters and expression.is_var and not expression.var.translate:
                    steps = expression.var.lookups
                    if steps:
                        node.first, *node.rest = steps
                        node.__class__ = _Plain
            template.quickened = True
        return template  # type: ignore[no-any-return]
