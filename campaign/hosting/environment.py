"""What the settings take from the machine: the data folder, the secret key, the database, the address and e-mail."""

import os
import secrets
import tempfile
from dataclasses import dataclass, field
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"
THREADS = 3  # of each worker for pages, and as many for forms. A PostgreSQL pool also has room for the chores.
# Both are under the 25 s for which a page waits for its form (base.html), so that it hears the cause.
SECONDS_FOR_LOCK = 20
SECONDS_TO_CONNECT = 10
SMTP_PORTS = {"starttls": 587, "tls": 465, "none": 25}


class CannotStart(Exception):
    """Something that the admin must put right. Not `ImproperlyConfigured`, which Django reports late or never."""


def default_folder() -> Path:
    return platformdirs.user_data_path("wyrdledger", False)


def data_folder() -> Path:
    chosen = os.environ.get("WYRDLEDGER_DATA")
    folder = Path(chosen).expanduser().absolute() if chosen else default_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise CannotStart(
            f"Cannot write to the data folder {folder}: {reason}. Set WYRDLEDGER_DATA to one that you can write to."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    if given := os.environ.get("WYRDLEDGER_SECRET_KEY"):
        return given
    path = folder / "secret-key"
    try:
        if not path.exists():
            # Written aside (mode 0600) and then moved, so that a crash leaves no half-written key.
            with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
            _put_unless_there(Path(draft.name), path)
        key = path.read_text().strip()
    except OSError as error:
        raise CannotStart(f"Cannot use the secret key {path}: {error.strerror}.") from error
    if not key:
        raise CannotStart(f"The secret key {path} is empty. Delete it to get a new one; everyone then signs in again.")
    return key


def _put_unless_there(draft: Path, path: Path) -> None:
    """Of two servers that start at once, both must end up with the same key."""
    try:
        os.link(draft, path)
    except OSError:
        if not path.exists():  # a file system without links
            draft.replace(path)
    draft.unlink(missing_ok=True)


def database(folder: Path) -> dict[str, Any]:
    chosen: dict[str, Any] = {"ENGINE": SQLITE, "NAME": folder / "wyrdledger.sqlite3"}
    if url := os.environ.get("DATABASE_URL"):
        try:
            chosen = dict(dj_database_url.parse(url))
        except ValueError:
            chosen = {}
    given = chosen.get("OPTIONS", {})
    if chosen.get("ENGINE") == POSTGRESQL:
        # The TCP options notice a server that has vanished without closing its connections.
        options = {"connect_timeout": SECONDS_TO_CONNECT, "keepalives_idle": 10, "tcp_user_timeout": 30_000, **given}
        # Behind a lock that is never let go, every thread would otherwise wait for ever.
        # No query of ours runs long enough to repay compiling it.
        options["options"] = f"-c lock_timeout={SECONDS_FOR_LOCK}s -c jit=off {given.get('options', '')}".strip()
        wait = options["connect_timeout"] or SECONDS_TO_CONNECT
        # Left to retry for minutes, with ever longer pauses, the pool would be slow to find the database back.
        pool = {"min_size": 1, "max_size": 2 * THREADS + 4, "timeout": wait, "reconnect_timeout": 1}
        return chosen | {"CONN_HEALTH_CHECKS": True, "OPTIONS": {"pool": pool, **options}}
    if chosen.get("ENGINE") == SQLITE:
        # Writers queue for the lock as they begin; by default they would fail on meeting one another.
        queueing = {"transaction_mode": "IMMEDIATE", "timeout": SECONDS_FOR_LOCK}
        # A commit is on the disk before anyone is told "Saved". Builds of SQLite differ, and macOS needs the last.
        pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
        options = {**queueing, "init_command": pragmas, **given}
        return chosen | {"CONN_MAX_AGE": None, "OPTIONS": options}
    # The value is not repeated, because it may hold a password.
    raise CannotStart("DATABASE_URL should look like postgres://user:password@host:5432/name. Unset it to use SQLite.")


def developing() -> bool:
    """`serve` sets this for its workers: on with `--dev`, which is for loopback alone, and otherwise off."""
    return os.environ.get("WYRDLEDGER_DEV") == "on"


def public_url() -> str:
    """`WYRDLEDGER_URL` as an origin (https://league.example.org), or "" when the server has no public name."""
    given = os.environ.get("WYRDLEDGER_URL", "").strip().lower().rstrip("/")
    if not given:
        return ""
    try:
        parts = urlsplit(given)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and "@" not in given
    except ValueError:
        usable = False
    if not usable or given != f"{parts.scheme}://{parts.netloc}":
        raise CannotStart(f"WYRDLEDGER_URL should look like https://league.example.org, with no path. It is {given!r}.")
    return given


def addresses() -> tuple[str, list[str]]:
    """The best URL for phones on the wifi, if `serve --lan` has named any, and every host name of the site."""
    lan_urls = os.environ.get("WYRDLEDGER_LAN_URLS", "").split()
    hosts = [str(urlsplit(url).hostname) for url in (public_url(), *lan_urls) if url]
    return next(iter(lan_urls), ""), ["localhost", "127.0.0.1", "[::1]", *hosts]


def backup_copies() -> Path | None:
    chosen = os.environ.get("WYRDLEDGER_BACKUP_COPIES")
    return Path(chosen).expanduser().absolute() if chosen else None


def webhook_origins() -> list[str]:
    """Where organisers may have news posted, besides Discord and Slack."""
    origins = os.environ.get("WYRDLEDGER_WEBHOOK_HOSTS", "").lower().replace(",", " ").split()
    return [(origin if "://" in origin else f"https://{origin}").rstrip("/") for origin in origins]


@dataclass(frozen=True)
class Smtp:
    """The mail server. With no `host`, the site sends no e-mail."""

    host: str = ""
    port: int = 25
    security: str = "none"
    user: str = ""
    password: str = field(default="", repr=False)
    sender: str = ""


def smtp() -> Smtp:
    def given(name: str) -> str:
        return os.environ.get(f"WYRDLEDGER_SMTP_{name}", "").strip()

    if not (host := given("HOST")):
        return Smtp()
    if "/" in host or "@" in host or host.count(":") == 1:
        raise CannotStart("WYRDLEDGER_SMTP_HOST should be a bare name such as smtp.example.org, with no port.")
    security = given("SECURITY").lower() or ("tls" if given("PORT") == "465" else "starttls")
    if security not in SMTP_PORTS:
        raise CannotStart(f"WYRDLEDGER_SMTP_SECURITY should be one of {', '.join(SMTP_PORTS)}. It is {security!r}.")
    port = given("PORT") or str(SMTP_PORTS[security])
    if not (port.isdecimal() and len(port) <= 5 and 0 < int(port) < 2**16):
        raise CannotStart(f"WYRDLEDGER_SMTP_PORT should be a number from 1 to 65535. It is {port!r}.")
    sender = given("FROM") or given("USER")
    if "@" not in parseaddr(sender)[1] or not sender.isprintable():
        raise CannotStart("Set WYRDLEDGER_SMTP_FROM to the address that e-mail comes from, such as league@example.org.")
    return Smtp(host, int(port), security, given("USER"), os.environ.get("WYRDLEDGER_SMTP_PASSWORD", ""), sender)
