"""The small parts of a warrior's card. A roster has hundreds, and a template takes ten times as long over each."""

from collections.abc import Iterable
from functools import lru_cache, partial
from html import escape

from django.utils.safestring import SafeString

Styled = tuple[str, str]  # a CSS class, and text


def _element(tag: str, part: Styled) -> str:
    style, text = part
    return f'<{tag} class="{escape(style)}">{escape(text)}</{tag}>' if style else f"<{tag}>{escape(text)}</{tag}>"


_cell = lru_cache(maxsize=256)(partial(_element, "td"))


def spans(parts: Iterable[Styled]) -> SafeString:
    return SafeString(" ".join([_element("span", part) for part in parts]))


@lru_cache(maxsize=16)
def _headings(characteristics: tuple[tuple[str, str], ...]) -> str:
    return "".join(f'<th scope="col" title="{escape(name)}">{escape(id)}</th>' for id, name in characteristics)


def profile(characteristics: dict[str, str], cells: Iterable[Styled]) -> SafeString:
    headings = _headings(tuple(characteristics.items()))
    return SafeString(f'<table class="profile"><tr>{headings}</tr><tr>{"".join(map(_cell, cells))}</tr></table>')


@lru_cache(maxsize=256)
def track(length: int, experience: int, steps: tuple[int, ...]) -> SafeString:
    points = range(1, length + 1)
    return SafeString(
        "".join([f'<i class="{"won " * (at <= experience)}{"step" * (at in steps)}"></i>' for at in points])
    )
