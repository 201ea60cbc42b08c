"""Who fell to whom, by each battle's record."""

from collections.abc import Iterator, Sequence

from campaign.leagues.happenings import Downing, Fighter
from campaign.leagues.models import Battle
from exploration.models import Tally


def downings_in(battles: Sequence[Battle]) -> Iterator[Downing]:
    tallies = Tally.objects.filter(battle__in=[battle.pk for battle in battles]).order_by("battle")
    for battle, marks, line_ups in tallies.values_list("battle", "marks", "line_ups"):
        known = {side: Fighter("", "", side) for side in line_ups}
        for side, line_up in line_ups.items():
            known |= {each["id"]: Fighter(each["id"], each["name"], side, each["named"]) for each in line_up}
        for each in (each for line_up in line_ups.values() for each in line_up):
            for key in (f"{each['id']}:{model}" for model in range(1, each["count"] + 1)):
                if f"down:{key}" in marks:
                    yield Downing(battle, known[each["id"]], known.get(marks.get(f"by:{key}", "")))
