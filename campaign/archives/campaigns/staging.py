"""Storing a campaign in brief stages, so that on SQLite, which has one writer at a time, others save in between.

Its `Arrival` hides it until the last stage. PostgreSQL keeps no writer waiting, so there all is one transaction.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from uuid import UUID

from django.db import OperationalError, connection, transaction
from django.db.models import Q
from django.utils import timezone

from campaign.archives.campaigns.contents import in_order_of_need, route_to_chain
from campaign.archives.tables import BATCH
from campaign.engine.errors import Refused
from campaign.ledger import triggers
from campaign.ledger.models import Arrival
from campaign.packs.models import PackVersion

CUT_OFF_AFTER, FORGOTTEN_AFTER = timedelta(minutes=2), timedelta(hours=1)
LONGEST_PAUSE = 0.2
UNDER_WAY = (
    "This campaign is being imported at this moment, and will be on the home page when it is whole. "
    "If that import was cut off, try again in two minutes."
)


class Staging:
    def __init__(self, chain: UUID) -> None:
        self.chain, self.touched = chain, timezone.now()
        self.arrival = Arrival.objects.none()

    def begin(self, id: int) -> None:
        """In the transaction that stores the chain's own row."""
        Arrival.objects.create(chain_id=id, touched=self.touched)
        self.arrival = Arrival.objects.filter(pk=id, chain__uuid=self.chain)

    @contextmanager
    def stage(self) -> Iterator[None]:
        with transaction.atomic():
            began = time.monotonic()
            last, self.touched = self.touched, timezone.now()
            if not self.arrival.filter(touched=last).update(touched=self.touched):
                raise Refused("Another import of this campaign, or a restore, overtook this one.")
            yield
        if not connection.in_atomic_block:
            # SQLite has no queue. Those who wait only try now and then, so the lock must be free half of the time.
            time.sleep(min(LONGEST_PAUSE, time.monotonic() - began))


@contextmanager
def staged(chain: UUID) -> Iterator[Staging]:
    """The caller deletes the arrival in its last stage. If it fails, all that it stored is discarded."""
    now, staging = timezone.now(), Staging(chain)
    cut_off = Q(chain__uuid=chain, touched__lt=now - CUT_OFF_AFTER) | Q(touched__lt=now - FORGOTTEN_AFTER)
    for arrival in Arrival.objects.filter(cut_off).select_related("chain"):
        _discard(arrival)
    if connection.vendor == "postgresql":
        with transaction.atomic():
            yield staging
        return
    try:
        yield staging
    finally:
        with suppress(OperationalError):  # with the disk full, it stays hidden until the next import clears it
            for arrival in staging.arrival.select_related("chain"):
                _discard(arrival)


def _discard(arrival: Arrival) -> None:
    # Its importer, if it still runs, stops at its next stage. If this is cut off too, the next import goes on with it.
    if not Arrival.objects.filter(pk=arrival.pk).update(touched=timezone.now() - FORGOTTEN_AFTER):
        return
    PackVersion.objects.filter(owner=arrival.chain.uuid).delete()
    for model in reversed(in_order_of_need()):
        rows = model._base_manager.filter(**{"__".join([*(route_to_chain(model) or ()), "pk"]): arrival.pk})
        while ids := list(rows.values_list("pk", flat=True)[: BATCH * 5]):
            with transaction.atomic():
                triggers.remove(connection)
                model._base_manager.filter(pk__in=ids).delete()
                triggers.install(connection)
