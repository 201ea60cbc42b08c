"""The one way to add a kind of game: subclass `Game` in the app's `game.py`, and list it in the setting `GAMES`.

Every layer asks a campaign's game through this class, so the names of its types are imported only for the type checker.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any
from uuid import UUID, uuid4

from django.conf import settings
from django.core.checks import Error
from django.http import HttpResponse
from django.urls import NoReverseMatch, reverse
from django.utils.module_loading import import_string

from campaign.engine.errors import Refused
from campaign.engine.packs.layers import Layer
from campaign.engine.packs.schema import SCHEMAS, Pack

if TYPE_CHECKING:
    from campaign.accounts.models import User
    from campaign.devtools.seasons import Trial
    from campaign.editor.contents import Tool
    from campaign.editor.publishing.moving import Touch
    from campaign.editor.sheets.columns import Column
    from campaign.editor.sheets.forms import SheetForm
    from campaign.editor.trying.subjects import Candidate
    from campaign.leagues.access import CampaignRequest
    from campaign.leagues.acting import Operation
    from campaign.leagues.happenings import Downing, Happening, Sitter
    from campaign.leagues.models import Battle, Campaign, Entrant, Member, Side
    from campaign.leagues.operations.undo import Rewinder
    from campaign.leagues.reminders import Reminder
    from campaign.leagues.season.leaders import Leaderboard
    from campaign.leagues.season.operations.awards import Resource
    from campaign.ledger.models import Entry
    from campaign.offline.keeping import KeptPage
    from campaign.packs.checking import Check
    from campaign.rulebook.articles import Section


@dataclass(frozen=True)
class SelfRun:
    """Of a game that begins its rounds and brings about its battles itself, so that nobody is paired.

    `home` takes the place of the player's own page in the tabs. It, `desk` and `report` are names of routes.
    A rating changes only with an award whose reason begins with `rated_for`.
    """

    tab: str
    home: str
    desk: str
    report: str
    rated_for: str


class Game:
    """What a kind of game adds to the site. The league itself knows only entrants, battles and results."""

    # Packs
    schema: type[Pack] = Pack
    checks: Sequence[Check] = ()  # what these find stops a pack from being published
    checks_of_edits: Sequence[Check] = ()  # and these stop only the editor, as stored packs may not meet them
    advice: Sequence[Check] = ()  # what these find is only shown
    advice_for_files: Sequence[Check] = ()  # and only by `packs check`
    rulebook: Sequence[Section] = ()  # of two sections with one id, the later stands

    # The league
    new_entrant_route = "campaign"
    self_run: SelfRun | None = None
    fells_leaders = False  # whether `leaders_felled` can tell
    rewinders: Sequence[type[Rewinder]] = ()

    def battle_page(self, request: CampaignRequest, battle: Battle) -> HttpResponse:
        raise NotImplementedError

    def result_changed(self, operation: Operation, battle: Battle) -> None:
        """Called once a battle's result has been reported or corrected, and logged."""

    def called_off(self, operation: Operation) -> None:
        """Called once a battle that was never played is gone. The league logs what this changes."""

    def place_name(self, campaign: Campaign, battle: Battle) -> str:
        return ""

    def scenarios(self, rules: Pack) -> Sequence[str]:
        """The names that a round's plan suggests."""
        return ()

    def leaders_felled(self, campaign: Campaign, sides: Sequence[Side]) -> Mapping[int, int]:
        """How many enemy leaders each of these sides put out of action, by its primary key."""
        return {}

    def reminders(self, campaign: Campaign, entrants: Mapping[int, Entrant]) -> Iterable[Reminder]:
        """What waits for these entrants, which are given by primary key. Anything for others is dropped."""
        return ()

    def leaderboards(self, campaign: Campaign) -> Iterable[Leaderboard]:
        return ()

    def grantable(self, campaign: Campaign, entrant: Entrant) -> Sequence[Resource]:
        """What an organiser can give to one who has missed rounds."""
        return ()

    def grant(self, operation: Operation, entrant: Entrant, amounts: Mapping[str, int]) -> None:
        """Change the entrant, and leave the logging to the league."""

    def sees_secrets(self, member: Member) -> bool:
        """Whether the member may read every secret entry, and not only those of their own entrants."""
        return False

    def offline_pages(self, entrant: Entrant) -> Sequence[KeptPage]:
        """What its player's phone stores. By default nothing is, so that no secret page can be."""
        return ()

    # The chronicle and the news
    def happenings(self, campaign: Campaign, entries: Sequence[Entry]) -> Iterable[Happening]:
        """What is worth telling in these entries, which are all public."""
        return ()

    def downings(self, campaign: Campaign, battles: Sequence[Battle]) -> Iterable[Downing]:
        """Who fell to whom."""
        return ()

    def sitter(self, campaign: Campaign, id: UUID) -> Sitter | None:
        """The warrior with this id, if the game has any who can have a portrait."""
        return None

    # The rules editor
    editor_tools: Mapping[str, Tool] = {}  # by the last part of its address
    table_columns: Sequence[Column] = ()  # the effects that a pasted table can give its rows
    sheet_forms: Mapping[str, type[SheetForm]] = {}  # by section: what else can be pasted from a spreadsheet

    def unknown_in(self, pack: Pack, section: str, id: str) -> Collection[str]:
        """The names that mean nothing where a table or a procedure begins. Its form offers nothing that uses one."""
        return ()

    def conditions(self, rules: Layer) -> Mapping[str, Mapping[str, str]]:
        """Those that can be picked from a list: groups of expressions with their labels. `#` stands for a number."""
        return {}

    def trial_subjects(self, rules: Pack, campaigns: Sequence[Campaign]) -> Sequence[Candidate]:
        """What a draft can be tried on."""
        return ()

    def touched_by_move(self, campaign: Campaign, old: Pack, new: Pack) -> Sequence[Touch]:
        """The entrants that a move to new rules would affect."""
        return ()

    def rules_changed(self, operation: Operation) -> None:
        """Work out afresh whatever is stored that follows from the rules. The caller logs it."""

    # The commands `demo`, `bench` and `simulate`. Reports are yielded a line at a time.
    demos: Mapping[str, Callable[[Mapping[str, User]], Campaign]] = {}  # by the id of a shipped pack
    benchmarks: Mapping[str, Callable[[], Iterator[str]]] = {}

    def simulate(self, trial: Trial) -> Iterator[str]:
        raise Refused(f"The pack “{trial.pack}” cannot be simulated.")


