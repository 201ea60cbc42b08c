"""Reading the keys of a JSON or YAML mapping, so that a fault names its place and no key is passed over."""

import json
import re
from collections.abc import Callable
from typing import Any, TypeVar

from campaign.engine.errors import Refused
from rosters.import_export.description import MOST_THINGS, Description, Mention
from rosters.import_export.readers import phrases

T = TypeVar("T")


class Lined(dict[str, Any]):
    """A mapping that knows on which line it starts, and on which each key stands."""

    line: int
    lines: dict[str, int]


def plain_key(key: str) -> str:
    return re.sub(r"[\s_-]", "", key).casefold()


def as_words(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(filter(None, map(as_words, value)))
    if isinstance(value, dict):
        return "; ".join(f"{key}: {words}" for key, inner in value.items() if (words := as_words(inner)))
    return "" if value is None else value.strip() if isinstance(value, str) else json.dumps(value)


class Fields:
    """Keys are found whatever their case or spacing. Of several names for one, the first that is filled in counts."""

    def __init__(self, written: Any, where: str = "") -> None:
        if not isinstance(written, dict):
            raise Refused(f"{where or 'The file'}: “{as_words(written)[:60]}” should be a mapping of keys and values.")
        self.written, self.where = written, where
        self.keys = {plain_key(key): key for key in written}
        if len(self.keys) < len(written):
            twice = next(key for key in written if self.keys[plain_key(key)] != key)
            raise self.fault(twice, "this stands twice.")
        self.unread = dict(self.keys)

    def __contains__(self, name: str) -> bool:
        return plain_key(name) in self.keys

    def place(self, name: str) -> str:
        key = self.keys.get(plain_key(name), name)
        if isinstance(self.written, Lined):
            return f"Line {self.written.lines.get(key, self.written.line)}, {key[:60]}"
        return " › ".join(filter(None, [self.where, key[:60]]))

    def fault(self, name: str, cause: str) -> Refused:
        return Refused(f"{self.place(name)}: {cause}")

    def _filled(self, names: tuple[str, ...]) -> str:
        for name in names:
            if self.written.get(self.keys.get(plain_key(name))) not in (None, "", [], {}):
                return name
        return names[0]

    def raw(self, *names: str) -> Any:
        key = plain_key(self._filled(names))
        self.unread.pop(key, None)
        return self.written.get(self.keys.get(key))

    def parsed(self, parse: Callable[[str], T], *names: str) -> T:
        try:
            return parse(as_words(self.raw(*names)))
        except ValueError as fault:
            raise self.fault(self._filled(names), str(fault)) from None

    def text(self, *names: str) -> str:
        return as_words(self.raw(*names))

    def line(self, *names: str) -> str:
        if len(text := phrases.one_line(self.text(*names))) > 300:
            raise self.fault(self._filled(names), "a name has at most 300 characters.")
        return text

    def number(self, *names: str, least: int = 0) -> int | None:
        return self.parsed(lambda text: phrases.whole_number(text, least), *names)

    def count(self, *names: str) -> int:
        """One, unless it says otherwise."""
        number = self.number(*names)
        return 1 if number is None else number

    def flag(self, *names: str) -> bool:
        word = self.text(*names).casefold()
        if word in ("true", "yes", "y", "on", "1", "x"):
            return True
        if word in ("false", "no", "n", "off", "0") or phrases.is_blank(word):
            return False
        raise self.fault(self._filled(names), f"“{word[:60]}” should be true or false.")

    def each(self, *names: str) -> list[Any]:
        """A lone value counts as a list of one."""
        value = self.raw(*names)
        if isinstance(value, list) and len(value) > MOST_THINGS:
            raise self.fault(self._filled(names), f"a list has at most {MOST_THINGS:,} entries.")
        return [each for each in (value if isinstance(value, list) else [value]) if each not in (None, "")]

    def inner(self, name: str) -> "Fields":
        return Fields(self.raw(name) or {}, self.place(name))

    def inners(self, *names: str) -> list["Fields"]:
        where = self.place(self._filled(names))
        return [Fields(each, f"{where} › {place}") for place, each in enumerate(self.each(*names), 1)]

    def names(self, *names: str) -> list[str]:
        return self.parsed(phrases.split_list, *names)

    def mentions(self, kind: str, *names: str) -> list[Mention]:
        return self.parsed(lambda text: phrases.mentions(text, kind), *names)

    def rest(self, described: Description, *workings: str) -> list[str]:
        """Notes of the keys that were not read, less the `workings`, which the tool derives or keeps for itself."""
        skipped = set(map(plain_key, workings))
        left = [key for plain, key in self.unread.items() if plain not in skipped and not key.startswith("_")]
        kept = {key: words for key in left if (words := as_words(self.written[key])) not in ("", "0", "false")}
        described.unplaced += kept
        return [f"{key}: {words}" for key, words in kept.items()]
