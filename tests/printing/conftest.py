from tests.leagues.club import packs  # noqa: F401
from tests.rosters.league import band, draft, league  # noqa: F401
