from tests.exploration.club_night import night  # noqa: F401
from tests.leagues.club import club, packs  # noqa: F401
from tests.trust.table import table  # noqa: F401
