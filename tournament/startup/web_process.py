"""What runs in each of the processes that `server` starts to answer requests."""

import atexit
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from typing import Any, cast
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.handlers.wsgi import WSGIHandler
from django.db.backends.signals import connection_created
from django.http import HttpResponse

from tournament.startup.connections import close_abandoned


def load_application() -> Callable[..., Any]:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    from tournament.wsgi import application

    # A large event is very many objects that stay. At Python's own pace, looking them over takes a third of a load.
    gc.set_threshold(20_000, 5, 3)
    # Granian's threads abort with a Rust panic if they are still answering while Python is taken apart.
    atexit.register(os._exit, 0)
    connection_created.connect(close_abandoned)
    if sys.platform != "win32":
        # A closed terminal hangs up on every process. The parent then stops this one, with its answers finished.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    return partial(_respond_with_whole_body, application)


def _respond_with_whole_body(
    application: WSGIHandler, environ: WSGIEnvironment, start: StartResponse
) -> Iterable[bytes]:
    """Return the body as a list, which granian sends at once.

    It streams anything else, changing threads each time.
    """
    response = application(environ, start)
    if isinstance(response, HttpResponse):
        with closing(response):
            return [response.content]
    return cast(Iterable[bytes], response)


def _end_with_parent() -> None:
    """Exit when the parent does. A process left behind would keep the port, with no window to close."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
