"""Print the report of one benchmark, in the installation that `databases` made for it."""

import sys

import django
from django.utils.module_loading import import_string

if __name__ == "__main__":
    django.setup()
    from campaign.devtools.bench.measuring import progress
    from campaign.hosting.startup import prepare_database

    prepare_database()
    for line in import_string(sys.argv[1])():
        progress.close()
        print(line)
