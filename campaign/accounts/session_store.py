"""Django's database sessions, read with a prepared query, since every request reads one."""

from datetime import datetime

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from campaign.speed.prepared import prepared


@prepared
def _data(key: str, now: datetime) -> QuerySet[Session, str]:
    return Session.objects.filter(session_key=key, expire_date__gt=now).values_list("session_data", flat=True)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, object]:
        key = self.session_key or ""
        if key.isascii() and key.isalnum() and (found := _data(key, timezone.now())):
            return self.decode(found[0])
        self._session_key = None
        return {}
