"""What runs in each of the processes that `server` starts to answer requests."""

import atexit
import gc
import multiprocessing
import os
import threading
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any, cast
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.handlers.wsgi import WSGIHandler
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.http import HttpResponse

_this_thread = threading.local()


def load_application() -> Callable[..., Any]:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    from tournament.wsgi import application

    # A large event is very many objects that stay. At Python's own pace, looking them over takes a third of a load.
    gc.set_threshold(20_000, 5, 3)
    # Granian's threads abort with a Rust panic if they are still answering while Python is taken apart.
    atexit.register(os._exit, 0)
    connection_created.connect(close_with_thread)
    return partial(_in_one_piece, application)


def _in_one_piece(application: WSGIHandler, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
    """Granian sends a list at once. Anything else it streams, with a change of threads for each piece."""
    response = application(environ, start)
    if isinstance(response, HttpResponse):
        with closing(response):
            return [response.content]
    return cast(Iterable[bytes], response)


def close_with_thread(connection: BaseDatabaseWrapper, **signal: object) -> None:
    """Granian ends a thread that has been idle. Django would leave its connection open until a rare full collection."""
    if not hasattr(_this_thread, "closer"):
        _this_thread.closer = _Closer(connection)


@dataclass
class _Closer:
    database: BaseDatabaseWrapper

    def __del__(self) -> None:
        if self.database.connection:
            self.database.connection.close()


def _end_with_parent() -> None:
    """A process left behind by a killed parent would keep the port, with no window to close."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
