"""How much one campaign's long jobs slow another campaign on the same site."""

import secrets
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from io import BytesIO
from itertools import count

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign.accounts.models import User
from campaign.archives.campaigns.exporting import export_campaign
from campaign.devtools.bench.databases import on_each_database
from campaign.devtools.bench.measuring import Timing, progress
from campaign.devtools.bench.serving import Form, Reply, Visitor, served
from campaign.devtools.house_rules import play_by_house_rule
from campaign.leagues.acting import acting
from campaign.leagues.operations.campaigns import create_campaign
from campaign.leagues.operations.undo import plan_undo
from campaign.ledger.undoing import MOST_UNDONE
from exploration.simulation.full_league import FullLeague
from exploration.simulation.large import grow
from exploration.simulation.players import RandomPlayer, fight
from rosters.rules import ranks
from rosters.store import OpenRoster

QUIET_TURNS = 200
SLOW_RULE = """procedures:
  sell-item: {do: [sell: item, {repeat: 60, do: [next: tally]}]}
  tally:
    title: Tallying
    do: [{repeat: 300, do: [set: {n: "sum(sum(a.S + b.T for a in warriors) for b in warriors)"}]}]"""
Job = tuple[str, Form]  # a form, and where it goes


def bench_busy() -> Iterator[str]:
    return on_each_database(busy)


def busy() -> Iterator[str]:
    progress.stage("Playing a round")
    league, user = FullLeague(1), User.objects.create(username="bystander")
    bystander = RandomPlayer(create_campaign(user, name="Bystanders", setting="mordheim"), league.players[0].chance)
    bystander.found("reikland")
    organiser = User.objects.get(memberships=league.organiser)
    with served(1) as server, ExitStack() as stack:
        worker, reader, writer = (
            stack.enter_context(closing(Visitor(server, each))) for each in (organiser, user, user)
        )
        _watch(reader, writer, bystander, lambda turn: turn > 5)
        quiet = _watch(reader, writer, bystander, lambda turn: turn > QUIET_TURNS)
        yield f"{'While':34}{'job s':>7}{'roster p95':>12}{'health p95':>12}{'slowest save':>14}"
        for name, (url, form) in _jobs(league):
            progress.stage(name)
            with ThreadPoolExecutor(1) as apart:
                job = apart.submit(worker.ask, url, form)
                beside = _watch(reader, writer, bystander, lambda turn: turn > 2 and job.done())  # noqa: B023
            roster, health = (beside[page].p95 / quiet[page].p95 for page in (0, 1))
            slowest = max(reply.seconds for reply in beside[2].replies)
            yield f"{name:34}{job.result().seconds:7.1f}{roster:11.1f}x{health:11.1f}x{slowest:12.2f} s"


def _jobs(league: FullLeague) -> Iterator[tuple[str, Job]]:
    slug, first = league.campaign.slug, _long_chain(league)
    previewed = plan_undo(league.campaign, [first]).numbers
    undo = {"previewed": " ".join(map(str, previewed)), "reason": "To time it", "key": "undo"}
    yield f"An undo of {len(previewed):,} entries", (reverse("undo-entry", args=[slug, first]), undo)
    league.read_again()
    grow(league.campaign, warbands=200, rounds=3, entries=20_000, progress=progress)
    pairing = {"setting": "mordheim", "method": "swiss", "key": "pair"}
    yield "Swiss pairing for 200", (reverse("new-round", args=[slug]), pairing)
    export_campaign(league.campaign, archive := BytesIO(), league.organiser)
    upload = {"archive": SimpleUploadedFile("a.wyrd", archive.getvalue()), "copy": "on", "key": "import"}
    yield "An import of 20,000 entries", (reverse("import-campaign"), upload)
    yield "A sale by a slow house rule", _slow_sale(league)


def _long_chain(league: FullLeague) -> int:
    """A correction, and then battles until nearly as many entries rest on it as one undo takes."""
    with acting(league.organiser) as operation:
        first = operation.ledger.action
        for player in league.players:
            opened = OpenRoster(operation, player.warband.uuid)
            opened.sheet.roster.purse["gold"] += 1
            opened.save()
        operation.ledger.log("correction", "Each finds a coin", about=[each.warband.uuid for each in league.players])
    progress.stage("Playing a long season")
    while True:
        for table in league.season.tables():
            fight(table)
            if len(plan_undo(league.campaign, [first]).entries) > MOST_UNDONE - 100:
                return first


def _slow_sale(league: FullLeague) -> Job:
    player = league.players[0]
    with acting(league.organiser) as operation:
        opened = OpenRoster(operation, player.warband.uuid)
        item = ranks.add_item(opened.sheet, "sword", None, 10)
        opened.save()
        operation.ledger.log("correction", "A sword is found", about=[opened.warband.uuid])
    play_by_house_rule(league.organiser, SLOW_RULE)
    sale = {"action": "sell", "item": item.id, "key": "sell"}
    return reverse("deal", args=[league.campaign.slug, player.warband.uuid]), sale


def _watch(reader: Visitor, writer: Visitor, player: RandomPlayer, over: Callable[[int], bool]) -> list[Timing]:
    """The roster, the health check and a save. Saves go apart, so that one which waits stops no reading."""
    urls, roster, health = [player.warband.get_absolute_url(), reverse("health")], Timing(), Timing()
    award, form = reverse("award", args=[player.member.campaign.slug]), {"entrant": player.warband.uuid, "points": 1}

    def save() -> Reply:
        return writer.ask(award, form | {"reason": "To time it", "key": secrets.token_hex(8)})

    with ThreadPoolExecutor(1) as apart:
        saves = [apart.submit(save)]
        for turn in count():
            if over(turn):
                break
            roster.replies.append(reader.ask(urls[0]))
            health.replies.append(reader.ask(urls[1]))
            saves += [apart.submit(save)] if turn % 5 == 4 and saves[-1].done() else []
    return [roster, health, Timing([each.result() for each in saves])]
