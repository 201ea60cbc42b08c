from typing import Any

from campaign.engine.prose.verb_reference import verbs_page
from campaign.hosting.commands import PlainCommand


class Command(PlainCommand):
    help = "Print the reference to the verbs and names that packs are written with."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(verbs_page("python manage.py verbs > docs/verbs.md"), ending="")
