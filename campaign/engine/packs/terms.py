"""What a game calls the things that every game has. A pack's `words` replace these terms by their keys."""

from collections.abc import Mapping
from functools import lru_cache
from string import Template
from typing import Any

USUAL = {
    "artefact": "artefact",
    "battle": "battle",
    "experience": "experience",
    "fighter": "fighter",
    "hero": "Hero",
    "heroes": "Heroes",
    "post-battle": "post-battle",
    "pre-battle": "pre-battle",
    "rating": "rating",
    "round": "round",
    "skill": "skill",
    "warband": "warband",
    "warband type": "warband type",
    "warrior": "warrior",
    "xp": "XP",
}


class Terms(dict[str, str]):
    """Each term in four forms, with and without a capital: `warband`, `Warbands`, `a_warband`, `A_post_battle`.

    Templates say `{{ terms.warband }}`, and Python `terms.warband`. A text that is written before the game is known,
    such as a label, says `$warband` and goes through `fill`. A user's text never does.
    """

    def __init__(self, words: Mapping[str, str]) -> None:
        own = {key.lower(): word for key, word in words.items() if word}
        own.setdefault("warband type", f"{own.get('warband', 'warband')} type")
        for key, usual in USUAL.items():
            name, word = key.replace("-", "_").replace(" ", "_"), own.get(key, usual)
            article = "an" if word[0].lower() in "aeiou" else "a"
            for form, text in {
                name: word,
                f"{name}s": own.get(f"{key}s", f"{word}s"),
                f"a_{name}": f"{article} {word}",
            }.items():
                self[form], self[form[0].upper() + form[1:]] = text, text[0].upper() + text[1:]

    def __getattr__(self, form: str) -> str:
        if form not in self:
            raise AttributeError(form)
        return self[form]

    def fill(self, text: str) -> str:
        return Template(text).safe_substitute(self) if "$" in text else text


@lru_cache(maxsize=64)
def _terms(words: tuple[tuple[str, str], ...]) -> Terms:
    return Terms(dict(words))


def terms_of(rules: Mapping[str, Any]) -> Terms:
    """Of a pack as it is written."""
    return _terms(tuple(rules.get("words", {}).items()))
