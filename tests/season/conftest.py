from tests.exploration.club_night import night  # noqa: F401
from tests.leagues.club import packs  # noqa: F401
from tests.season.league import league  # noqa: F401
