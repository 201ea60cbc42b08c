"""`reverse` and `{% url %}`, remembering their answers. A page has dozens of links, and routes never change."""

from functools import lru_cache
from html import escape

from django import template
from django.template import defaulttags
from django.template.base import Parser, Token
from django.urls import reverse

from campaign.speed.quick_values import value_of

register = template.Library()


@lru_cache(maxsize=1024)
def link(name: str, *parts: object) -> str:
    return reverse(name, args=parts)


class _Link(template.Node):
    child_nodelists = ()

    def __init__(self, usual: defaulttags.URLNode) -> None:
        self.name, self.parts = value_of(usual.view_name), [value_of(part) for part in usual.args]

    def render(self, context: template.Context) -> str:
        return escape(link(self.name(context), *[str(part(context)) for part in self.parts]))


@register.tag
def url(parser: Parser, token: Token) -> template.Node:
    usual = defaulttags.url(parser, token)
    return usual if usual.kwargs or usual.asvar else _Link(usual)
