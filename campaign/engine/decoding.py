"""The text of a file that someone brings."""

import re

from bs4 import UnicodeDammit

_TRIED = ["utf-8", "windows-1252"]
_WITH_A_MARK = ["utf-16le", "utf-16be", "utf-32le", "utf-32be"]
NOT_TEXT = "this is not text in UTF-8, UTF-16 or Windows-1252. Save the file as UTF-8."


def decoded(content: bytes) -> str | None:
    """As its byte order mark says, or else as UTF-8, or else as Windows-1252. None if it is none of those."""

    if not content:
        return ""
    # As `known_definite_encodings` they would come before the mark, and UTF-16 would be read as Windows-1252.
    found = UnicodeDammit(content, user_encodings=_TRIED)
    if found.contains_replacement_characters or found.original_encoding not in (*_TRIED, *_WITH_A_MARK):
        return None
    return None if "\0" in (found.unicode_markup or "") else found.unicode_markup


def with_plain_line_ends(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text)
