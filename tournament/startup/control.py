"""Lets another program, such as a window, run the server and stop it with a backup. It needs no signal and no Django.

    server = ServerProcess()       # under a `__main__` guard, with TOUYOU_DATA in the environment if it is wanted
    server.status()                # from time to time: Starting, Running, Failed or Stopped
    server.stop()                  # then go on asking, or call `wait`

If that program ends without stopping the server, it stops all the same, with a backup.
"""

import logging
import multiprocessing
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path

from tournament.startup.console import advice_on

LOOKS_EVERY_SECONDS = 1


@dataclass(frozen=True)
class Starting:
    pass


@dataclass(frozen=True)
class Running:
    port: int
    link: str
    """What to open in this computer's browser: the first account's link until there is an account."""
    data_folder: Path
    hall_is_open: bool
    hall_address: str
    """What phones open. Empty if the hall is closed or the computer is on no network."""


@dataclass(frozen=True)
class Failed:
    chinese: str
    english: str
    restore_helps: bool = False


@dataclass(frozen=True)
class Stopped:
    backup: Path | None
    """None if there is no event, or if it failed."""
    troubles: list[tuple[str, ...]]
    """Each in Chinese, then in English, then perhaps its cause."""


Status = Starting | Running | Failed | Stopped


class ServerProcess:
    def __init__(self, port: int | None = None) -> None:
        """Start the server on this port, or else on the one it last had. A busy one is stepped over."""
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._status: Status = Starting()
        self._process = context.Process(target=_run, args=(theirs, port), name="touyou")
        self._process.start()
        theirs.close()

    def status(self) -> Status:
        """Return how the server stands, without waiting."""
        try:
            while self._pipe.poll():
                self._status = self._pipe.recv()
        except (EOFError, OSError):
            if isinstance(self._status, Starting | Running):
                self._status = _unexpected_end()
        return self._status

    def stop(self) -> None:
        with suppress(OSError):  # It has ended already.
            self._pipe.send(None)

    def wait(self, seconds: float | None = None) -> Status:
        """Wait until the server has ended and let go of its data folder, and return how it stands."""
        self.status()  # A full pipe would hold it up.
        self._process.join(seconds)
        return self.status()


def _unexpected_end(cause: str = "") -> Failed:
    return Failed(
        f"头游意外停止，已保存的数据不受影响。请重新启动；原因记在数据文件夹的 errors.log 中。{cause}",
        f"Touyou stopped unexpectedly. Everything saved is safe. Start it again, or see errors.log. {cause}".strip(),
    )


def _run(pipe: Connection, port: int | None) -> None:
    stop, sending = threading.Event(), threading.Lock()

    def listen() -> None:
        with suppress(EOFError, OSError):
            pipe.recv()
        stop.set()

    def report(status: Status) -> None:
        with sending, suppress(OSError):
            if not (isinstance(status, Running) and stop.is_set()):
                pipe.send(status)

    threading.Thread(target=listen, daemon=True).start()
    try:
        end: Status = _serve(port, stop, report)
    except (Exception, SystemExit) as error:
        if advice := advice_on(error):
            end = Failed(advice.chinese, advice.english, advice.restore_helps)
        else:
            logging.getLogger(__name__).exception("Touyou stopped unexpectedly.")
            end = _unexpected_end(repr(error))
    stop.set()
    report(end)


def _serve(wanted_port: int | None, stop: threading.Event, report: Callable[[Status], None]) -> Stopped:
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.settings"
    django.setup()

    from django.conf import settings
    from django.db import DatabaseError

    from tournament.core import network
    from tournament.models import User
    from tournament.startup import database, running, server

    def keep_reporting() -> None:
        last, way_in = None, running.way_in()
        while not stop.is_set():
            # A restore may be under way, and on Windows psutil fails if an adapter goes while it looks.
            with suppress(DatabaseError, OSError, RuntimeError):
                link = server.own_address(port, "/" if User.objects.exists() else way_in)
                status = Running(port, link, settings.DATA_DIR, network.serves_the_hall(), network.hall_address())
                if status != last:
                    report(last := status)
            stop.wait(LOOKS_EVERY_SECONDS)

    with database.data_folder_claimed():
        running.prepare()
        port = server.first_free_port(wanted_port)  # Only now, or a failed start would forget the port on paper.
        running.serve(port, server.process_count(None), keep_reporting, stop=stop)
        return Stopped(*database.put_away())
