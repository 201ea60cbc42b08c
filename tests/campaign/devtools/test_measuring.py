import gzip

import pytest
from django.core.management import CommandError, call_command

from campaign.devtools.bench.measuring import IN_A_TURN, Timing, first_visit, table, time_pages
from campaign.devtools.bench.serving import Reply


def reply(milliseconds=1, size=2000, head=300, text=""):
    return Reply(milliseconds / 1000, size, head, "", gzip.compress(text.encode()))


class Canned:
    def __init__(self, answer):
        self.answer, self.asked = answer, []

    def ask(self, url, encodings=""):
        self.asked.append(url)
        return self.answer(url, len(self.asked))

    def queries(self, url):
        return len(url)


def test_the_table_gives_three_percentiles_and_the_growth():
    small, large = (Timing([reply(scale * n) for n in range(1, 100)], [7, 8, 30]) for scale in (1, 1.5))
    assert list(table({"Roster": small}))[1].split() == ["Roster", "10.0", "50.0", "95.0", "8", "2.0"]
    assert list(table({"Roster": large}, {"Roster": small}))[1].split()[-1] == "1.50x"


def test_pages_take_turns_and_the_first_visits_are_not_timed():
    visitor = Canned(lambda url, number: reply(900 if number <= 2 * IN_A_TURN else 3))
    timings = time_pages(visitor, {"A": "/a/", "B": "/bb/"}, 20)
    assert visitor.asked == (["/a/"] * 10 + ["/bb/"] * 10) * 3
    assert [(len(each.replies), each.p95, each.queries) for each in timings.values()] == [(20, 3, [3]), (20, 3, [4])]


def test_a_first_visit_counts_each_linked_file_once_with_its_headers():
    page = '<link rel="icon" href="/i.svg"><script src="/a.js"></script><script src="/a.js"></script><a href="/on/">'
    assert first_visit(Canned(lambda url, number: reply(text=page)), "/", "gzip") == (3, 3 * 2300)


def test_an_unknown_benchmark_is_refused_with_the_names_of_the_others():
    with pytest.raises(CommandError, match=r"no benchmark “speed”\. There are: pages, large, busy, house-rules, map"):
        call_command("bench", "speed")
