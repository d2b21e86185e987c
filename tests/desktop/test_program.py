"""The window's behaviour, with a server that reports what each test tells it to. windows/check.py runs the real one."""

from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.utils import translation

from tests.support.backups import ON_SQLITE, back_up, has_result, lose_the_database, occasions
from tests.support.contest import new_organizer
from tournament.backups.queries import backups
from tournament.core import network
from tournament.desktop import chores, program
from tournament.desktop.display import Button, display_of
from tournament.startup.control import Failed, Running, Starting, Stopped

pytestmark = ON_SQLITE

RUNNING = Running(8000, "http://127.0.0.1:8000/k/first/", Path(), hall_is_open=False, hall_address="")
BACKED_UP = Stopped(Path("backup"), [])
NO_STICK = Stopped(Path("backup"), [("U 盘不在。", "The stick is out.")])


class ScriptedServer:
    def __init__(self, port):
        self.port, self.now, self.asked_to_stop = port, Starting(), False

    def status(self):
        return self.now

    wait = status

    def stop(self):
        self.asked_to_stop = True


class Desktop:
    def __init__(self, monkeypatch):
        self.servers, self.opened, self.program = [], [], program.Program()
        monkeypatch.setattr(program, "ServerProcess", self._launch)
        monkeypatch.setattr(program.webbrowser, "open", lambda link: self.opened.append(link) or True)

    def _launch(self, port):
        self.servers.append(ScriptedServer(port))
        return self.servers[-1]

    def settle(self):
        self.program.look()
        while self.program.chore:
            self.program.chore.outcome.exception()
            self.program.look()
        return display_of(self.program)

    def start(self, status=RUNNING):
        self.program.start()
        self.settle()
        return self.report(status)

    def report(self, status):
        self.servers[-1].now = status
        return self.settle()


@pytest.fixture
def desktop(monkeypatch, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return Desktop(monkeypatch)


def test_the_browser_opens_once_and_the_halls_address_shows_when_it_is_open(desktop):
    assert Button.OPEN_HALL in desktop.start().buttons
    shown = desktop.report(replace(RUNNING, hall_is_open=True, hall_address="http://192.168.1.5:8000"))
    assert shown.hall_address == "http://192.168.1.5:8000"
    assert desktop.opened == [RUNNING.link]


@pytest.mark.parametrize(
    ("end", "unattended", "closes"), [(BACKED_UP, False, True), (NO_STICK, False, False), (NO_STICK, True, True)]
)
def test_closing_waits_for_the_backup_and_stays_to_tell_of_trouble(desktop, end, unattended, closes):
    desktop.start()
    desktop.program.close(unattended=unattended)
    desktop.settle()
    assert desktop.servers[0].asked_to_stop
    assert not desktop.program.closed
    assert desktop.report(end).warnings == tuple(english for _, english in end.troubles)
    assert desktop.program.closed is closes


def test_a_shutdown_backs_up_at_once_and_serves_on(desktop, contest):
    contest(4)
    desktop.start()
    desktop.program.back_up_for_shutdown()
    assert occasions() == ["stopped"]
    assert not desktop.servers[0].asked_to_stop


def test_a_changed_port_is_told_and_can_be_changed_back(desktop, tmp_path):
    (tmp_path / "port").write_text("8000")
    assert "QR codes printed earlier" in desktop.start(replace(RUNNING, port=8001)).warnings[0]
    (tmp_path / "port").write_text("8001")
    desktop.program.stop()
    desktop.report(BACKED_UP)
    assert desktop.start(replace(RUNNING, port=8001)).warnings
    desktop.program.return_to_former_port()
    desktop.report(BACKED_UP)
    assert desktop.servers[-1].port == 8000
    assert not desktop.report(RUNNING).warnings


def test_a_forgotten_password_is_set_anew_for_the_chosen_account(desktop, client):
    _, second = new_organizer(), new_organizer()
    desktop.start()
    desktop.program.reset_password(choose=lambda names: names[1])
    desktop.settle()
    client.post(urlsplit(desktop.opened[-1]).path, {"password": "a new hand", "password_again": "a new hand"})
    second.refresh_from_db()
    assert second.check_password("a new hand")


def test_letting_phones_in_opens_a_page_with_the_switch_even_before_any_event(desktop, client, monkeypatch):
    monkeypatch.setenv(network.PORT_VARIABLE, "8000")
    client.force_login(new_organizer())
    desktop.start()
    desktop.program.open_hall_switch()
    desktop.settle()
    page = client.get(urlsplit(desktop.opened[-1]).path).text
    assert 'role="switch" aria-checked="false"' in page
    assert "the firewall may ask" in page


def test_a_failure_that_no_restore_cures_is_told_in_chinese(desktop):
    with translation.override("zh-hans"):
        shown = desktop.start(Failed("磁盘已满。", "The disk is full."))
    assert (shown.headline, shown.lines, shown.buttons) == ("头游无法运行", ("磁盘已满。",), (Button.START,))


def test_a_lost_database_is_restored_from_the_window_and_then_started(desktop, contest, tmp_path):
    event = contest(4)
    event.play()
    newest = back_up(event)
    lose_the_database()
    shown = desktop.start(Failed("", "", restore_helps=True))
    assert (shown.lines[0], shown.offers[0].backup.name) == ("The database is missing or empty.", newest)

    desktop.program.look_for_backups(tmp_path / "no stick")
    assert "There is no backup" in desktop.settle().warnings[0]

    desktop.program.restore(shown.offers[0])
    desktop.settle()
    assert "is restored" in desktop.report(RUNNING).warnings[0]
    assert has_result(event)


def test_damage_that_shows_only_while_running_is_offered_a_restore_on_stopping(desktop, contest):
    newest = back_up(contest(4))
    desktop.start()
    desktop.program.close()
    lose_the_database()
    backups.database_file().write_bytes(b"not a database" * 100)
    shown = desktop.report(Stopped(None, [("未能备份。", "No backup could be made.")]))
    assert (shown.lines[0], shown.offers[0].backup.name) == ("The database is damaged.", newest)
    assert not desktop.program.closed
    desktop.program.restore(shown.offers[0])
    desktop.settle()
    assert "is restored" in desktop.report(RUNNING).warnings[0]


def test_the_installers_backup_holds_the_events(desktop, contest):
    contest(4)
    chores.back_up_for_upgrade()
    assert occasions() == ["upgrade"]
