from django.contrib.auth.backends import ModelBackend
from django.db.models import QuerySet

from campaign.accounts.models import User
from campaign.speed.prepared import prepared


@prepared
def _active(id: int) -> QuerySet[User]:
    return User.objects.filter(pk=id, is_active=True)


class PasswordBackend(ModelBackend):
    """Django's own, with a prepared query for the user, since every request reads one."""

    def get_user(self, user_id: int) -> User | None:
        return next(iter(_active(user_id)), None)
