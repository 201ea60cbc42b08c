"""Dice ranges and amounts as people write them. What is unclear raises `ValueError`, with the fix."""

import re
import unicodedata
from datetime import date, timedelta

from campaign.engine.expressions.parsing import Expression
from campaign.engine.expressions.values import LARGEST_NUMBER

_MONTHS = (
    *("jan|ene", "feb|fév", "mar|mär|mrz", "apr|avr|abr", "may|mai|mei", "jun|juin"),
    *("jul|juil", "aug|aoû|ago", "sep", "oct|okt", "nov", "dec|dez|déc|dic"),
)
_AS_TEXT = "Format that column as Text and type it again, or correct it in the pasted cells."


def plain_text(text: str) -> str:
    text = re.sub("[‐‑‒–—−]", "-", unicodedata.normalize("NFKC", text)).casefold()
    if text.startswith(("=", "#")):
        raise ValueError(f"“{text.upper()}” is a spreadsheet's formula or error, not a value. {_AS_TEXT}")
    return re.sub(r"^([-+]?\d+)[.,]00?(?!\d)$", r"\1", text)


def _day_and_month(text: str) -> list[int] | None:
    """The small numbers in a date, which were once a range. None if it is no date."""
    numbers = [int(each) for each in re.findall(r"\d{1,9}", text)]
    if re.fullmatch(r"\d{4}[-/.]\d\d?[-/.]\d\d?([ t].*)?", text):
        return numbers[1:3]
    if re.fullmatch(r"\d\d?/\d\d?|\d\d?([-/.]) ?\d\d?\1 ?\d{2,4}( .*)?|\d\d?\.\d\d?\.", text):
        return numbers[:2]
    if named := re.fullmatch(r"(?:\d\d?[-/., ]*)?([^\W\d]{3,9})[-/., \d]*", text):
        months = [number for number, names in enumerate(_MONTHS, 1) if re.match(names, named[1])]
        return [months[0], numbers[0]] if months and numbers else None
    return None


def _refuse_date(text: str, parts: list[int]) -> ValueError:
    low, high = sorted(parts)
    return ValueError(f"A spreadsheet has turned this range into a date, “{text}”. Was it {low}-{high}? {_AS_TEXT}")


def span(text: str, results: set[int]) -> str:
    """A row's `roll`. `results` are what the dice can give; a table that is looked up has none."""
    plain = plain_text(text)
    if re.fullmatch(r"(\d)(?: \1)+", plain) and not results:
        return plain
    if parts := _day_and_month(plain):
        raise _refuse_date(text, parts)
    if re.fullmatch(r"[2-6]\d{4}", plain) and int(plain) not in results:
        day = date(1899, 12, 30) + timedelta(int(plain))
        raise _refuse_date(text, [day.day, day.month])
    if 100 in results:
        plain = re.sub(r"\b00$", "100", plain)
    high: int | None
    if match := re.fullmatch(r"(\d{1,7})(?: ?(?:-+|to|\.\.+|…) ?(\d{1,7}))?", plain):
        low, high = int(match[1]), int(match[2] or match[1])
    elif match := re.fullmatch(r"(\d{1,7}) ?(?:\+|or more|or higher|and up|and over)|(?:>=|≥) ?(\d{1,7})", plain):
        low, high = int(match[1] or match[2]), None
    elif match := re.fullmatch(r"(\d{1,7}) or (?:less|lower|under)|(?:<=|≤) ?(\d{1,7})", plain):
        high = int(match[1] or match[2])
        low = min(high, *results or {0})
    elif (match := re.fullmatch(r"(\d{1,7})(?:, | or | & )(\d{1,7})", plain)) and int(match[1]) + 1 == int(match[2]):
        low, high = int(match[1]), int(match[2])
    else:
        raise ValueError(f"“{text}” is not a dice result. Write one such as 3, 1-3 or 4+.")
    if high is not None and high < low:
        raise ValueError(f"“{text}” runs backwards. Write the lower number first.")
    if results and not any(low <= each and (high is None or each <= high) for each in results):
        raise ValueError(f"The table's dice never give “{text}”. Correct it, or change the dice.")
    return f"{low}+" if high is None else str(low) if low == high else f"{low}-{high}"


def amount(text: str, units: str = "") -> str:
    """A whole number or dice, as an expression: `d6 x 10` is `D6x10`. `units` matches what may stand beside it."""
    plain = plain_text((units and re.sub(rf"(?i)(?<![a-z])(?:{units})\b\.?", "", text).strip()) or text)
    if plain in ("none", "nothing", "free"):
        return "0"
    if _day_and_month(plain):
        raise ValueError(f"“{text}” is a date, not an amount. {_AS_TEXT}")
    if re.search(r"\d[.,' ]\d", plain):
        raise ValueError(f"“{text}” could be read in two ways. Write a whole number with no separator, such as 1000.")
    if re.fullmatch(r"\d+ ?- ?\d+", plain):
        raise ValueError(f"“{text}” is a range. Write a number or dice, such as 10 or D6x5.")
    written = re.sub("[x×]", "*", plain.replace(" ", "")).upper().removeprefix("+")
    written = re.sub(r"(?<![\dD])(\d+)\*(\d*D\d+)", r"\2*\1", written)
    written = re.sub(r"(D\d+)\*(\d+)", r"\1x\2", re.sub(r"(?<![\dD])(?:0+(?=\d)|1(?=D))", "", written))
    if not re.fullmatch(r"[-+*()\dDx]{1,60}", written) or re.search(r"D(?!\d)|^\(\d+\)$", written):
        raise ValueError(f"“{text}” is not an amount. Write a number or dice, such as 10, -5, 2D6 or D6x10.")
    if any(int(number) > LARGEST_NUMBER for number in re.findall(r"\d+", written)):
        raise ValueError(f"“{text}” is over {LARGEST_NUMBER:,}.")
    return Expression(written).text
