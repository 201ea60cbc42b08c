from typing import Any

from django.core.management.base import BaseCommand

from campaign.engine.reference import verbs_page
from rosters.schema import WarbandRules


class Command(BaseCommand):
    help = "Print the reference to the verbs and names that packs are written with."

    def handle(self, *args: Any, **options: Any) -> None:
        sections: dict[str, Any] = {name: {} for name in ("characteristics", "resources", "figures", "warbands")}
        bare = WarbandRules.model_construct(**sections)
        self.stdout.write(verbs_page(bare.glossary(), "python manage.py verbs > docs/verbs.md"), ending="")
