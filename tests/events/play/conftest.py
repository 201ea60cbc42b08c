from tests.events.play.theatre import war  # noqa: F401
