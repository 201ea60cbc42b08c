"""A player who knows only the pages, and whose wifi may repeat requests and hold them back."""

import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

MOST_PAGES = 400
# What a player can be told through no fault of the server's.
FAIR_REFUSALS = re.compile(
    "does not count here|was reported first|has just entered|The other side has entered|The rosters have changed"
)


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return [each.result() for each in [pool.submit(call) for call in calls]]


def acknowledges(location):
    """An answer that was taken leads to the story from there on. A stale one leads to the bare page."""
    return "?from=" in location


class Player:
    """`habit` is how they roll: by the app, at the table, or either. `unruly` turns on the wifi's mischief."""

    def __init__(self, phone, chance, habit, unruly):
        self.phone, self.chance, self.habit, self.unruly = phone, chance, habit, unruly
        self.casualties, self.mischief = None, Counter()
        self._answered, self._held = [], []

    def fight(self, path, rival, result, warriors):
        """From picking the opponent to the end of the post-battle. `warriors` are the ids of their own."""
        forms = self.phone.open(path).forms.values()
        form = next(form for form in forms if rival in form.choices("submit").get("opponents", ()))
        page = self._twice(form.tap({"opponents": rival}))
        for _ in range(MOST_PAGES):
            if "tally" in page.forms:
                page = self._tally(page, result, warriors)
            elif "answer" in page.forms:
                page = self.play_out(page)
            elif "All done" in page.text:
                return self._replay_the_battle()
            else:  # those were the rolls before the battle
                page = self.phone.open(next(link for link in page.links if "/sides/" in link))
        raise AssertionError(f"No way on from {page.path}: {page.alerts}")

    def play_out(self, page):
        for _ in range(MOST_PAGES):
            assert all(map(FAIR_REFUSALS.search, page.alerts)), (page.path, page.alerts)
            if "answer" not in page.forms:
                while self._held:
                    self._send_late("overtaken", self._held.pop())
                return page
            page = self._answer(page)
        raise AssertionError(f"No way on from {page.path}: {page.alerts}")

    # The battle

    def _tally(self, page, result, warriors):
        assert all(map(FAIR_REFUSALS.search, filter(str.strip, page.alerts))), (page.path, page.alerts)
        form = page.forms["tally"]
        own = [name for name in form.choices("checkbox", "down:") if name.split(":")[1] in warriors]
        entered = dict.fromkeys(form.choices("radio", "result:"), result)
        if first_look := self.casualties is None:
            self.casualties = self.chance.sample(own, min(len(own), self.chance.randint(1, 3)))
        self.casualties = [name for name in self.casualties if name in own]
        entered |= dict.fromkeys(self.casualties, "1")
        if first_look:
            attackers = form.choices("radio", "by:")
            blamed = [name.replace("down:", "by:") for name in self.casualties]
            entered |= {name: self.chance.choice(attackers[name]) for name in blamed if name in attackers}
        if first_look and self.phone.scripts:
            saved = json.loads(self.phone.send(form.tap(entered, page.marked["data-url"]), self._server()).page.text)
            if saved["saved"]:
                entered = saved["marks"] | entered | {"shown": json.dumps(saved["marks"])}  # as the page's script does
                assert set(self.casualties) <= saved["marks"].keys()
        return self._twice(form.tap(entered))

    def _replay_the_battle(self):
        """The forms that opened it, tallied it and reported it turn up once more, last first."""
        taps = dict.fromkeys(tap for tap, *_ in self.phone.heard if self.unruly and not tap["position"])
        for tap in reversed(taps):
            self.phone.send(tap, self._server(), follow=False)

    # The sequence

    def _answer(self, page):
        tap, roll = self._fill_in(page), self.chance.random() if self.unruly else 1
        if roll < 0.25:
            page = self._twice(tap)
        elif roll < 0.55 and (other := self._fill_in(page)) != tap:
            page = self._race(tap, other) if roll < 0.4 else self._overtake(tap, other)
        else:
            reply = self.phone.send(tap, self._server())
            assert reply.status == 200 or acknowledges(reply.location), f"A fresh page was called stale: {tap}"
            page = reply.page
            self._answered += [tap] * acknowledges(reply.location)
        if self.unruly and self._held and self.chance.random() < 0.5:
            self._send_late("overtaken", self._held.pop(0))
        if self.unruly and self._answered and self.chance.random() < 0.25:
            self._send_late("replayed", self.chance.choice(self._answered))
        return page

    def _fill_in(self, page):
        form, chance = page.forms["answer"], self.chance
        entered = {box["name"]: "on" for box in form.of_type("checkbox") if "required" in box}
        habit = chance.choice(["app", "table", "these"]) if self.habit == "either" else self.habit
        if form.of_type("hidden", "roll"):
            faces = {name: chance.choice(values) for name, values in form.choices("radio", "face-").items()}
            faces |= {box["name"]: chance.randint(1, int(box["max"])) for box in form.of_type("number", "face-")}
            return form.tap(entered | {"dice": habit} | (faces if habit == "table" else {}))
        asks = any(field.get("value") for field in form.of_type("hidden", "question"))  # a catch-up's start does not
        entered["dice"] = ["app"] if habit == "app" and asks else []
        if shares := list(form.choices("radio", "share-")):
            points = Counter(chance.choices(shares, k=int(page.marked["data-share"])))
            entered |= {name: points[name] for name in shares}
        elif ticks := form.choices("checkbox", "tick").get("tick"):
            entered["tick"] = chance.sample(ticks, min(len(ticks), int(page.marked["data-ticks"])))
        elif numbers := form.of_type("number"):
            entered["pick"] = chance.randint(0, int(numbers[0]["max"]))
        elif buttons := form.of_type("submit", "pick"):
            ways_out = [button for button in buttons if "form" in button]
            entered["pick"] = chance.choice(ways_out if ways_out and chance.random() < 0.6 else buttons)["value"]
        return form.tap(entered)

    # The wifi

    def _server(self):
        return self.chance.randrange(2)

    def _both(self, first, second):
        """At the same moment, and to different servers if there are two."""
        send = self.phone.send
        return at_once(lambda: send(first, 0, follow=False), lambda: send(second, 1, follow=False))

    def _twice(self, tap):
        if not self.unruly:
            return self.phone.send(tap).page
        self.mischief["doubled"] += 1
        replies = self._both(tap, tap)
        self._answered += [tap] * acknowledges(replies[0].location)
        return self._page_after(tap, replies)

    def _race(self, tap, other):
        self.mischief["raced"] += 1
        return self._page_after(tap, self._both(tap, other))

    def _overtake(self, tap, other):
        """The first tap seems to do nothing, so they tap something else. The first arrives later."""
        reply = self.phone.send(other, self._server())
        self._held += [tap] * acknowledges(reply.location)
        return reply.page

    def _send_late(self, kind, tap):
        self.mischief[kind] += 1
        reply = self.phone.send(tap, self._server(), follow=False)
        assert acknowledges(reply.location) == (kind == "replayed"), (kind, tap, reply)

    def _page_after(self, tap, replies):
        location = max(reply.location for reply in replies) or tap.path
        return self.phone.open(location.partition("#")[0], self._server())
