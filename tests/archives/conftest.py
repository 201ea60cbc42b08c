from tests.leagues.club import club, packs  # noqa: F401
from tests.project.conftest import command, data, environment, free_port, wyrdledger  # noqa: F401
from tests.project.test_serve import own_database  # noqa: F401
