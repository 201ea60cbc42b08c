from tests.leagues.club import club, packs  # noqa: F401
