"""Who may use each URL. A URL that is missing here fails the walk."""

import json
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

ORGANISER, ADMIN, NOBODY = {"organiser"}, {"admin"}, set()
OWNER = {"owner", "organiser"}
PLAYERS = OWNER | {"rival"}
MEMBERS = PLAYERS | {"spectator"}
SIGNED_IN = MEMBERS | {"outsider", "former", "admin"}
ANYONE = SIGNED_IN | {"anonymous"}
WHY = {"reason": "Agreed at the club"}


@dataclass(frozen=True)
class Page:
    """Who may GET it and who may POST to it.

    `about` is what its path names, after the campaign. Each of `forms` changes the ledger when a writer sends it.
    `also` holds any unusual statuses that those who may use it can get. `slug` names its campaign, if that is not
    the usual one: see `Midseason.another`. `query` ends its address, and `sends` is a form that logs nothing.
    """

    readers: set
    writers: set = field(default_factory=set)
    about: tuple | list = ()
    forms: tuple | list = ()
    also: tuple = ()
    slug: str = ""
    query: dict = field(default_factory=dict)
    sends: dict = field(default_factory=dict)


def site_pages(c):
    return {
        "home": Page(SIGNED_IN),
        "new-campaign": Page(SIGNED_IN, SIGNED_IN, forms=[{"name": "New", "setting": "mordheim"} | _settings()]),
        "join": Page(ANYONE, ANYONE, [c.invite], also=(302,)),
        "public-campaign": Page(ANYONE),
        "account": Page(SIGNED_IN, SIGNED_IN),
        "account-email": Page(SIGNED_IN, SIGNED_IN),
        "delete-account": Page(SIGNED_IN, SIGNED_IN),
        "login": Page(ANYONE, ANYONE, also=(302,)),
        "logout": Page(NOBODY, ANYONE),
        "sign-up": Page(ANYONE, ANYONE, also=(302,)),
        "forgotten-password": Page(ANYONE, ANYONE),
        "reset-password": Page(ANYONE, ANYONE, c.reset_link),
        "first-admin": Page(ANYONE, ANYONE, ["spent"], also=(302, 404)),
        "site": Page(ADMIN),
        "site-sign-up": Page(NOBODY, ADMIN),
        "site-password-link": Page(ADMIN, ADMIN, also=(302,)),
        "site-mail": Page(NOBODY, ADMIN),
        "site-admins": Page(ADMIN, ADMIN, also=(302,)),
        "site-appoint": Page(ADMIN, ADMIN, forms=[{"username": c.rival.user.username}]),
    }


def _settings():
    return {"dice": "app", "time_zone": "Europe/Oslo"}


def people_pages(c):
    seat = [c.spectator.uuid]
    return {
        "campaign": Page(MEMBERS),
        "my-entrant": Page(MEMBERS, also=(302,)),
        "campaign-settings": Page(ORGANISER, ORGANISER, forms=[{"name": "Renamed"} | _settings()]),
        "set-public": Page(NOBODY, ORGANISER, forms=[{"public": "no"}]),
        "archive": Page(NOBODY, ORGANISER, forms=[{"archived": "yes"}]),
        "invite": Page(ORGANISER),
        "change-invite": Page(NOBODY, ORGANISER, forms=[{"role": "player"}]),
        "people": Page(MEMBERS),
        "keep-seat": Page(ORGANISER, ORGANISER, forms=[{"name": "Aunt Agna"}], also=(302,)),
        "hand-over": Page(NOBODY, ORGANISER, forms=[{"entrant": c.warband.uuid, "seat": c.kept_seat.uuid}]),
        "seat": Page(ORGANISER, about=seat),
        "seat-role": Page(NOBODY, ORGANISER, seat, [{"role": "player"}]),
        "remove-seat": Page(NOBODY, ORGANISER, seat, [{}]),
        "seat-invite": Page(NOBODY, ORGANISER, [c.kept_seat.uuid], [{}]),
        "leave": Page(MEMBERS, MEMBERS, forms=[{}]),
    }


