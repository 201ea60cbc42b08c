"""Running the site under granian."""

import atexit
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from importlib import import_module
from typing import Any

from django.conf import settings
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from campaign.hosting import chores, network
from campaign.hosting.static_files import write_bundles

GRANIAN_LOGGING = {"loggers": {"_granian": {"propagate": True}}}  # to stderr, with the site's own errors


def serve(address: str, port: int, workers: int, *, reload: bool, when_ready: Callable[[], None]) -> None:
    """Serve until interrupted. `when_ready` is called once the site answers."""
    # Each worker starts afresh, so that none inherits a database connection or a thread.
    multiprocessing.set_start_method("spawn", force=True)
    server = Granian(
        "campaign.asgi:application",
        interface=Interfaces.ASGINL,
        websockets=False,
        address=address,
        port=port,
        workers=workers,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        reload=reload,
        reload_paths=[settings.PACKAGE.parent],
        log_level=LogLevels.error,
        log_dictconfig=GRANIAN_LOGGING,
    )
    if hasattr(signal, "SIGHUP"):
        # Closing the terminal should stop the server, unless it is under nohup. Granian would reload.
        ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        on_hang_up = signal.SIG_IGN if ignored else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hang_up))
    threading.Thread(target=_await_port, args=(address, port, when_ready), daemon=True).start()
    server.serve(target_loader=_load_worker, wrap_loader=False)


def _await_port(address: str, port: int, when_ready: Callable[[], None]) -> None:
    while not network.is_listening(address, port):
        time.sleep(0.05)
    when_ready()


def _load_worker() -> Any:
    # Granian's threads can outlive its worker's loop, and abort the process if they meet Python shutting down.
    atexit.register(os._exit, 0)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    application = import_module("campaign.asgi").application
    import_module(settings.ROOT_URLCONF)  # now, so that the first visitor does not wait for it
    if settings.DEBUG:
        write_bundles()
    sys.setswitchinterval(0.0001)  # or beside a long job, a page would wait 5 ms after each row that it reads
    chores.start()
    return application


def _stop_with_parent() -> None:
    """A worker that outlived a killed server would hold on to the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
