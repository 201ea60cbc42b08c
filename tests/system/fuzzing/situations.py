"""Moments of a season with forms that the mid-season site does not show.

Each yields a role and a page, and goes on to its next moment once that page's forms have been tried. After the page
may come what to type into a form, which is then the only one tried. With no junk in it, each form must be accepted.
"""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import get_args

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import override_settings
from django.urls import reverse
from django.utils import timezone

from campaign.accounts.first_admin import issue_token
from campaign.accounts.models import User
from campaign.archives.backups import folder
from campaign.editor.publishing import versions
from campaign.editor.workbench import house_draft, site_draft
from campaign.engine.questions import Roll, Style
from campaign.leagues.acting import acting
from campaign.leagues.models import Campaign
from campaign.leagues.operations.battles import report_result
from campaign.leagues.season.operations.awards import award_points
from campaign.leagues.season.operations.closing import close_season
from campaign.leagues.season.operations.play_offs import start_play_offs
from events.rules.forces import reinforcements
from events.rules.random_events import stashes
from events.rules.scene import action
from exploration.expeditions.operations import impulses, playing, teams
from exploration.expeditions.simulation.players import Explorer, explore_together
from exploration.models import Sequence
from exploration.sequences import corrections, running
from exploration.sequences.playing import NO_BATTLE, task
from exploration.sequences.progress import progress_of
from exploration.simulation.players import RandomPlayer, take_the_field
from rosters.operations.correcting import give_item, lay_effect
from rosters.store import OpenRoster
from tests.campaign.archives.files import archive_of
from tests.campaign.engine.small_pack import HEAD
from tests.factories import OrganiserFactory
from tests.support.city import switch_on
from tests.support.photos import upload
from tests.support.rule_changes import Editor
from tests.support.theatre import RED_CITY, Theatre
from tests.support.war_episodes import HORDE, wrongly_won
from tests.system.every_url.pages_import import SHEET
from tests.system.fuzzing.site import EDITED, name_badly

# A step that asks each kind of question.
QUESTIONS = {
    "roll": {"gold": "2D6"},
    "cards": {"choose": [{"label": "Stay", "do": [{"gold": "1"}]}, {"label": "Go", "do": [{"gold": "2"}]}]},
    "list": {"sell_treasure": []},
    "dice": {"explore": [{"dice": "3", "for": "Scouts"}], "keep": "2", "finds": "finds", "chart": "exploration"},
    "shop": {"shop": "A pedlar", "premium": {"percent": "10"}},
    "share": {"share_experience": "3"},
    "number": {"number": "stake", "ask": "How much?", "most": "20"},
    "several": {"gather": "heroes", "into": "party", "ask": "Who goes?", "most": "2"},
}
SITUATIONS = {}


def shows(*views):
    """The views whose forms it must turn up."""
    return lambda situation: SITUATIONS.setdefault(situation, set(views)) and situation


def _mustered(seat, type="reikland"):
    player = RandomPlayer(seat, Random(1))
    player.found(type)
    with acting(seat) as operation:
        opened = OpenRoster(operation, player.warband.uuid)
        corrections.make_able(opened.sheet.roster)
        opened.sheet.roster.purse |= {"gold": 200, "treasure": 3}
        opened.save()
        operation.ledger.log("test", "A windfall")
    name_badly(seat.campaign)
    return player


def _errand(player, step, oracle=None):
    agenda = [task("", "asking") | {"written": {"title": "A question", "do": [step]}}]
    with acting(player.member) as operation:
        return running.start(operation, player.warband, Sequence.Kind.ERRAND, agenda, battle=NO_BATTLE, oracle=oracle)


@shows("sequence")
def every_kind_of_question(c):
    assert set(QUESTIONS) == {"roll", *get_args(Style)}
    player = _mustered(c.another("mordheim").owner)

    def rolling(question):
        return player.answer(question) if isinstance(question, Roll) else None

    for style, step in QUESTIONS.items():
        errand = _errand(player, step, None if style == "roll" else rolling)
        assert getattr(progress_of(errand).question, "style", "roll") == style
        shares = [{f"share-{player.sheet.heroes[0].id}": "3"}] * (style == "share")
        yield "owner", errand.get_absolute_url(), *shares