def season_pages(c):
    entrant, foe, plan = c.warband.uuid, c.foe.uuid, {"setting": "lustria", "scenario": "Ambush"}
    reversal = {f"result-{side.uuid}": "lost" if side == c.side else "won" for side in c.battle.sides.order_by("pk")}
    scoring = {"won": 2, "drew": 1, "lost": 0, "bye": 1}
    return {
        "rounds": Page(MEMBERS),
        "round": Page(MEMBERS, about=[1]),
        "new-round": Page(ORGANISER, ORGANISER, forms=[plan | {"method": "swiss"}]),
        "edit-round": Page(ORGANISER, ORGANISER, [1], [plan]),
        "pair": Page(ORGANISER, ORGANISER, [1], [{"method": "draw"}]),
        "pair-by-hand": Page(ORGANISER, ORGANISER, [1], [{str(entrant): 1, str(c.rivals.uuid): 1}]),
        "fit-in": Page(NOBODY, ORGANISER, [1], [{}]),
        "report-game": Page(OWNER, OWNER, [c.pairing.uuid], [{f"result-{entrant}": "won", f"result-{foe}": "lost"}]),
        "confirm": Page(NOBODY, OWNER, [c.side.uuid], [{}]),
        "dispute": Page(OWNER, OWNER, [c.side.uuid], [WHY]),
        "settle": Page(ORGANISER, ORGANISER, [c.battle.uuid], [reversal | WHY]),
        "standings": Page(MEMBERS),
        "record": Page(MEMBERS, about=[entrant]),
        "drop-out": Page(NOBODY, OWNER, [entrant], [{}]),
        "catch-up": Page(ORGANISER, ORGANISER, [entrant], [{"points": 1, "give-gold": 10} | WHY]),
        "award": Page(ORGANISER, ORGANISER, forms=[{"entrant": entrant, "points": 1} | WHY]),
        "withdraw-award": Page(NOBODY, ORGANISER, [c.award.uuid], [{}]),
        "scoring": Page(MEMBERS, ORGANISER, forms=[scoring]),
        "finale": Page(MEMBERS),
        "play-offs": Page(MEMBERS, ORGANISER),
        "call-off-play-offs": Page(NOBODY, ORGANISER),
        "set-up": Page(ORGANISER, ORGANISER),
        "close-season": Page(NOBODY, ORGANISER),
        "reopen-season": Page(NOBODY, ORGANISER),
        "house-rules": Page(MEMBERS),
        "edit-house-rules": Page(ORGANISER, ORGANISER, forms=[{"text": "No slings."}]),
        "rules": Page(MEMBERS),
        "rules-page": Page(MEMBERS, about=["exploration"]),
    }


def log_pages(c):
    def undoing(subject):
        return [{"previewed": c.preview(subject)} | WHY]

    return {
        "log": Page(MEMBERS),
        "entry": Page(MEMBERS, about=[c.table_dice]),
        "export-log": Page(MEMBERS, about=["json"]),
        "check-hash": Page(MEMBERS),
        "luck": Page(MEMBERS),
        "witness": Page(MEMBERS),
        # The rival was not at that table.
        "witness-dice": Page(NOBODY, ORGANISER, forms=[{"entry": c.table_dice}]),
        "witness-rule": Page(NOBODY, ORGANISER, forms=[{"required": "yes"}]),
        "undo-entry": Page(ORGANISER, ORGANISER, [c.awarded], undoing("entry")),
        "undo-battle": Page(ORGANISER, ORGANISER, [c.battle.uuid], undoing("battle")),
        "undo-sequence": Page(ORGANISER, ORGANISER, [c.sequence.uuid], undoing("sequence")),
    }


def roster_pages(c):
    band, draft, hero, sword = [c.warband.uuid], [c.draft.uuid], c.hero.id, c.sword.id

    def correction(form, **fields):
        return {"form": form} | {f"{form}-{name}": value for name, value in (fields | WHY).items()}

    corrections = [
        correction("give", item="axe", holder=hero),
        correction("take", item=sword),
        correction("lay", effect="Leg wound", holder=hero),
        correction("own", name="Hex", text="Bad luck.", kind="curse", holder=hero, by=0),
        correction("lift", effect=c.wound.id),
        correction("table", result="exploration|3 3 3", warrior=hero),
    ]
    edit = correction("warrior", name="Mara", role="hero", count=1, experience=9, advances=4)
    return {
        "new-warband": Page(PLAYERS, PLAYERS, forms=[{"type": "skaven", "name": "Rats"}]),
        "warband": Page(MEMBERS, about=band),
        "fallen": Page(MEMBERS, about=band),
        "muster": Page(OWNER, OWNER, draft, [{}]),
        "trading-post": Page(OWNER, about=band),
        "warrior": Page(MEMBERS, OWNER, [*band, hero], [{"name": "Mara"}]),
        "confirm-dismissal": Page(OWNER, about=[*band, hero]),
        "hire": Page(NOBODY, OWNER, draft, [{"type": "warrior"}]),
        "enlarge-group": Page(NOBODY, OWNER, draft, [{"warrior": c.recruits.id}]),
        "dismiss": Page(NOBODY, OWNER, band, [{"warrior": hero}]),
        "buy-item": Page(NOBODY, OWNER, draft, [{"warrior": c.recruit.id, "type": "dagger"}]),
        "return-item": Page(NOBODY, OWNER, draft, [{"item": c.new_weapon.id}]),
        "move-item": Page(NOBODY, OWNER, band, [{"item": sword, "warrior": hero}]),
        "manage-warband": Page(OWNER, OWNER, band, [{"name": "Renamed"}]),
        "retire-warband": Page(NOBODY, OWNER, band, [{}]),
        # The organiser has no seat in the owner's second league.
        "copy-warband": Page(NOBODY, OWNER, band),
        "override": Page(OWNER, OWNER, [*band, "move"], [{"item": sword, "holder": hero} | WHY]),
        "correct-warband": Page(ORGANISER, ORGANISER, band, corrections),
        "correct-warrior": Page(ORGANISER, ORGANISER, [*band, hero], [edit]),
    }


