"""The rules of one stack of packs as articles, with the house rules marked, and a search over them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from campaign.engine.packs.loading import as_played
from campaign.engine.packs.references import did_you_mean
from campaign.engine.prose.points import every
from campaign.engine.prose.steps import Words
from campaign.games import game_of
from campaign.packs.store import Stack, layers_of, rules_for
from campaign.rulebook import sections
from campaign.rulebook.articles import Article, Section

LONGEST_SEARCH = 100


@dataclass(frozen=True)
class Hit:
    """`found` is the article itself, or one of its parts."""

    section: Section
    article: Article
    found: Article
    snippet: str


class Book:
    """`house` are the digests in the stack that are the campaign's own."""

    def __init__(self, stack: Stack, house: Stack) -> None:
        self.pack = rules_for(stack)
        words = Words(self.pack, plain=True)
        fitting = (*sections.SECTIONS, *game_of(self.pack).rulebook)
        own = sorted({each.id: each for each in fitting}.values(), key=lambda each: each.place)
        own = [replace(each, name=self.pack.terms.fill(each.name)) for each in own]
        self.contents = {each.id: (each, articles) for each in own if (articles := list(each.write(words)))}
        if house:
            ours = as_played(layers_of(stack))
            usual = as_played(layers_of([digest for digest in stack if digest not in house]))
            for hit in self._hits():
                hit.found.house_rule = _written(ours, hit.found.path) != _written(usual, hit.found.path)
        self._leave_out_working()

    def _leave_out_working(self) -> None:
        hidden = {hit.found.path: hit.found for hit in self._hits() if hit.found.working and not hit.found.house_rule}
        shown = [hit.found for hit in self._hits() if hit.found.path not in hidden]
        for article in shown:  # which grows
            shown += [hidden.pop(point.link) for point in every(article.points) if point.link in hidden]
        self.contents = {
            id: (section, kept)
            for id, (section, articles) in self.contents.items()
            if (kept := [article for article in articles if article.path not in hidden])
        }

    def article(self, section: str, id: str) -> Article | None:
        articles = self.contents[section][1] if section in self.contents else []
        return next((article for article in articles if article.id == id), None)

    @cached_property
    def _everything(self) -> list[Hit]:
        return self._hits()

    def _hits(self) -> list[Hit]:
        return [
            Hit(section, article, found, "")
            for section, articles in self.contents.values()
            for article in articles
            for found in (article, *article.parts)
        ]

    @cached_property
    def _lines(self) -> list[list[str]]:
        return [[line for line in hit.found.lines() if line] for hit in self._everything]

    def house_rules(self) -> list[Hit]:
        """A changed row stands for its table."""
        marked = (hit for hit in self._everything if hit.found.house_rule)
        return [hit for hit in marked if not any(part.house_rule for part in hit.found.parts)]

    def search(self, query: str) -> list[Hit]:
        """What holds every word, with matching names first."""
        query = query[:LONGEST_SEARCH]
        if re.fullmatch(r"(\d)([ ,-]*\1)+", query.strip()):  # matching dice, typed as 333 or 3,3,3
            faces = [int(face) for face in re.findall(r"\d", query)]
            if rolled := [hit for hit in self._everything if hit.found.faces == faces]:
                return rolled
        terms = _plain(query).split()
        return [hit for _, hit in sorted(self._matches(terms), key=lambda ranked: ranked[0])] if terms else []

    def _matches(self, terms: list[str]) -> Iterator[tuple[tuple[bool, bool, int], Hit]]:
        for hit, lines in zip(self._everything, self._lines, strict=True):
            name = _plain(hit.found.name)
            whole = f"{name} {_plain(' '.join(lines))}"
            if all(term in whole for term in terms):
                snippet = max(lines, key=lambda line: sum(term in _plain(line) for term in terms), default="")
                in_name = sum(term in name for term in terms)
                phrase = " ".join(terms)
                yield (name != phrase, phrase not in whole, -in_name), Hit(hit.section, hit.article, hit.found, snippet)

    def hint(self, query: str) -> str:
        names = {hit.found.name for hit in self._everything}
        return did_you_mean(query, sorted(names | {word for name in names for word in name.split()}))


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", re.sub("['’]", "", text.casefold())))


def _written(rules: Any, path: tuple[str, ...]) -> Any:
    for key in path:
        if isinstance(rules, list):
            rules = next((row for row in rules if row["roll"] == key), None)
        elif rules is not None:
            rules = rules.get(key)
    return rules


@lru_cache(maxsize=8)
def book_of(stack: Stack, house: Stack = ()) -> Book:
    return Book(stack, house)
