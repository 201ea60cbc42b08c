"""Collecting garbage as a request begins, when there is least to look through.

Left to itself, the collector would run in the middle of each large page, and find every object still in use.
"""

import gc
from itertools import count
from typing import Any

from django.core.signals import request_started

_requests = count(1)


def sweep_between_requests() -> None:
    gc.set_threshold(50_000, 5, 10)  # for a long job, such as an import
    request_started.connect(_sweep)


def _sweep(**signal: Any) -> None:
    number = next(_requests)
    gc.collect(0 if number % 10 else 1 if number % 100 else 2)
