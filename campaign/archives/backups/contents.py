"""The tables whose rows no backup holds and no restore brings back."""

from campaign.archives.tables import Model, name_of

# A session's key signs its holder in, and the name typed at a failed sign-in is often a password.
APPS_LEFT_EMPTY = {"sessions", "axes"}
LEFT_EMPTY = {"accounts.firstadminlink", "accounts.usage", "archives.latestbackup"}


def is_left_empty(model: Model) -> bool:
    return model._meta.app_label in APPS_LEFT_EMPTY or name_of(model) in LEFT_EMPTY