@shows("skip-run", "retry-run", "make-ready", "close-season", "reopen-season")
def a_troubled_season(c):
    league = c.another("mordheim")
    player, rival = _mustered(league.owner), _mustered(league.opponent)
    with acting(league.organiser) as operation:
        lay_effect(operation, player.warband, "Old battle wound", player.sheet.heroes[0].id, "A fall")
        award_points(operation, player.warband.entrant, 1, "Paint")
    stranded = _errand(rival, {"gold": "10 // (50 - rules.resale_percent)"})
    Editor(league.organiser.user, league.organiser.campaign).publish(
        lambda rules: rules["numbers"].update(resale_percent="40"), move="yes"
    )
    yield "organiser", stranded.get_absolute_url()
    yield "owner", reverse("side", args=[league.slug, player.meet([rival]).uuid])
    league = c.another("mordheim")
    entrant = _mustered(league.owner).warband.entrant
    with acting(league.organiser) as operation:
        award_points(operation, entrant, 1, "Paint")
    yield "organiser", reverse("finale", args=[league.slug])
    with acting(league.organiser) as operation:
        close_season(operation)
    yield "organiser", reverse("finale", args=[league.slug])


@shows("retype-warband")
def a_home_made_warband(c):
    league = c.another("mordheim")
    player = _mustered(league.owner)
    with acting(player.member) as operation:
        opened = OpenRoster(operation, player.warband.uuid)
        opened.sheet.roster.custom = opened.sheet.type.written() | {"name": "Our own"}
        opened.save()
        operation.ledger.log("test", "It is home-made")
    yield "owner", f"{reverse('retype-warband', args=[league.slug, player.warband.uuid])}?type={opened.warband.type}"


@shows("play-offs", "call-off-play-offs")
def the_play_offs(c):
    league = c.another("mordheim")
    entrant, _ = (_mustered(player).warband.entrant for player in (league.owner, league.opponent))
    with acting(league.organiser) as operation:
        award_points(operation, entrant, 1, "Paint")
    yield "organiser", reverse("play-offs", args=[league.slug])
    with acting(league.organiser) as operation:
        start_play_offs(operation, 2, False, "mordheim")
    yield "organiser", reverse("play-offs", args=[league.slug])


@shows("take-back", "take-back-result")
def second_thoughts(c):
    league = c.another("mordheim")
    player, rival = _mustered(league.owner), _mustered(league.opponent)
    side = player.meet([rival])
    with acting(player.member) as operation:
        results = {each.pk: "won" if each == side else "lost" for each in side.battle.sides.all()}
        report_result(operation, side.battle, results)
    yield "owner", reverse("side", args=[league.slug, side.uuid])
    league = c.another("expedition")
    first, second = players = [Explorer(member, Random(1)) for member in (league.owner, league.opponent)]
    first.found("empire")
    second.found("undead")
    battle = explore_together(players, "basic", 3, until=1)
    first.do(impulses.add_members, battle)
    yield "owner", reverse("impulse-chart", args=[league.slug, battle.uuid])


@shows("district", "trades", "new-picture")
def the_city(c):
    league = c.another("mordheim")
    switch_on(league.organiser, "city-map", "trades")
    league.campaign.refresh_from_db()
    player, rival = _mustered(league.owner), _mustered(league.opponent)
    trades = reverse("trades", args=[league.slug, player.warband.uuid], query={"with": rival.warband.uuid})
    yield "owner", trades, {"give_gold": "5"}
    yield "owner", reverse("side", args=[league.slug, player.meet([rival]).uuid]), {"district": "west-gate"}
    yield "owner", reverse("new-picture", args=[league.slug], query={"of": player.warband.uuid}), {"photo": upload()}


