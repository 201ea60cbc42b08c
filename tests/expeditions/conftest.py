from tests.expeditions.league import founded, league  # noqa: F401
