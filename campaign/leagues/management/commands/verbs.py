from typing import Any

from django.core.management.base import BaseCommand

from campaign.engine.reference import verbs_page


class Command(BaseCommand):
    help = "Print the reference to the verbs and names that packs are written with."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(verbs_page("python manage.py verbs > docs/verbs.md"), ending="")
