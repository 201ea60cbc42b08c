"""Running the site under granian."""

import ctypes
import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.urls import get_resolver

from campaign import network
from campaign.environment import THREADS, addresses
from campaign.speed.sweeping import sweep_between_requests

FORKS = sys.platform == "linux"  # a fork starts at once and shares memory, but is safe only there
M_ARENA_MAX = -8
GRANIAN_LOGGING = {"loggers": {"_granian": {"propagate": True}}}  # to stderr, with the site's own errors


def run_apart(*tasks: Callable[[], None]) -> None:
    """In a process that then ends, since a forked worker would inherit whatever memory they leave behind."""
    if not FORKS:
        for task in tasks:
            task()
        return
    context = multiprocessing.get_context("fork")
    hearing, telling = context.Pipe(duplex=False)

    def work() -> None:
        try:
            for task in tasks:
                task()
        except CommandError as refusal:
            telling.send(str(refusal))
        except KeyboardInterrupt:
            sys.exit(130)

    process = context.Process(target=work)
    process.start()
    try:
        process.join()
    finally:
        process.join()  # when told to stop too, so that this process is the last to have the database open
    if hearing.poll() or process.exitcode:
        raise CommandError(hearing.recv() if hearing.poll() else "The site could not be made ready.")


def serve(address: str, port: int, workers: int, when_ready: Callable[[], None]) -> None:
    """Serve until interrupted. `when_ready` is called once the port answers."""
    # Read as granian's allocator loads. It would keep 2 MB in each worker for threads that ask little of it.
    os.environ.setdefault("_RJEM_MALLOC_CONF", "narenas:1,tcache:false")
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    if FORKS:
        settings.LAN_URL, settings.ALLOWED_HOSTS = addresses()  # found since the settings were read
        _load_site()
        _disconnect()
        _share_one_heap()
        _share_one_page_cache()
        gc.collect()
        gc.freeze()  # or the collector would touch, and so copy, every page that the workers share
        sweep_between_requests()
    multiprocessing.set_start_method("fork" if FORKS else "spawn", force=True)
    server = Granian(
        "campaign.wsgi:application",
        interface=Interfaces.WSGI,
        address=address,
        port=port,
        workers=workers,
        blocking_threads=THREADS,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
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


def _load_worker() -> Callable[..., Any]:
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    return _load_site()


def _load_site() -> Callable[..., Any]:
    from campaign.wsgi import application

    get_resolver().check()  # imports the common views now, so that the first visitor does not wait for it
    return application


def _share_one_heap() -> None:
    """glibc would give each thread a heap of its own, which gains nothing while only one runs at a time."""
    if set_option := getattr(ctypes.CDLL(None), "mallopt", None):
        set_option(M_ARENA_MAX, 1)


def _share_one_page_cache() -> None:
    """SQLite would keep 2 MB of the file for each thread. The system keeps one copy for them all."""
    if connection.vendor == "sqlite":
        connection.settings_dict["OPTIONS"]["init_command"] += "; PRAGMA cache_size=-128"


def _disconnect() -> None:
    """No connection may cross a fork."""
    connection.close()
    if close_pool := getattr(connection, "close_pool", None):
        close_pool()


def _stop_with_parent() -> None:
    """A worker that outlived a killed server would hold on to the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
