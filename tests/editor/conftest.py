from tests.editor.editing import olga  # noqa: F401
from tests.editor.rule_changes import organiser, site_admin, upgrade  # noqa: F401
from tests.rosters.league import band, draft, league  # noqa: F401
