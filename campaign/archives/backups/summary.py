from collections.abc import Mapping

from django.template.defaultfilters import pluralize


def summary(counts: Mapping[str, int]) -> str:
    """What a backup holds, given the number of rows in each table."""
    accounts, campaigns, entries = (counts.get(name, 0) for name in ("accounts.user", "ledger.chain", "ledger.entry"))
    return (
        f"{accounts:,} account{pluralize(accounts)}, {campaigns:,} campaign{pluralize(campaigns)} "
        f"and {entries:,} log entr{pluralize(entries, 'y,ies')}"
    )