@shows("chat")
def a_chat(c):
    with override_settings(WEBHOOK_ORIGINS=["http://localhost"]):  # nothing is posted: only a server does that
        yield "organiser", reverse("chat", args=[c.slug]), {"address": "http://localhost/hook"}


@shows("site-backup")
def a_daily_backup(c):
    with TemporaryDirectory() as data, override_settings(DATA=Path(data)):
        folder.path().mkdir(exist_ok=True)
        (file := folder.path() / "daily.wyrd").write_bytes(b"A backup")
        folder.add(file, "daily", timezone.now())
        yield "admin", reverse("site-backup")


@shows("side", "tally", "deal", "hire", "correct-warrior")
def wyrdcry(c):
    league = c.another("wyrdcry")
    first, second = (_mustered(seat, "mercenaries") for seat in (league.owner, league.opponent))
    with acting(league.organiser) as operation:
        give_item(operation, first.warband, "sword", "", "A prize")
    yield "owner", reverse("trading-post", args=[league.slug, first.warband.uuid])
    yield "organiser", reverse("correct-warrior", args=[league.slug, first.warband.uuid, first.sheet.heroes[0].id])
    yield "owner", reverse("side", args=[league.slug, take_the_field([first, second])[0].uuid])


@shows("muster-team", "call-off-expedition", "aftermath", "extra-training")
def an_expedition_from_end_to_end(c):
    league = c.another("expedition")
    first, second = players = [Explorer(seat, Random(1)) for seat in (league.owner, league.opponent)]
    first.found("empire")
    second.found("undead")
    name_badly(league.campaign)
    battle = explore_together(players, "basic", 3, until=1)
    first.do(playing.end, battle, [])
    yield "owner", reverse("expedition", args=[league.slug, battle.uuid])
    for player in players:
        player.do(playing.begin_aftermath, battle, player.warband)
    with acting(league.organiser) as operation:  # the lower rated team is due it
        give_item(operation, first.warband, "sword", first.sheet.roster.living[0].id, "A prize")
    for player in players:
        yield "organiser", reverse("extra-training", args=[league.slug, player.warband.uuid])
    battle = first.do(playing.meet, first.warband, [second.warband.entrant], "", "basic", 3)
    yield "owner", reverse("lay-out", args=[league.slug, battle.uuid])
    draft = first.do(teams.found_team, name="Unready", sponsor="chaos", ready_made=True)
    yield "owner", reverse("team", args=[league.slug, draft.uuid])


@shows("enter-troop", "trade-item")
def teams_with_means(c):
    league = c.another("expedition")
    first, second = players = [Explorer(seat, Random(1)) for seat in (league.owner, league.opponent)]
    for player in players:
        player.found("empire")
    with acting(league.organiser) as operation:
        give_item(operation, first.warband, "sword", "", "A prize")
        for player in players:
            opened = OpenRoster(operation, player.warband.uuid)
            opened.sheet.roster.purse |= {"gold": 200, "rep": 200}
            opened.save()
        operation.ledger.log("test", "A windfall")
    team, roster = [league.slug, first.warband.uuid], first.sheet.roster
    yield "owner", reverse("trade-item", args=[*team, roster.gear(None)[0].id], query={"team": second.warband.uuid})
    yield "owner", reverse("enter-troop", args=team, query={"upgrade": roster.living[0].id}), {"points": "30"}


@shows("copy-warband", "import-anywhere", "import-warband", "import-campaign")
def arrivals_from_elsewhere(c):
    league = c.another("mordheim")
    yield "owner", reverse("manage-warband", args=[c.slug, c.warband.uuid]), {"campaign": league.slug}
    yield "owner", reverse("import-anywhere"), {"text": SHEET}
    yield "owner", reverse("import-warband", args=[league.slug]), {"text": SHEET}
    archive = archive_of(OrganiserFactory(user=c.organiser.user, name="Small", setting=EDITED))
    yield "organiser", reverse("import-campaign"), {"archive": SimpleUploadedFile("a.wyrd", archive), "copy": "on"}


