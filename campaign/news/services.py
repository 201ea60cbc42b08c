"""Discord's and Slack's webhooks: which addresses are theirs, and how a message is put to each."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from django.conf import settings

from campaign.engine.errors import Refused

DISCORD = [
    f"https://{edition}{host}" for edition in ("", "ptb.", "canary.") for host in ("discord.com", "discordapp.com")
]
SLACK = ["https://hooks.slack.com", "https://hooks.slack-gov.com"]
DISCORDS_PATH = r"/api(/v\d+)?/webhooks/\d+/[\w-]+(\?thread_id=\d+)?"
SLACKS_PATH = r"/services(/[\w-]+){3}"
LONGEST = 2000  # Discord's limit on a message. Slack's is higher.
NO_PREVIEW = 1 << 2
SECONDS_TO_ANSWER, LONGEST_PAUSE = 10, 86_400
BREAK = "\N{ZERO WIDTH SPACE}"


@dataclass(frozen=True)
class Outcome:
    """`pause` is how many seconds the service asks to be left alone. A `failure` never holds the address."""

    sent: bool = False
    failure: str = ""
    pause: float = 0


def checked_address(address: str) -> str:
    parts = re.fullmatch(r"(https?://[^/?#]+)(/[!-~]*)", address, re.ASCII | re.IGNORECASE)
    origin, path = (parts[1].lower(), parts[2]) if parts else ("", "")
    if origin not in (*DISCORD, *SLACK, *settings.WEBHOOK_ORIGINS):
        raise Refused(
            "That is not a webhook of Discord or Slack. Theirs begin https://discord.com/api/webhooks/ and "
            "https://hooks.slack.com/services/. The site's admin can allow another host."
        )
    wanted = DISCORDS_PATH if origin in DISCORD else SLACKS_PATH if origin in SLACK else ".*"
    if not re.fullmatch(wanted, path, re.ASCII):
        raise Refused("That is not the whole address of a webhook. Copy it again from the channel's settings.")
    return origin + path


def name_of(address: str) -> str:
    """Of the service. Any other that is not shaped like Discord's is spoken to as Slack is."""
    return "Discord" if re.search(DISCORDS_PATH + "$", address) else "Slack"


def _inert(text: str) -> str:
    """So that no name becomes a mention, a link or an emoji."""
    return re.sub(r"([@:])(?=\S)|(?<=\w)(\.)(?=[^\W\d])", rf"\1\2{BREAK}", text)


def escaped(address: str, text: str) -> str:
    if name_of(address) == "Discord":
        return re.sub(r"[\\*_~`|<>\[\]#-]", r"\\\g<0>", _inert(text))
    return _inert(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def in_pieces(address: str, text: str, room: int) -> list[str]:
    """Split between lines, so that each piece fits that room once it is escaped."""

    def length(piece: str) -> int:
        return len(escaped(address, piece).encode("utf-16-le")) // 2

    pieces = [""]
    for line in text.splitlines():
        while length(line) > room:
            line = line[: len(line) * 3 // 4] + "…"
        if length(joined := f"{pieces[-1]}\n{line}".lstrip("\n")) <= room:
            pieces[-1] = joined
        else:
            pieces.append(line)
    return pieces


def _body(address: str, text: str, link: str) -> dict[str, Any]:
    if name_of(address) == "Discord":
        return {"content": f"{escaped(address, text)}\n{link}", "allowed_mentions": {"parse": []}, "flags": NO_PREVIEW}
    return {"text": f"{escaped(address, text)}\n{link}", "mrkdwn": False, "unfurl_links": False}


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *args: Any, **more: Any) -> None:
        return None


def _seconds(headers: Message, name: str) -> float:
    with suppress(ValueError):
        return min(LONGEST_PAUSE, max(0, float(headers.get(name, ""))))
    return 0


def send(address: str, text: str, link: str) -> Outcome:
    try:
        checked_address(address)
    except Refused:
        return Outcome(failure="This site no longer allows that host.")
    service = name_of(address)
    # Without `wait`, Discord answers before it has kept the message.
    url = f"{address}{'&' if '?' in address else '?'}wait=true" if service == "Discord" else address
    headers = {"Content-Type": "application/json", "User-Agent": "Wyrdledger"}
    request = Request(url, json.dumps(_body(address, text, link)).encode(), headers)
    try:
        with build_opener(_NoRedirects).open(request, timeout=SECONDS_TO_ANSWER) as answer:
            spent = answer.headers.get("X-RateLimit-Remaining") == "0"
            return Outcome(sent=True, pause=_seconds(answer.headers, "X-RateLimit-Reset-After") * spent)
    except HTTPError as refusal:
        with refusal:
            pause = _seconds(refusal.headers, "Retry-After")
            return Outcome(failure=_why(service, refusal.code), pause=pause)
    except (OSError, HTTPException):
        return Outcome(failure=f"{service} could not be reached.")


def _why(service: str, status: int) -> str:
    if status == 429:
        return f"{service} has asked for a pause."
    if status in (401, 403, 404, 410):
        return f"{service} no longer knows that webhook. Make a new one, and paste its address."
    if 300 <= status < 400:
        return f"{service} answered with a redirect, which is never followed."
    return f"{service} refused the post, with status {status}."
