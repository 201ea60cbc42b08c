"""A very large campaign on a crowded server, to measure against.

Playing it would take hours, so warbands relive the evenings of a league that was really played. Their rosters stay
as they were, every ledger verifies, and play can go on afterwards.
"""

from collections.abc import Sequence as Listed
from copy import copy
from itertools import cycle, islice
from random import Random
from uuid import uuid4

from django.contrib.auth.hashers import make_password
from django.db import connection, transaction
from django.utils import timezone

from campaign.accounts.models import User
from campaign.archives.tables import advance_sequence
from campaign.engine.changes import Change
from campaign.engine.errors import Refused
from campaign.engine.story import note
from campaign.hosting.progress import Progress
from campaign.leagues.models import Battle, Campaign, Entrant, Member, Pairing, Round, Side, Witness
from campaign.leagues.operations.battles import about, outcome
from campaign.ledger.models import Chain
from campaign.ledger.undoing import UNDO
from exploration.models import Run, Sequence, Tally, kills_in
from exploration.simulation.bulk import BulkLedger, creation, draft, last_ids, repeat, store
from exploration.simulation.doubles import Double, Evening, Pattern
from rosters.models import Warband
from rosters.store import TABLES

RESULTS = [("won", "lost")] * 5 + [("lost", "won")] * 4 + [("drew", "drew")]
CROWD_WARBANDS = 3
CROWD_BATCH = 20  # so many are built, and the rest are copies of them
Table = tuple[Double, Double]


def grow(
    campaign: Campaign,
    *,
    warbands: int = 64,
    rounds: int = 30,
    entries: int = 200_000,
    progress: Progress | None = None,
) -> None:
    """Bring a league to this many active warbands and rounds, and to this many entries or a few more.

    Every side has one post-battle sequence with its runs. Entries beyond those repeat it, with no working papers.
    """
    progress, patterns = progress or Progress(), _patterns(campaign)
    with transaction.atomic():
        campaign.refresh_from_db()
        league, played = _League(campaign), campaign.round
        progress.stage(f"Growing {campaign}", entries, "entries")
        present = Entrant.objects.filter(campaign=campaign, status=Entrant.Status.ACTIVE).count()
        newcomers = league.enlist(list(islice(cycle(patterns), max(0, warbands - present))))
        everyone = [Double(pattern, pattern.warband.entrant, table_dice=False) for pattern in patterns] + newcomers
        # The newcomers catch up among themselves on the rounds that the others have played.
        fields = [newcomers if number <= played else everyone for number in range(1, rounds + 1)]
        members = sum(map(len, fields))
        for number, field in enumerate(fields, 1):
            share = (entries - league.chain.length) * len(field) // max(members, 1)
            league.play(league.round(number), field, until=league.chain.length + share)
            progress.reach(league.chain.length)
            members -= len(field)
    _settle()
    progress.close()


def crowd(like: Campaign, campaigns: int = 1000, *, progress: Progress | None = None) -> None:
    """Add small leagues with the rules and rosters of that one: an organiser, three warbands and a battle."""
    progress, patterns = progress or Progress(), cycle(_patterns(like))
    progress.stage("Founding other campaigns", campaigns, "campaigns")
    batches, odd = divmod(campaigns, CROWD_BATCH)

    def found(count: int) -> None:
        for _ in progress.counting(range(count)):
            league = _League.founded(like)
            league.play(league.round(1), league.enlist(list(islice(patterns, CROWD_WARBANDS))))

    with transaction.atomic():
        found(odd)
        before = last_ids()
        found(CROWD_BATCH if batches else 0)
        after = last_ids()
        for nth in range(1, batches):
            repeat(before, after, nth)
            progress.advance(CROWD_BATCH)
        for model in after:
            advance_sequence(model)
    _settle()
    progress.close()


def _patterns(campaign: Campaign) -> list[Pattern]:
    active = Warband.objects.filter(campaign=campaign, entrant__status=Entrant.Status.ACTIVE)
    # Newcomers have the same rosters as these, and their ledgers are long to read.
    first = active.select_related("entrant__player").exclude(entrant__player__user__username__startswith="extra-")
    patterns = [pattern for warband in first.order_by("pk") if (pattern := Pattern(campaign, warband)).evenings]
    if not patterns:
        raise Refused(f"No warband of {campaign} has finished a post-battle, so there is nothing to repeat.")
    return patterns


def _settle() -> None:
    """What a database does by itself in the months that a league takes."""
    if not connection.in_atomic_block:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE" if connection.vendor == "postgresql" else "PRAGMA wal_checkpoint(TRUNCATE)")


def _seats(campaign: Campaign, role: str, count: int) -> list[Member]:
    users = [User(username=f"extra-{uuid4().hex[:10]}", password=make_password(None)) for _ in range(count)]
    store(users)
    store(members := [Member(campaign=campaign, user=user, role=role) for user in users])
    return members