def battle_pages(c):
    band, side, sequence = [c.warband.uuid], [c.open_side.uuid], [c.sequence.uuid]
    tally = {"shown": json.dumps({}), f"result:{c.open_side.uuid}": "won"}
    answer = {"position": c.sequence.position, "question": c.question, "dice": "app"}
    return {
        "new-battle": Page(OWNER, OWNER, band, [{"opponents": c.foe.uuid}]),
        "deal": Page(NOBODY, OWNER, band, [{"action": "sell", "item": c.sword.id}]),
        "battle": Page(MEMBERS, about=[c.battle.uuid]),
        "call-off": Page(NOBODY, OWNER, [c.open_side.battle.uuid], [{}]),
        "side": Page(OWNER, OWNER, side, [tally]),
        "tally": Page(OWNER, OWNER, side),
        "throw": Page(NOBODY, OWNER, side, [{"throw": "scenario", "dice": "app"}]),
        "odds": Page(OWNER, about=side),
        "amend-battle": Page(OWNER, OWNER, [c.side.uuid], [{"shown": "{}", f"treasure:{c.side.uuid}": "2"}]),
        "take-back-result": Page(NOBODY, OWNER, [c.side.uuid]),
        "make-ready": Page(NOBODY, OWNER, side),
        "sequence": Page(MEMBERS, OWNER, sequence, [answer]),
        "retry-run": Page(NOBODY, OWNER, sequence),
        "skip-run": Page(NOBODY, ORGANISER, sequence),
        "step-back": Page(NOBODY, OWNER, sequence, [{"seen": c.last_of_sequence}]),
    }


def editor_pages(c):
    """Each is there twice: for a campaign's house rules, and for a pack of the site. Drafts are not in the ledger."""
    read_only = {
        "editor": [],
        "editor-try": [],
        "editor-download-draft": [],
        "editor-download": ["mordheim", 1],
        "editor-sheet-template": [],
    }
    with_forms = {
        "editor-yaml": [],
        "editor-tool": ["prices"],
        "editor-new": ["items"],
        "editor-section": ["numbers"],
        "editor-entry": ["items", "sword"],
        "editor-change": ["numbers"],
        "editor-publish": [],
        "editor-mend": [],
        "editor-version": [1],
        "editor-move": [],
        "editor-files": [],
        "editor-sheet": [],
    }
    pages = {}
    for prefix, who, pack in (("", ORGANISER, []), ("packs:", ADMIN, ["mordheim"])):
        pages |= {prefix + name: Page(who, NOBODY, pack + about) for name, about in read_only.items()}
        pages |= {prefix + name: Page(who, who, pack + about) for name, about in with_forms.items()}
        pages[f"{prefix}editor-discard"] = Page(NOBODY, who, pack)
    # Only a campaign moves between versions.
    return pages | {"packs:editor-move": Page(ADMIN, ADMIN, ["mordheim"], also=(404,))}


def expectations(campaign):
    parts = [site_pages, people_pages, season_pages, battle_pages, log_pages, roster_pages, editor_pages]
    # Each pages_*.py beside this file has `pages(campaign)` too.
    parts += [
        import_module(f"{__package__}.{file.stem}").pages for file in sorted(Path(__file__).parent.glob("pages_*.py"))
    ]
    return {name: page for part in parts for name, page in part(campaign).items()}
