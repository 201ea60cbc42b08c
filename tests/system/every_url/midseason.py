"""A campaign with one of everything that a URL or a form can name."""

from random import Random
from types import SimpleNamespace

from campaign.accounts import resetting
from campaign.accounts.models import User
from campaign.editor.publishing import versions
from campaign.leagues.acting import acting
from campaign.leagues.members.operations import keep_seat, leave
from campaign.leagues.models import Round
from campaign.leagues.operations.campaigns import join_campaign, set_public
from campaign.leagues.operations.undo import entries_of_battle, plan_undo
from campaign.leagues.operations.witnessing import unwitnessed
from campaign.leagues.season.operations.awards import award_points
from campaign.leagues.season.operations.pairings import pair_by_hand
from campaign.leagues.season.operations.results import dispute
from exploration.battles.tallies import Field, tap_in
from exploration.sequences import rewinding
from exploration.sequences.progress import progress_of
from exploration.simulation.players import RandomPlayer
from rosters import operations
from rosters.operations.correcting import give_item, lay_effect
from rosters.store import load_sheet
from tests.factories import CampaignFactory, OrganiserFactory, UserFactory


def publish_an_edit(draft):
    versions.replace_draft(draft, f"{draft.text}numbers: {{resale_percent: 40}}\n", draft.revision)
    proposal = versions.propose(versions.lock(draft))
    versions.publish(proposal, "Meaner traders", proposal.stamp)


class Midseason:
    """The owner has four warbands: at rest, a draft, at the table, and in a post-battle. The rival meets none."""

    def __init__(self, name, prefix=""):
        self.prefix = prefix
        self.organiser = OrganiserFactory(user=self._user("organiser"), name=name, setting="empire-in-flames")
        self.campaign, self.slug = self.organiser.campaign, self.organiser.campaign.slug
        self.owner, self.rival, self.former = map(self._join, ["owner", "rival", "former"])
        self.spectator, self.opponent = self._join("spectator", "spectator"), self._join("opponent", "organiser")
        self.second_league = CampaignFactory(user=self.owner.user, name=f"{name} II", setting="empire-in-flames")
        resting, playing, hurt, foe = map(self._muster, [self.owner] * 3 + [self.opponent])
        self.warband, self.foe, self.rivals = resting.warband, foe.warband, self._muster(self.rival).warband
        with acting(self.former, housekeeping=True) as operation:
            leave(operation, None)
        with acting(self.owner) as operation:
            self.draft = operations.found_warband(operation, name="Unready", type_id="reikland", ready_made=True)
            self._look_over_draft(operation)
        self._organise(resting)
        self._fight(hurt, foe)
        self.open_side = playing.meet([foe])
        self.invite = self.campaign.invites.get().token

    def another(self, setting):
        """A campaign of another game, with the same people in the same roles. Returns their seats by role."""
        organiser = OrganiserFactory(user=self.organiser.user, name=f"{self.campaign.name} {setting}", setting=setting)
        roles = {"owner": "player", "rival": "player", "spectator": "spectator", "opponent": "organiser"}
        seats = {
            name: join_campaign(organiser.campaign, getattr(self, name).user, role) for name, role in roles.items()
        }
        return SimpleNamespace(organiser=organiser, campaign=organiser.campaign, slug=organiser.campaign.slug, **seats)

    def _user(self, name):
        return UserFactory(username=f"{self.prefix}{name}")

    def _join(self, name, role="player"):
        return join_campaign(self.campaign, self._user(name), role)

    def _muster(self, member):
        player = RandomPlayer(member, Random(1), "table")
        player.found("reikland")
        return player

    def _look_over_draft(self, operation):
        roster = load_sheet(self.campaign, self.draft).roster
        self.recruit = next(warrior for warrior in reversed(roster.living) if warrior.role == "hero")
        self.recruits = next(warrior for warrior in roster.living if warrior.role == "henchman")
        self.new_weapon = roster.gear(self.recruit)[-1]
        # This leaves gold for what the forms buy.
        operations.dismiss(operation, self.draft, self.recruits.id, 1, keep_gear=False)

    def _organise(self, resting):
        self.hero = resting.sheet.heroes[1]
        with acting(self.organiser) as operation:
            set_public(operation, True)
            self.kept_seat = keep_seat(operation, "Uncle Otto")
            self.award = award_points(operation, self.warband.entrant, 1, "Paint")
            self.awarded = operation.ledger.chain.length
            round = Round.objects.get(campaign=self.campaign)
            pair_by_hand(operation, round, [[self.warband.entrant, self.foe.entrant]])
            give_item(operation, self.warband, "sword", "", "A prize")
            lay_effect(operation, self.warband, "Leg wound", self.hero.id, "A fall")
        roster = resting.sheet.roster
        self.pairing, self.sword, self.wound = round.pairings.get(), roster.gear(None)[-1], roster.effects[-1]

    def _fight(self, hurt, foe):
        """The owner wins, stops at exploration, and has second thoughts about the result."""
        self.side = hurt.meet([foe])
        self.battle, field = self.side.battle, Field(self.campaign, self.side.battle)
        marks = {f"result:{side.uuid}": "won" if side == self.side else "lost" for side in field.sides}
        tap_in(field, self.side, {}, marks | {f"down:{field.fighters(self.side)[-1].models[0][0]}": "1"})
        hurt.post_battle(self.side, until_stage="exploration")
        with acting(self.owner) as operation:
            dispute(operation, self.side, "It was a draw")
        self.sequence = hurt.warband.sequences.get(kind="post-battle")
        self.question = progress_of(self.sequence).question.key
        self.table_dice = unwitnessed(self.campaign).last().number

    def preview(self, subject):
        """The `previewed` field of an undo."""
        entries = {
            "entry": lambda: [self.awarded],
            "battle": lambda: entries_of_battle(self.battle),
            "sequence": lambda: rewinding.entries_of(self.sequence),
        }
        return " ".join(map(str, plan_undo(self.campaign, entries[subject]()).numbers))

    @property
    def last_of_sequence(self):
        return max(rewinding.entries_of(self.sequence))

    @property
    def reset_link(self):
        return resetting.reset_path(User.objects.get(pk=self.spectator.user_id)).split("/")[-3:-1]
