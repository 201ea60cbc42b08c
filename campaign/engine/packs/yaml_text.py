"""Reading and writing a pack's YAML."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import StringIO
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import Composer, ComposerError
from ruamel.yaml.error import YAMLError
from ruamel.yaml.events import AliasEvent, ScalarEvent
from ruamel.yaml.nodes import MappingNode, ScalarNode
from ruamel.yaml.resolver import VersionedResolver

from campaign.engine.errors import PackError, PackFault
from campaign.engine.expressions.values import UNSTORABLE
from campaign.engine.packs.layers import Layer

DEEPEST_NESTING = 40
LONGEST_LIST = 10_000


class _BoundedComposer(Composer):
    """Refuses what could make a small file take unbounded memory or stack."""

    levels = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.parser.peek_event()
        if isinstance(event, AliasEvent) or self.levels >= DEEPEST_NESTING:
            problem = f"a pack has no aliases, and at most {DEEPEST_NESTING} levels."
            raise ComposerError(None, None, problem, event.start_mark)
        if isinstance(index, int) and index >= LONGEST_LIST:
            raise ComposerError(None, None, f"a list has at most {LONGEST_LIST:,} items.", event.start_mark)
        if isinstance(event, ScalarEvent) and UNSTORABLE.search(event.value):
            raise ComposerError(None, None, "this holds a control character.", event.start_mark)
        if isinstance(parent, MappingNode) and index is None and not isinstance(event, ScalarEvent):
            problem = "a key is a single word or phrase. Put quotes round a text that begins with { or [."
            raise ComposerError(None, None, problem, event.start_mark)
        self.levels += 1
        node = super().compose_node(parent, index)
        self.levels -= 1
        return node


@contextmanager
def reading(name: str, text: str) -> Iterator[YAML]:
    if found := UNSTORABLE.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise PackError([PackFault("this holds a control character.", file=name, line=line)])
    yaml = YAML(typ="base", pure=True)
    yaml.Composer = _BoundedComposer
    try:
        yield yaml
    except (YAMLError, AssertionError, ValueError, OverflowError) as fault:  # the last three for odd escapes
        mark = getattr(fault, "problem_mark", None)
        problem = str(getattr(fault, "problem", None) or fault)[:300]
        raise PackError([PackFault(problem, file=name, line=mark.line + 1 if mark else 0)]) from None


def compose(name: str, text: str) -> Any:
    """A file as YAML's nodes, which know their lines."""
    with reading(name, text) as yaml:
        return yaml.compose(text)


class _AllText(VersionedResolver):
    """Every value in a pack is text, so none needs quotes to say so."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        return self.DEFAULT_SCALAR_TAG if kind is ScalarNode else super().resolve(kind, value, implicit)


def as_yaml(layer: Layer) -> str:
    yaml, out = YAML(typ="safe", pure=True), StringIO()
    yaml.Resolver, yaml.default_flow_style, yaml.width = _AllText, False, 110
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.representer.ignore_aliases = lambda data: True
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump(layer, out)
    return out.getvalue()


def rewritten(text: str, layer: Layer) -> str:
    """`layer` as YAML, with the comments that `text` has on whatever is still there. `text` has been read before."""
    if "#" not in text:
        return as_yaml(layer)
    yaml, out = YAML(pure=True), StringIO()
    yaml.Resolver, yaml.width = _AllText, 110
    yaml.representer.ignore_aliases = lambda data: True
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump(_brought_up_to(yaml.load(text), layer), out)
    return out.getvalue()


def _brought_up_to(old: Any, new: Any) -> Any:
    if old == new:
        return old
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    for key in old.keys() - new.keys():
        del old[key]
    for key, value in new.items():
        old[key] = _brought_up_to(old.get(key), value)
    return old
