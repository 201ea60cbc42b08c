"""The process that `schedule` starts. If it fails, its last line is the cause."""

import os
import signal
import sys

import django
from django.db import DatabaseError

from campaign.engine.errors import Refused
from campaign.hosting.environment import CannotStart

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # the server clears up after it
    try:
        django.setup()
        from campaign.archives.backups.daily import back_up_if_due

        os.nice(10)  # players come first
        back_up_if_due()
    except (Refused, CannotStart) as refusal:
        sys.exit(str(refusal))
    except DatabaseError as error:
        sys.exit(f"The database could not be read: {' '.join(str(error).split())}")
