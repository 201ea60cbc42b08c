"""An evening of the demo's first player, made of links and forms alone, so that any release can be timed on it."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

from bs4 import BeautifulSoup, Tag

from campaign.devtools.bench.serving import Visitor
from campaign.engine.errors import Refused

DEMO, PLAYER = "empire-in-flames", "player1"
NEW_CAMPAIGN, LOOKS_AT_THE_NEW = "bench", 100
BATTLES, LOOKS_BETWEEN, MOST_ANSWERS = 12, 15, 200


def evening(visitor: Visitor) -> Iterator[tuple[str, float]]:
    """Yields what it has timed, and the seconds."""
    chance = Random(1)
    league = _link(_page(visitor, "/"), "/campaigns/", "-league/")
    roster = visitor.ask(f"{league}mine/", redirects=True).location
    for _ in range(BATTLES):
        for _ in range(LOOKS_BETWEEN):
            yield "Roster", visitor.ask(roster).seconds
            yield "Campaign page", visitor.ask(league).seconds
        url = _fight_a_guest(visitor, roster)
        for _ in range(MOST_ANSWERS):
            if not (form := _page(visitor, url).select_one("form#answer")):
                break
            with suppress(Refused):  # as when the dice show a result that must be rolled again
                yield "A post-battle answer", visitor.ask(url, _hidden(form) | _answer(form, chance)).seconds
        else:
            raise Refused(f"The post-battle at {url} did not end.")


def founding(visitor: Visitor) -> Iterator[tuple[str, float]]:
    """In a new campaign, which has the release's own rules where the demo has those that it was made with."""
    url = "/new-campaign/"
    form = _hidden(_page(visitor, url).select("main form")[0]) | {"name": NEW_CAMPAIGN, "setting": "mordheim"}
    visitor.ask(url, form | {"dice": "either", "time_zone": "UTC"})
    url = f"/campaigns/{NEW_CAMPAIGN}/warbands/new/"
    form = _hidden(_page(visitor, url).select("form#founding")[0]) | {"type": "reikland", "ready_made": "1"}
    roster = visitor.ask(url, form).location
    for _ in range(LOOKS_AT_THE_NEW):
        yield "Builder, on its own rules", visitor.ask(roster).seconds
    visitor.ask(f"{roster}muster/", _hidden(_page(visitor, f"{roster}muster/").select("main form")[0]))
    for _ in range(LOOKS_AT_THE_NEW):
        yield "Roster, on its own rules", visitor.ask(roster).seconds


def first_look(visitor: Visitor) -> float:
    """At the roster that `founding` made. A new server has yet to load its rules."""
    found = visitor.ask(f"/campaigns/{NEW_CAMPAIGN}/mine/", redirects=True)
    return found.seconds + visitor.ask(found.location).seconds


def _page(visitor: Visitor, url: str) -> BeautifulSoup:
    return BeautifulSoup(visitor.ask(url).text, "html.parser")


def _link(page: Tag, start: str, end: str) -> str:
    return str(page.select(f"a[href^='{start}'][href$='{end}']")[0]["href"])


def _hidden(form: Tag) -> dict[str, Any]:
    return {str(field["name"]): _values(form, str(field["name"])) for field in form.select("[type=hidden]")}


def _values(form: Tag, name: str) -> list[str]:
    return [str(field.get("value", "")) for field in form.select(f"[name='{name}']")]


def _fight_a_guest(visitor: Visitor, roster: str) -> str:
    """Returns the address of the post-battle. Nobody is hurt, so that the warband lasts."""
    url = f"{roster}battles/new/"
    url = visitor.ask(url, _hidden(_page(visitor, url).select("main form")[-1]) | {"guest": "Passers-by"}).location
    form = _page(visitor, url).select("form#tally")[0]
    return visitor.ask(url, _hidden(form) | {str(form.select("[value=won]")[0]["name"]): "won"}).location


def _answer(form: Tag, chance: Random) -> dict[str, Any]:
    """With table dice, since the app's would fall differently on the two servers."""
    if dice := form.select(".faces"):
        faces = [chance.choice(die.select("input")) for die in dice]
        return {"dice": "table"} | {str(face["name"]): face["value"] for face in faces}
    if shares := form.select("[name^=share-]"):
        most = form.select(f"[name='{shares[0]['name']}']")[-1]
        return {str(most["name"]): most["value"]}
    if ticks := form.select_one("[data-ticks]"):
        return {"tick": _values(form, "tick")[: int(str(ticks["data-ticks"]))]}
    picks = form.find_parents("body")[0].select("[name=pick]:not([disabled])")
    return {"pick": picks[-1].get("value", "0")} if picks else {}
