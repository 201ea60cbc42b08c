"""Numbers, lists and profiles as players type them. What is unclear raises `ValueError`, with the fix."""

import re
import unicodedata

from campaign.engine.expressions.values import LARGEST_NUMBER
from rosters.import_export.description import Mention

LONGEST_PHRASE = 4000
_NOTHING = {"", "-", "–", "—", "none", "n/a", "nil", "null", "~"}
_UNITS = r"gcs?|gp|gold(?: crowns?| coins?)?|crowns?|xp|exp|shards?|wyrdstones?|models?|x|×"
_COUNTED = (
    r"(?P<count>\d{1,6}) ?[x×*] (?P<name>.+)",
    r"(?P<count>\d{1,6})[x×*](?P<name>\D.+)",
    r"(?P<count>\d{1,6}) (?P<name>[^\W\d].*)",
    r"(?P<name>.+?)(?: x|×|\*) ?(?P<count>\d{1,6})",
    r"(?P<name>.+?) ?\([x×]?(?P<count>\d{1,2})[x×]?\)",
)
_VALUE = re.compile(r"([^\W\d_]+)\.? ?[:=]? ?([^\s,;/|a-zA-Z:=][^\s,;/|]*(?: \([^)]*\))?)")


def one_line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def is_blank(text: str) -> bool:
    return text.strip().casefold() in _NOTHING


def whole_number(text: str, least: int = 0) -> int | None:
    """None for a blank. A unit may follow."""
    if is_blank(text):
        return None
    plain = one_line(unicodedata.normalize("NFKC", text[:60])).casefold().replace("−", "-")
    plain = re.sub(rf"^[x×]| ?(?:{_UNITS})\.?$", "", plain)
    # Nothing on a roster comes in thousandths, so three digits after a mark can only be thousands.
    if re.fullmatch(r"[1-9]\d{0,2}([,.'’ ]\d{3})+", plain):
        plain = re.sub(r"\D", "", plain)
    if not (found := re.fullmatch(r"([-+]?[0-9]+)(?:[.,]00?)?", plain)):
        raise ValueError(f"“{text[:60]}” is not a whole number. Write one such as 12.")
    if not least <= int(found[1]) <= LARGEST_NUMBER:
        raise ValueError(f"“{text[:60]}” is not a number from {least:,} to {LARGEST_NUMBER:,}.")
    return int(found[1])


def split_list(text: str) -> list[str]:
    """At line ends, and at semicolons or failing those commas, though not within brackets."""
    if len(text) > LONGEST_PHRASE:
        raise ValueError(f"a list has at most {LONGEST_PHRASE:,} characters.")
    parts = []
    for line in text.splitlines():
        masked = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", lambda found: "_" * len(found[0]), line)
        cuts = [found.start() for found in re.finditer(";" if ";" in masked else ",", masked)]
        parts += [line[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(line)], strict=True)]
    return [one_line(part).removeprefix("- ") for part in parts if not is_blank(part)]


def mention(text: str, kind: str) -> Mention:
    """`2x Dagger` is two daggers. Among spells and rules, a number in brackets is no count."""
    for pattern in _COUNTED if kind == "item" else (_COUNTED[0], _COUNTED[3]):
        if (found := re.fullmatch(pattern, text, re.IGNORECASE)) and int(found["count"]):
            return Mention(found["name"].strip(), kind, int(found["count"]))
    return Mention(text, kind)


def mentions(text: str, kind: str) -> list[Mention]:
    return [mention(part, kind) for part in split_list(text)]


def labelled_values(text: str) -> dict[str, str]:
    """`M4, WS3` by label. Bare numbers are labelled by their place, as `#1`."""
    text = one_line(text)
    if len(text) > 300:
        raise ValueError("a profile has at most 300 characters.")
    if re.fullmatch(r"[\d\s,;/|+-]+", text):
        return {f"#{place}": value for place, value in enumerate(re.findall(r"[\d+-]+", text), 1)}
    text = re.sub(r"(?<=\d)(?=(?![dD]\d)[a-zA-Z]{1,2}\d)", " ", text)
    values: dict[str, str] = {}
    for label, value in _VALUE.findall(text):
        if label.casefold() in map(str.casefold, values):
            raise ValueError(f"“{label}” stands twice in the profile.")
        values[label] = value
    rest = re.sub(r"(?i)\bsv\b:?", "", _VALUE.sub("", text))
    if stray := re.search(r"\w+", rest):
        raise ValueError(f"“{stray[0]}” in the profile cannot be read. Write each label and value, such as M4, WS3.")
    return values
