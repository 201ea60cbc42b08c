from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.db import connection
from django.template.defaultfilters import pluralize

from campaign.hosting.commands import OF_DJANGO, PlainCommand
from campaign.hosting.progress import Progress
from campaign.leagues.naming import campaign_named
from campaign.ledger.models import Chain
from campaign.ledger.verifying import verify_chain

WORTH_COUNTING = 5_000  # entries; a shorter log is done in a moment


class Command(PlainCommand):
    help = "Check each campaign's hash chain, and that its rosters and results agree with its entries."
    suppressed_base_arguments = OF_DJANGO

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slugs", nargs="*", metavar="CAMPAIGN", help="as in its address; all if none is given")

    def handle(self, *args: Any, slugs: list[str], **options: Any) -> None:
        if Chain._meta.db_table not in connection.introspection.table_names():
            raise CommandError("This database has no ledger. Check WYRDLEDGER_DATA and DATABASE_URL.")
        # By chain rather than by campaign, so that a ledger whose campaign row is gone is reported too.
        chains = Chain.objects.filter(arrival=None).select_related("campaign").order_by("pk")
        if slugs:
            chains = chains.filter(campaign__in=[campaign_named(slug) for slug in slugs])
        faults = []
        for chain in chains:
            campaign = getattr(chain, "campaign", None)
            name = f"{campaign.name} ({campaign.slug})" if campaign else f"Chain {chain.uuid}"
            progress = Progress(self.stderr if options["verbosity"] and chain.length >= WORTH_COUNTING else None)
            progress.stage(f"Verifying {name}", chain.length, "entries")
            try:
                fault = verify_chain(chain, progress)
            finally:
                progress.close()
            if fault:
                faults.append(f"{name}: {fault}.")
            else:
                entries = f"{chain.length:,} entr{pluralize(chain.length, 'y,ies')}"
                self.stdout.write(f"{name}: intact. {entries}, latest hash {chain.head}")
        if faults:
            raise CommandError("\n".join([f"Faults in {len(faults)} of {len(chains)} campaigns.", *faults]))
        if not chains:
            self.stdout.write("There are no campaigns to verify.")
