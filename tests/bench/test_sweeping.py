import gc
import weakref

import pytest
from django.core.signals import request_started

from campaign.speed import sweeping


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def worker():
    threshold = gc.get_threshold()
    sweeping.sweep_between_requests()
    gc.disable()  # so that only a sweep can collect
    yield
    gc.enable()
    request_started.disconnect(sweeping._sweep)
    gc.set_threshold(*threshold)


@pytest.mark.django_db
@pytest.mark.parametrize(("aged", "requests"), [(None, 1), (0, 10), (2, 100)])
def test_garbage_of_any_age_goes_within_a_hundred_requests(worker, client, aged, requests):
    knot = Knot()
    still_there = weakref.ref(knot)
    if aged is not None:
        gc.collect(aged)
    del knot
    assert still_there() is not None
    for _ in range(requests):
        client.get("/health/")
    assert still_there() is None
