"""Finding what a name means, whatever its case, punctuation, plural or spelling."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rapidfuzz import distance, fuzz, process

_FILLERS = {"the", "of", "a", "an"}
_MOST_FORMS = 40
_ENDINGS = (("men", "man"), ("ve", "f"), ("ie", "y"), ("our", "or"), ("e", ""))


def _stem(word: str) -> str:
    if len(word) < 4 and word not in ("men", "axe"):
        return word
    word = word if word.endswith("ss") else word.removesuffix("s")
    return next((word.removesuffix(old) + new for old, new in _ENDINGS if word.endswith(old)), word)


def words(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", name[:300]).casefold().replace("&", " and ")
    found = re.findall(r"[^\W_]+", re.sub("['’`\u0300-\u036f]", "", plain))
    return [_stem(word) for word in found if word not in _FILLERS] or found


def key(name: str) -> str:
    return "".join(words(name))


def without_brackets(name: str) -> str:
    return " ".join(re.sub(r"\([^()]*\)|\[[^\[\]]*\]", " ", name).split()).rstrip("* ") or name


@dataclass(frozen=True)
class Match:
    """All the ids that fit equally well. One that is not `sure` is a guess."""

    ids: list[str]
    sure: bool


class Spellings:
    """What else players write for a name, or for some words of it."""

    def __init__(self, written: Mapping[str, Iterable[str]]) -> None:
        pairs = [(words(name), words(other)) for name, others in written.items() for other in others]
        # Whole names come first, so that each of their other forms can be spelt in every way too.
        self.pairs = sorted(((old, new) for old, new in pairs if old and new), key=lambda pair: -len(pair[0]))

    def forms(self, name: str) -> list[list[str]]:
        forms = [words(name)]
        for old, new in self.pairs:
            for form in [form for form in forms[:_MOST_FORMS] if old[0] in form]:
                at = form.index(old[0])
                other = [*form[:at], *new, *form[at + len(old) :]]
                if form[at : at + len(old)] == old and other not in forms:
                    forms.append(other)
        return forms[:_MOST_FORMS]


class Names:
    def __init__(self, entries: Iterable[tuple[str, Iterable[str]]], spellings: Spellings | None = None) -> None:
        """Each entry is an id, and the names that it goes by."""
        self.ids: dict[str, list[str]] = defaultdict(list)
        self.words: dict[str, set[str]] = {}
        for id, names in entries:
            for form in (form for name in names for form in (spellings.forms(name) if spellings else [words(name)])):
                if (plain := "".join(form)) and id not in self.ids[plain]:
                    self.ids[plain].append(id)
                    self.words[plain] = set(form)

    def exact(self, name: str) -> Match | None:
        ids = self.ids.get(key(name))
        return Match(ids, True) if ids else None

    def _guess(self, keys: Iterable[str]) -> Match | None:
        ids = list(dict.fromkeys(id for each in keys for id in self.ids[each]))
        return Match(ids, False) if ids else None

    def misspelt(self, name: str) -> Match | None:
        """One slip in a short name and two in a long one, or the same words in another order."""
        plain, own = key(name), set(words(name))
        slips = 0 if len(plain) < 5 else 1 if len(plain) < 10 else 2
        near = process.extractOne(plain, list(self.words), scorer=distance.OSA.distance, score_cutoff=slips)
        return self._guess([near[0]] if near else [each for each, known in self.words.items() if known == own])

    def partial(self, name: str) -> Match | None:
        """A part of a name, an abbreviation of one, or a name with more words to it."""
        plain, own = key(name), set(words(name))
        if len(plain) < 3:
            return None
        return (
            self._guess(each for each, known in self.words.items() if own <= known)
            or self._guess(each for each in self.words if each.startswith(plain))
            or self._guess(each for each, known in self.words.items() if known <= own)
        )

    def find(self, name: str) -> Match | None:
        return self.exact(name) or self.exact(without_brackets(name)) or self.misspelt(name) or self.partial(name)

    def nearest(self, name: str, most: int) -> list[str]:
        near = process.extract(key(name), list(self.words), scorer=fuzz.WRatio, limit=2 * most, score_cutoff=55)
        return list(dict.fromkeys(id for each, _, _ in near for id in self.ids[each]))[:most]
