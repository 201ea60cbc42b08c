"""Playing Wyrdcry through its pages."""

import re

from django.utils.html import strip_tags

from tests.support.club_night import down

MORDHEIMS = re.compile(
    r"\b(XP|[Ee]xperience|[Rr]ating|[Pp]ost-battle|[Ss]kills?|warriors?|[Uu]pkeep|[Vv]eterans|[Ss]pells)\b"
)


def to_the_search_party(night):
    ann, bob = night.ann, night.bob
    ann.meet(bob)
    ann.finish("won", {"scenario": "Reckoning"} | down(bob["Berta"], by=ann["Odo"]) | down(bob["Cilla"]))
    ann.pick("Kurt")
    ann.tap([1], [1], [1], [3])
    return ann


def tick(player, *names):
    return player.send(player.form() | {"ticking": "1", "tick": [player[name].id for name in names]})


def words_of(page):
    return " ".join(strip_tags(page.text).split())
