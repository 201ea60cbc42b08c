"""Our own texts in the words of another game."""

import re
from collections.abc import Mapping


def reword(text: str, words: Mapping[str, str]) -> str:
    """Capitals, plurals in -s, and “a” or “an” follow. Never for a user's text, which must stay as it is."""
    if not words:
        return text
    theirs = {ours.lower(): word for ours, word in words.items() if ours and word}

    def swap(found: re.Match[str]) -> str:
        article, old, plural = found.groups()
        new = theirs[old.lower()]
        new = new[0].upper() + new[1:] if old[0].isupper() and not old.isupper() else new
        article = f"{article[0]}{'n' * (new[0].lower() in 'aeiou')} " if article else ""
        return f"{article}{new}{plural}"

    ours = "|".join(map(re.escape, sorted(theirs, key=len, reverse=True)))
    return re.sub(rf"\b(an? )?(?<!\.)({ours})(s?)\b", swap, text, flags=re.IGNORECASE | re.ASCII) if theirs else text
