"""A later release: this one, with an app whose second migration reshapes its first."""

from campaign.settings import *  # noqa: F403
from campaign.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.system.releases.later"]
