from tests.rosters.league import band, draft, league  # noqa: F401
