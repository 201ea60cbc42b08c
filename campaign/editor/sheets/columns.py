"""The columns of a table's sheet that a game has a use for, under the game's own words."""

import re
from dataclasses import replace

from campaign.editor.sheets.grid import Layout
from campaign.engine.layers import Layer
from campaign.engine.phrasing import capital
from campaign.engine.rewording import reword
from campaign.engine.schema import GAMES, has_verb
from campaign.engine.steps import VERBS

ALWAYS = {"roll": "Roll", "name": "Name", "text": "Text"}


def headings_of(rules: Layer) -> dict[str, str]:
    """By column. Each of those that may be lacking is named after the verb that it stands for."""
    resources = rules.get("resources", {})
    effects = {
        "gold": resources.get("gold"),
        "treasure": resources.get("treasure"),
        "experience": reword("experience", rules.get("words", {})),
        "item": rules.get("items") and "item",
    }
    game = GAMES[rules["game"]]
    return ALWAYS | {verb: capital(word) for verb, word in effects.items() if word and has_verb(game, VERBS[verb])}


def layout_in(usual: Layout, rules: Layer) -> Layout:
    """It reads the game's headings as well as the usual ones."""
    headings = headings_of(rules)
    columns = dict(usual.columns)
    for column in headings.keys() - ALWAYS.keys():
        columns[column] += "|" + r"\W*".join(re.findall(r"[^\W_]+", headings[column].lower()))
    return replace(usual, columns=columns, example=", ".join(headings.values()))
