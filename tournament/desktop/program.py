"""What the window's buttons do. Nothing here knows of Tk, and only the backup at shutdown makes its caller wait."""

import logging
import webbrowser
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urljoin

from django.db import connection
from django.urls import reverse

from scoring.messages import Message, Refusal
from scoring.messages import gettext_noop as _
from tournament.backups.services.making import back_up_on_stopping
from tournament.desktop import chores
from tournament.desktop.chores import Damage, Offer
from tournament.startup.control import Failed, Running, ServerProcess, Starting, Status, Stopped
from tournament.startup.server import last_port

logger = logging.getLogger(__name__)

Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class Chore:
    doing: Message
    outcome: Future[Any]
    then: Callable[[Any], object]


class Program:
    def __init__(self) -> None:
        self.status: Status = Stopped(None, [])
        self.chore: Chore | None = None
        self.damage: Damage | None = None
        self.notice: Message | None = None
        self.former_port: int | None = None
        self.stopping = self.closing = False
        self._server: ServerProcess | None = None
        self._after_stopping: Callable[[], None] | None = None
        self._thread = ThreadPoolExecutor(max_workers=1)

    @property
    def busy(self) -> bool:
        return bool(self.chore) or self.stopping or isinstance(self.status, Starting)

    @property
    def closed(self) -> bool:
        return self.closing and not (self._server or self.chore)

    @property
    def hall_is_open(self) -> bool:
        return isinstance(self.status, Running) and self.status.hall_is_open

    def look(self) -> None:
        """Take in what the server and the chore have done since the last look."""
        if (chore := self.chore) and chore.outcome.done():
            self.chore = None
            if error := chore.outcome.exception():
                self._report(error)
            elif not self.closing:
                chore.then(chore.outcome.result())
        if self._server:
            before, self.status = self.status, self._server.status()
            if isinstance(self.status, Failed | Stopped):
                if not self.chore:
                    self._take_in_the_end(self._server)
            elif isinstance(before, Starting) and isinstance(self.status, Running) and not self.stopping:
                self.open_browser()

    def start(self, port: int | None = None) -> None:
        def launch(_waited: None) -> None:
            self.former_port = port or self.former_port or last_port()
            self._server, self.status = ServerProcess(port), Starting()

        self.damage = None
        self._do(_("Starting…"), chores.wait_for_last_server, launch)

    def stop(self, then: Callable[[], None] | None = None) -> None:
        if self._server:
            self.notice, self.stopping, self._after_stopping = None, True, then
            self._server.stop()

    def close(self, *, unattended: bool = False) -> None:
        """Stop and close. If the last backup has trouble, stay open to say so, unless nobody is there to read it."""

        def stay_if_in_trouble() -> None:
            self.closing = isinstance(self.status, Stopped) and not self.status.troubles

        self.closing = True
        self.stop(then=None if unattended else stay_if_in_trouble)

    def back_up_for_shutdown(self) -> None:
        """Back up before returning, as Windows may then end every process. Serve on, as it may also think again."""
        if isinstance(self.status, Running):
            try:
                _with_own_connection(back_up_on_stopping)
            except Exception as error:
                self._report(error)

    def return_to_former_port(self) -> None:
        self.stop(then=lambda: self.start(self.former_port))

    def open_browser(self, path: str = "") -> None:
        if isinstance(self.status, Running) and not webbrowser.open(link := urljoin(self.status.link, path)):
            self.notice = Message(_("No browser could be opened. Type this into one: %(link)s"), link=link)

    def open_hall_switch(self) -> None:
        """Open the switch's page, which tells of the firewall's question first. With no account yet, make one."""
        self._do(
            _("One moment…"),
            chores.account_names,
            lambda names: self.open_browser(reverse("hall-switch") if names else ""),
        )

    def reset_password(self, choose: Callable[[list[str]], str | None]) -> None:
        def open_link(names: list[str]) -> None:
            if not names:
                self.open_browser()
            elif name := names[0] if len(names) == 1 else choose(names):
                self._do(_("One moment…"), lambda: chores.new_password_path(name), self.open_browser)

        self._do(_("One moment…"), chores.account_names, open_link)

    def add_samples(self) -> None:
        self._do(_("Adding the sample contests…"), chores.add_samples, self.open_browser)

    def look_for_backups(self, folder: Path) -> None:
        def offer(offers: tuple[Offer, ...]) -> None:
            self.damage = self.damage and replace(self.damage, offers=offers)

        self.notice = None
        self._do(_("Looking for backups…"), lambda: chores.offers_in(folder), offer)

    def restore(self, offer: Offer) -> None:
        def start_again(_restored: None) -> None:
            text = _("The backup of %(time)s is restored. Enter again any result that came in after it.")
            self.notice = Message(text, time=offer.time)
            self.start()

        self._do(_("Restoring…"), lambda: chores.restore(offer), start_again)

    def _take_in_the_end(self, server: ServerProcess) -> None:
        status, then = self.status, self._after_stopping
        self._server, self._after_stopping, self.stopping = None, None, False
        if then:
            then()

        def diagnose(end: Failed | Stopped) -> Damage | None:
            server.wait()  # It may still have the database open.
            return chores.damage_behind(end)

        def keep(damage: Damage | None) -> None:
            self.damage = damage

        # Damage that a start does not meet fails pages and backups, and can be cured only once the server has stopped.
        if isinstance(status, Failed) or (isinstance(status, Stopped) and status.troubles and not status.backup):
            self._do(_("One moment…"), partial(diagnose, status), keep)

    def _do(self, doing: str, work: Callable[[], Outcome], then: Callable[[Outcome], object]) -> None:
        """Work in the background, and have a later `look` pass the outcome on. A second click does nothing."""
        if not self.chore:
            self.chore = Chore(Message(doing), self._thread.submit(_with_own_connection, work), then)

    def _report(self, error: BaseException) -> None:
        if isinstance(error, Refusal):
            self.notice = error.message
        else:
            logger.error("The window could not do what was asked.", exc_info=error)
            self.notice = Message(_("That did not work: %(cause)s"), cause=str(error))


def _with_own_connection(work: Callable[[], Outcome]) -> Outcome:
    try:
        return work()
    finally:
        connection.close()  # Windows cannot move a damaged database aside while it is open.
