from tests.expeditions.league import league  # noqa: F401