class _League:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.chain = campaign, Chain.objects.get(pk=campaign.pk)
        self.ledger, self.chance = BulkLedger(self.chain), Random(campaign.pk)
        self.organiser = Member.objects.filter(campaign=campaign, role=Member.Role.ORGANISER).earliest("pk").uuid
        self.runs: list[Run] = []
        self.witnesses: list[Witness] = []

    @classmethod
    def founded(cls, like: Campaign) -> "_League":
        chain = Chain.objects.create()
        campaign = Campaign.objects.create(
            chain=chain, name=f"League {chain.pk}", slug=f"league-{chain.uuid}", packs=like.packs, setting=like.setting
        )
        rows = [campaign, *_seats(campaign, Member.Role.ORGANISER, 1)]
        rows.append(Round.objects.create(campaign=campaign, number=1, setting=campaign.setting))
        league = cls(campaign)
        begins = draft("campaign", f"{campaign} begins", changes=map(creation, rows), packs=campaign.stack)
        league.ledger.append(begins, league.organiser)
        return league

    def enlist(self, patterns: Listed[Pattern]) -> list[Double]:
        """Every other one taps in table dice."""
        campaign, members = self.campaign, _seats(self.campaign, Member.Role.PLAYER, len(patterns))
        doubles = [
            Double.enlisted(pattern, member, f"{pattern.warband.entrant.name[:50]} {place}", table_dice=place % 2 == 0)
            for place, (pattern, member) in enumerate(zip(patterns, members, strict=True), 2)
        ]
        store([double.entrant for double in doubles])
        for double in doubles:
            entrant = double.entrant
            record = double.records["warband", str(entrant.uuid)] | {"entrant": entrant}
            double.warband = Warband(campaign=campaign, uuid=entrant.uuid, **record)
        store([double.warband for double in doubles])
        for kind, table in TABLES.items():
            if table is not Warband:
                store(
                    [
                        table(campaign=campaign, uuid=id, **record | {"warband": double.warband})
                        for double in doubles
                        for (of, id), record in double.records.items()
                        if of == kind
                    ]
                )
        for double in doubles:
            entrant, member = double.entrant, double.entrant.player
            joins = draft("join", "A new player joins the campaign", about=[member.uuid], changes=[creation(member)])
            made = [Change(kind, id, None, record) for (kind, id), record in double.records.items()]
            subjects = [change.id for change in made if change.kind in ("warband", "warrior")]
            for drafted in (joins, draft("founding", f"{entrant} are founded", about=subjects, changes=made)):
                self.ledger.append(drafted, member.uuid)
        return doubles

    def round(self, number: int) -> Round:
        """Begun, if it is the next."""
        campaign = self.campaign
        if number <= campaign.round:
            return Round.objects.get(campaign=campaign, number=number)
        round = Round.objects.create(campaign=campaign, number=number, setting=campaign.setting)
        changes = [creation(round), Change("campaign", str(campaign.uuid), {"round": number - 1}, {"round": number})]
        campaign.round = number
        campaign.save(update_fields=["round"])
        begins = draft("round", f"Round {number} begins", about=[round.uuid], changes=changes, packs=campaign.stack)
        self.ledger.append(begins, self.organiser)
        return round

    def play(self, round: Round, field: Listed[Double], until: int = 0) -> None:
        """Pair them and fight. The evenings go on until the ledger has `until` entries."""
        order = self.chance.sample(field, len(field))
        tables = list(zip(order[::2], order[1::2], strict=False))
        if tables:
            self._pair(round, order)
            self._correct_and_undo(order[0])
            fought, start = self._fight(round, tables), self.chain.length
            sequences = self._sequences(fought)
            for place, (double, enemy, side) in enumerate(fought):
                battle, evenings = side.battle, cycle(double.pattern.evenings)
                self._relive(double, self._evening(double, round.number), enemy, battle, sequences[place])
                while self.chain.length < start + (until - start) * (place + 1) // len(fought):
                    self._relive(double, next(evenings), enemy, battle)
        store(self.runs)
        store(self.witnesses)
        self.runs, self.witnesses = [], []
        self.ledger.flush()

    def _pair(self, round: Round, order: Listed[Double]) -> None:
        games = [[double.entrant for double in order[place : place + 2]] for place in range(0, len(order), 2)]
        pairings = [
            Pairing(campaign=self.campaign, round=round, entrants=[str(e.uuid) for e in game]) for game in games
        ]
        store(pairings)
        subjects = [round.uuid, *(double.entrant.uuid for double in order)]
        lines = [note(" v ".join(map(str, game))).plain() for game in games]
        sentence = f"Round {round.number} is paired"
        paired = draft("pairing", sentence, about=subjects, changes=map(creation, pairings), lines=lines)
        self.ledger.append(paired, self.organiser)

    def _correct_and_undo(self, double: Double) -> None:
        id = str(double.entrant.uuid)
        notes = [{"notes": double.warband.notes}, {"notes": "Owes the bar two crowns."}]
        sentence, changes = f"{double.entrant} are corrected", [Change("warband", id, *notes)]
        made = self.ledger.append(
            draft("correction", sentence, about=[id], changes=changes, flagged=True), self.organiser
        )
        back = [Change("warband", id, *reversed(notes))]
        self.ledger.append(
            draft(UNDO, f"Undone: entry {made}", about=[id], changes=back, cancels=[made]), self.organiser
        )

    def _fight(self, round: Round, tables: Listed[Table]) -> list[tuple[Double, Double, Side]]:
        """Returns each warband with its enemy and its side."""
        campaign, now, tallies = self.campaign, timezone.now(), []
        fought: list[tuple[Double, Double, Side]] = []
        played = {"round": round.number, "setting": round.setting, "started": now, "reported": now}
        store(battles := [Battle(campaign=campaign, **played) for _ in tables])
        for battle, table in zip(battles, tables, strict=True):
            sides = [
                self._side(battle, double.entrant, result)
                for double, result in zip(table, self.chance.choice(RESULTS), strict=True)
            ]
            fought += zip(table, reversed(table), sides, strict=True)
            marks = {f"result:{side.uuid}": side.result for side in sides}
            line_ups = {str(side.uuid): double.line_up for side, double in zip(sides, table, strict=True)}
            tallies.append(Tally(battle=battle, marks=marks, line_ups=line_ups))
            unreported = {"result": "", "confirmed": False}
            opened = [creation(battle, reported=None), *(creation(side, **unreported) for side in sides)]
            ended = [Change("battle", str(battle.uuid), {"reported": None}, {"reported": now.isoformat()})]
            ended += [Change("side", str(s.uuid), unreported, {"result": s.result, "confirmed": True}) for s in sides]
            met = draft("battle", f"{sides[0]} meet {sides[1]}", about=about(battle, sides), changes=opened)
            for drafted in (met, draft("result", outcome(sides), about=met.about, changes=ended)):
                self.ledger.append(drafted, table[0].actor)
        store([side for _, _, side in fought])
        store(tallies)
        return fought

    def _side(self, battle: Battle, entrant: Entrant, result: str) -> Side:
        """Its rating wanders up towards the one that it has now."""
        rating = entrant.rating - self.chance.randrange(1 + entrant.rating // (1 + battle.round // 3)) // 2
        side = Side(campaign=self.campaign, battle=battle, entrant=entrant, name=entrant.name, rating=rating)
        side.result, side.confirmed = result, True
        return side

    def _evening(self, double: Double, round: int) -> Evening:
        return double.pattern.evenings[round % len(double.pattern.evenings)]

    def _sequences(self, fought: Listed[tuple[Double, Double, Side]]) -> list[Sequence]:
        sequences = []
        for double, _, side in fought:
            sequence = copy(self._evening(double, side.battle.round).sequence)
            sequence.uuid, sequence.campaign, sequence.side = uuid4(), self.campaign, side
            sequence.warband, sequence.waiting_on = double.warband, double.entrant
            sequence.battle = double.own(sequence.battle)
            sequence.started = sequence.finished = side.battle.started
            sequences.append(sequence)
        store(sequences)
        store([kills for sequence in sequences for kills in kills_in(sequence)])
        return sequences

    def _relive(
        self, double: Double, evening: Evening, enemy: Double, battle: Battle, sequence: Sequence | None = None
    ) -> None:
        entries, id, actor = double.entries_of(evening), str(battle.uuid), double.actor
        numbers = {old: self.ledger.append(drafted, actor, id) for old, drafted in entries}
        if sequence is None:
            return
        for run in map(copy, evening.runs):
            run.title, run.story, run.changes, answers = double.own([run.title, run.story, run.changes, run.answers])
            run.answers = [answer | {"entry": numbers[answer["entry"]]} for answer in answers]
            run.entries = [numbers[number] for number in run.entries]
            run.sequence, run.last_entry = sequence, max(run.entries, default=0)
            self.runs.append(run)
        thrown = [numbers[old] for old, drafted in entries if drafted.table_dice]
        if seen := [Witness(campaign=self.campaign, entry=number, member=enemy.entrant.player) for number in thrown]:
            self.witnesses += seen
            sentence, subjects = f"The table dice of {double.entrant} are witnessed", [str(double.entrant.uuid), id]
            self.ledger.append(draft("witness", sentence, about=subjects, changes=map(creation, seen)), enemy.actor)
