"""Runs the application under granian."""

import errno
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from pathlib import Path

from django.conf import settings
from django.db import connection
from granian import Granian
from granian.constants import Interfaces

from tournament.core import logs
from tournament.startup.console import CannotStart
from tournament.startup.listening import CONNECTIONS, LOOPBACK, granian_options
from tournament.startup.web_process import load_application

DEFAULT_PORT = 8000
PORTS_TRIED = 20
MOST_ON_SQLITE, MOST_ON_POSTGRESQL = 2, 4
"""Web processes, unless told otherwise. Each holds its own copy of a busy event."""


def check_port(host: str, port: int) -> None:
    """Refuse a port that is in use. Granian would share it with another granian, each answering half the requests."""
    if not 0 < port < 2**16:
        raise CannotStart(f"端口应在 1 到 65535 之间，不能是 {port}。", f"A port is from 1 to 65535, not {port}.")
    other = DEFAULT_PORT + 1 if port == DEFAULT_PORT else DEFAULT_PORT
    try:
        with socket.create_server((host, port)):
            pass
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise CannotStart(
                f"系统不允许使用端口 {port}。请换一个端口，例如加上 --port {other}。",
                f"This computer does not allow port {port} to be used. Choose another, such as --port {other}.",
            ) from error
    else:
        # Windows and macOS let a listener on one address stand beside a listener on all of them.
        if not _answers(port):
            return
    raise CannotStart(
        f"端口 {port} 已被占用。头游可能已在另一个窗口运行：请打开 http://{LOOPBACK}:{port}/ 看看，"
        f"或加上 --port {other} 换一个端口。",
        f"Port {port} is in use. Touyou may be running in another window: look at http://{LOOPBACK}:{port}/, "
        f"or add --port {other} to use another port.",
    )


def first_free_port(wanted: int | None) -> int:
    """Return the wanted port or the next that is free. With no wish it is the last one found, which is on paper."""
    first = wanted or last_port() or DEFAULT_PORT
    # Windows reserves ports for its virtual machines by the hundred.
    for port in chain(range(first, first + PORTS_TRIED), range(first + 1000, first + 1000 * PORTS_TRIED, 1000)):
        with suppress(CannotStart):
            check_port(LOOPBACK, port)
            _port_file().write_text(str(port))
            return port
    raise CannotStart(
        f"从 {first} 起的端口都无法使用。请重启电脑后再试，或检查安全软件是否拦截了头游。",
        f"No port from {first} on can be used. Restart the computer, or see whether security software blocks Touyou.",
    )


def last_port() -> int | None:
    with suppress(OSError, ValueError):
        return int(_port_file().read_text())
    return None


def _port_file() -> Path:
    return Path(settings.DATA_DIR) / "port"


def own_address(port: int, path: str) -> str:
    """Return the address at which whoever started the server opens a page."""
    return (settings.PUBLIC_URL or f"http://{LOOPBACK}:{port}") + path


def process_count(wanted: int | None) -> int:
    if wanted is None:
        if sys.platform != "linux":
            return 1
        return min(os.cpu_count() or 1, MOST_ON_SQLITE if connection.vendor == "sqlite" else MOST_ON_POSTGRESQL)
    if wanted < 1 or (wanted > 1 and sys.platform == "win32"):
        raise CannotStart(
            "--processes 至少为 1；在 Windows 上只能是 1。", "--processes is at least 1, and on Windows only 1."
        )
    return wanted


def run(host: str, port: int, processes: int, when_ready: Callable[[], None], stop: threading.Event | None) -> None:
    """Serve until interrupted, or until `stop` is set."""
    _allow_many_sockets()
    # For the workers. Given a heap for each thread, glibc keeps what one frees from the others.
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")
    # As on Windows, so that a worker inherits no thread and no database connection.
    multiprocessing.set_start_method("spawn", force=True)
    server = Granian(
        "tournament.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.ASGI,
        workers=processes,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        **granian_options(),
    )
    logs.write_in_background()
    if sys.platform != "win32":
        # Granian takes a hang-up for an order to reload, and would outlive its closed terminal.
        under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        server.on_startup(
            lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN if under_nohup else signal.getsignal(signal.SIGTERM))
        )
    server.on_startup(_handle_signals_on_a_thread)
    threading.Thread(target=_call_once_listening, args=(port, when_ready), daemon=True).start()
    if stop:
        interrupt: Callable[[], object] = server.signal_handler_interrupt
        threading.Thread(target=lambda: stop.wait() and interrupt(), daemon=True).start()
    server.serve(target_loader=load_application, wrap_loader=False)


def _handle_signals_on_a_thread() -> None:
    """Call the handler of each signal from a thread, as soon as it arrives.

    Python calls handlers on the main thread, which granian keeps waiting. On Windows before Python 3.14 no signal
    ends that wait, so Ctrl+C would go unheard. The main thread calls the handler again when it wakes, to no effect.
    """
    receiver, sender = socket.socketpair()
    sender.setblocking(False)
    signal.set_wakeup_fd(sender.fileno())

    def listen() -> None:
        with receiver, sender:
            while received := receiver.recv(1):
                if callable(handler := signal.getsignal(received[0])):
                    handler(received[0], None)

    threading.Thread(target=listen, daemon=True).start()


def _call_once_listening(port: int, action: Callable[[], None]) -> None:
    while not _answers(port):
        time.sleep(0.05)
    action()


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(0.25)
        return probe.connect_ex((LOOPBACK, port)) == 0


def _allow_many_sockets() -> None:
    """Raise the limit on open files. Each phone keeps a connection, and macOS starts with room for only 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        needed = 2 * CONNECTIONS + 256  # A connection may also have a body on the disk.
        wanted = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
