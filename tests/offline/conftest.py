from tests.exploration.club_night import night  # noqa: F401
