"""The process that `upgrading` starts, on a data folder of its own."""

import sys

import django
from django.conf import settings
from django.db import DatabaseError

from campaign.engine.errors import Refused

if __name__ == "__main__":
    django.setup()
    from campaign.archives.upgrading import REFUSED, upgrade_here

    try:
        upgrade_here(settings.DATA, sys.argv[1])
    except (Refused, DatabaseError) as error:
        print(error if isinstance(error, Refused) else f"The file is damaged: {error}.", file=sys.stderr)
        sys.exit(REFUSED)
