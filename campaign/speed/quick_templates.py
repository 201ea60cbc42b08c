"""Templates turned into functions as they are loaded. The commonest tags are redone here, and the rest are Django's.

It takes `string_if_invalid` to be empty, and does not say on which line of a template a fault arose.
"""

from collections.abc import Callable, Iterable
from functools import cache
from html import escape
from typing import Any

from django.template import Context, Template, VariableDoesNotExist
from django.template.base import Node, NodeList, TextNode, VariableNode, render_value_in_context
from django.template.defaulttags import ForNode, IfNode, LoadNode, TemplateLiteral, WithNode
from django.template.library import SimpleNode
from django.template.loader_tags import IncludeNode
from django.template.loaders import cached
from django.utils.safestring import SafeString

from campaign.speed.quick_values import Finding, quicken, value_of

Writing = Callable[[Context], str]


class Loader(cached.Loader):
    def get_template(self, template_name: str, skip: Any = None) -> Template:
        template: Any = super().get_template(template_name, skip)
        if "render" not in vars(template.nodelist):
            # `extends` would search the whole of its parent for blocks on every page.
            template.nodelist.get_nodes_by_type = cache(template.nodelist.get_nodes_by_type)
            _take_over(template.nodelist)
        return template  # type: ignore[no-any-return]


def _take_over(nodes: NodeList) -> None:
    write = _all(nodes)
    vars(nodes)["render"] = lambda context: SafeString(write(context))


def _all(nodes: Iterable[Node]) -> Writing:
    parts: list[Any] = [
        node.s if type(node) is TextNode else _one(node) for node in nodes if type(node) is not LoadNode
    ]
    gaps = [(place, part) for place, part in enumerate(parts) if callable(part)]
    if not gaps:
        text = "".join(parts)
        return lambda context: text
    if len(parts) == 1:
        return gaps[0][1]  # type: ignore[no-any-return]

    def write(context: Context) -> str:
        written = parts.copy()
        for place, fill in gaps:
            written[place] = fill(context)
        return "".join(written)

    return write


def _one(node: Any) -> Writing:
    kind = type(node)
    if kind is IncludeNode and not node.isolated_context and not node.template.is_var and not node.template.filters:
        return _include(node)
    if kind in _TAGS:
        return _TAGS[kind](node)
    if kind is SimpleNode:
        for expression in (*node.args, *node.kwargs.values()):
            quicken(expression)
    for name in node.child_nodelists:
        if nodes := getattr(node, name, None):
            _take_over(nodes)
    return node.render  # type: ignore[no-any-return]


def _variable(node: VariableNode) -> Writing:
    find = value_of(node.filter_expression)

    def write(context: Context) -> str:
        value = find(context)
        kind = type(value)
        if kind is str:
            return escape(value) if context.autoescape else value  # type: ignore[no-any-return]
        return str(value) if kind is int or kind is SafeString else render_value_in_context(value, context)

    return write


def _condition(condition: Any) -> Finding:
    if condition.id == TemplateLiteral.id:
        vars(condition)["eval"] = value_of(condition.value, None)
    else:
        for side in filter(None, (condition.first, condition.second)):
            _condition(side)
    return condition.eval  # type: ignore[no-any-return]


def _if(node: Any) -> Writing:
    ways = [(each and _condition(each), _all(nodes)) for each, nodes in node.conditions_nodelists]

    def write(context: Context) -> str:
        for holds, then in ways:
            try:
                chosen = holds is None or holds(context)
            except VariableDoesNotExist:  # a filter's argument
                continue
            if chosen:
                return then(context)
        return ""

    return write


def _for(node: Any) -> Writing:
    find, names = value_of(node.sequence, None), node.loopvars
    body, otherwise = _all(node.nodelist_loop), _all(node.nodelist_empty)

    def write(context: Context) -> str:
        values = find(context)
        values = [] if values is None else list(values)
        written, last = [], len(values) - 1
        loop: dict[str, Any] = {"parentloop": context.get("forloop", {})}
        known: dict[Any, Any] = {"forloop": loop} if values else {}
        context.dicts.append(known)
        try:
            for place, value in enumerate(reversed(values) if node.is_reversed else values):
                loop["counter0"], loop["counter"], loop["first"] = place, place + 1, place == 0
                loop["revcounter0"], loop["revcounter"], loop["last"] = last - place, last - place + 1, place == last
                if len(names) == 1:
                    known[names[0]] = value
                    written.append(body(context))
                else:
                    written.append(_within(dict(zip(names, value, strict=True)), body, context))
            return "".join(written) if values else otherwise(context)
        finally:
            context.dicts.pop()

    return write


def _within(known: dict[Any, Any], write: Writing, context: Context) -> str:
    context.dicts.append(known)
    try:
        return write(context)
    finally:
        context.dicts.pop()


def _given(node: Any, write: Writing) -> Writing:
    finders = [(name, value_of(expression)) for name, expression in node.extra_context.items()]
    return lambda context: _within({name: find(context) for name, find in finders}, write, context)


def _with(node: WithNode) -> Writing:
    return _given(node, _all(node.nodelist))


def _include(node: Any) -> Writing:
    template: Any = None

    def write(context: Any) -> str:
        nonlocal template
        template = template or context.template.engine.get_template(str(node.template.var))
        state = context.render_context
        outer, state.template = state.template, template
        try:
            return _within({}, lambda state: template._render(context), state)
        finally:
            state.template = outer

    return _given(node, write)


_TAGS: dict[type[Node], Callable[[Any], Writing]] = {
    VariableNode: _variable,
    IfNode: _if,
    ForNode: _for,
    WithNode: _with,
}