@cache
def _loaded(paths: tuple[str, ...]) -> dict[str, Game]:
    games: list[Game] = [import_string(path)() for path in paths]
    return {game.schema.id_of_game: game for game in games}


def all_games() -> dict[str, Game]:
    """By the `game` key of their packs."""
    return _loaded(tuple(settings.GAMES))


def game_of(rules: Pack | Layer) -> Game:
    return all_games()[rules.game if isinstance(rules, Pack) else rules["game"]]


def check_games(**options: Any) -> list[Error]:
    """A system check."""
    games = all_games()
    errors = [Error(f"No class in GAMES has the schema of “game: {id}”.") for id in SCHEMAS if id not in games]
    if len(games) != len(settings.GAMES):
        errors.append(Error("Two classes in GAMES have the same schema."))
    for id, game in games.items():
        if id not in SCHEMAS:
            errors.append(Error('Its schema must be a subclass of Pack with game="name".', obj=type(game)))
        if type(game).battle_page is Game.battle_page:
            errors.append(Error("It has no battle_page.", obj=type(game)))
        named = [getattr(game, name) for name in dir(game) if name.endswith("_route")]
        named += [game.self_run.home, game.self_run.desk, game.self_run.report] if game.self_run else []
        errors += [Error(f"No route is named “{name}”.", obj=type(game)) for name in named if not _is_route(name)]
    return errors


def _is_route(name: str) -> bool:
    for more in ([], [uuid4()], [1]):
        with suppress(NoReverseMatch):
            return bool(reverse(name, args=["slug", *more]))
    return False
