"""What reaches Django of a request, and when."""

import asyncio

import pytest

from campaign.hosting import intake


def passed_on(pieces, length, headers=()):
    """The headers and the body that the application gets. A piece that is None never arrives."""
    pieces, got = list(pieces), {"body": b""}

    async def receive():
        if (piece := pieces.pop(0)) is None:
            await asyncio.Event().wait()
        return {"type": "http.request", "body": piece, "more_body": bool(pieces)}

    async def application(scope, receive, send):
        got.update(headers=dict(scope["headers"]), unread=len(pieces))
        message = {"more_body": True}
        while message["more_body"]:
            message = await receive()
            got["body"] += message["body"]

    scope = {"path": "/", "headers": [(b"content-length", str(length).encode()), *headers]}
    asyncio.run(intake.WholeRequests(application)(scope, receive, None))
    return got


@pytest.mark.parametrize("size", [10, intake.IN_MEMORY])
def test_the_application_starts_only_when_the_whole_body_is_in(size):
    got = passed_on([b"a" * size, b"b" * size, b"c" * size], 3 * size)
    assert (got["unread"], got["body"]) == (0, b"a" * size + b"b" * size + b"c" * size)


@pytest.mark.parametrize("pieces", [[b"half"], [b"half", None]], ids=["broken off", "stalled"])
def test_part_of_a_body_is_never_passed_on(pieces, monkeypatch):
    monkeypatch.setattr(intake, "SECONDS_FOR_A_PIECE", 0.01)
    with pytest.raises(ConnectionError):
        passed_on(pieces, 8)


def test_a_body_past_the_limit_is_not_waited_for(settings):
    with pytest.raises(ConnectionError):
        passed_on([None], settings.LARGEST_REQUEST + 1)


def test_a_header_cannot_pose_as_the_proxys_by_its_underscores():
    headers = [(b"x-forwarded-for", b"192.0.2.1"), (b"x_forwarded_for", b"192.0.2.2")]
    assert passed_on([], 0, headers)["headers"] == {b"content-length": b"0", b"x-forwarded-for": b"192.0.2.1"}
