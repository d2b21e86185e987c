"""What runs in each of the processes that `server` starts to answer requests."""

import atexit
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any

from tournament.core import logs
from tournament.startup.listening import WithHall


def load_application() -> Callable[..., Any]:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    from tournament.wsgi import application

    # isort: split
    from tournament.startup import ahead, gateway  # They need the models, which the line above has loaded.

    # A large event is very many objects that stay. At Python's own pace, looking them over takes a third of a load.
    gc.set_threshold(20_000, 10, 50)
    # Granian's threads abort with a Rust panic if they are still answering while Python is taken apart.
    atexit.register(os._exit, 0)
    logs.write_in_background()
    if sys.platform != "win32":
        # A closed terminal hangs up on every process. The parent then stops this one, with its answers finished.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    ahead.start()
    return WithHall(gateway.Gateway(application))


def _end_with_parent() -> None:
    """Exit when the parent does. A process left behind would keep the port, with no window to close."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