def _war(c):
    seats = c.another("map-campaign")
    return Theatre(seats.organiser, seats.owner, seats.opponent)


@shows("task")
def tasks_on_the_map(c):
    @action
    def find(scene, realm):
        army = scene.world.armies_of(realm)[0]
        with scene.telling([realm]):
            stashes.uncommon_item(scene, army)
            stashes.equipment(scene, army, 2, 40)
            reinforcements.send(scene, realm, 200, RED_CITY)

    (war := _war(c)).meet()
    war.army(war.red, "Reserve")  # reinforcements cannot come to a battle
    war.do(war.red, find)
    yield from _tasks(war)
    (war := _war(c)).advance(HORDE, face=1)
    yield from _tasks(war)


@shows("realm-back", "put-right")
def second_thoughts_on_the_map(c):
    action = wrongly_won(war := _war(c))
    yield "organiser", war.url("put-right", action)
    war.army(war.red, "Reserve")
    yield "owner", war.url("realm", war.red)


def _tasks(war):
    typed = {
        "reinforce": [{"captain:models": "1", "own0-name": "Guard", "own0-models": "10", "own0-cost": "5"}],
        "horde": [{"orc-boyz:models": "10"}],
    }
    for id, each in war.world.tasks.items():
        if war.red in each.realms:
            yield "owner", war.url("task", war.red, id), *typed.get(each.kind, ())


@shows(*(f"{pack}editor-{page}" for pack in ("", "packs:") for page in ("publish", "discard", "version")))
def unpublished_drafts(c):
    campaign = Campaign.objects.get(setting=EDITED)
    for role, prefix, about in (("organiser", "", campaign.slug), ("admin", "packs:", EDITED)):
        draft = site_draft(about) if prefix else house_draft(campaign)
        versions.replace_draft(draft, draft.text.replace("40}", "30}"), draft.revision)
        yield role, reverse(f"{prefix}editor-publish", args=[about])
        yield role, reverse(f"{prefix}editor-version", args=[about, 1])


@shows(
    *(f"{pack}editor-{page}" for pack in ("", "packs:") for page in ("tool", "new", "files", "sheet")),
    "admin:packs_packversion_add",
)
def rules_typed_and_uploaded(c):
    campaign = Campaign.objects.get(setting=EDITED)
    for role, prefix, about in (("organiser", "", campaign.slug), ("admin", "packs:", EDITED)):
        draft = site_draft(about) if prefix else house_draft(campaign)
        pages = {
            ("tool", "prices"): {"percent": "-50", "act": "percent"},
            ("new", "items"): {"/name": "Rat trap", "/category": "misc", "/cost": "5", "act": "save"},
            ("files",): {"files": SimpleUploadedFile("a.yaml", draft.text.replace("40}", "30}").encode())},
            ("sheet",): {"name": "Cellar", "text": "D6,Name\n1-3,Rats\n4-6,Chest"},
        }
        for (page, *more), typed in pages.items():
            yield role, reverse(f"{prefix}editor-{page}", args=[about, *more]), typed
    yield "admin", reverse("admin:packs_packversion_add"), {"files": SimpleUploadedFile("pack.yaml", HEAD.encode())}


@shows("seat-invite", "forgotten-password", "site-mail", "first-admin")
def ways_in(c):
    yield "organiser", reverse("seat", args=[c.slug, c.kept_seat.uuid])
    # The tests' mail goes to a list in memory.
    with override_settings(EMAIL_HOST="localhost", PUBLIC_URL="http://localhost"):
        yield "anonymous", reverse("forgotten-password")
        User.objects.filter(is_superuser=True).update(email="admin@example.com")
        yield "admin", reverse("site")
    User.objects.update(is_superuser=False, is_staff=False)
    yield "anonymous", reverse("first-admin", args=[issue_token()])
