"""A real server is opened and closed. Linux has many loopback addresses, so others stand in for the hall's network."""

import os
import socket
import sys
from contextlib import closing
from http.client import HTTPConnection

import psutil
import pytest

from tests.support.server import Server, wait_until
from tournament.startup.control import Failed, Running, ServerProcess, Starting, Stopped

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs 127.0.0.2")

LAPTOP, PHONE = "127.0.0.2", "127.0.0.3"
CUP = {"slug": "cup", "name": "工会杯", "preset": "njfu"}


def phone(server):
    return closing(HTTPConnection(LAPTOP, server.port, timeout=30, source_address=(PHONE, 0)))


def ask(connection, method="GET", path="/health/", *more):
    connection.request(method, path, *more)
    response = connection.getresponse()
    response.read()
    return response.status


def listening(server):
    """The address of each listening socket, in every process."""
    processes = [parent := psutil.Process(server.process.pid), *parent.children(recursive=True)]
    return sorted(one.laddr.ip for each in processes for one in each.net_connections() if one.status == "LISTEN")


def test_every_process_opens_and_closes_with_the_switch_and_none_is_restarted(tmp_path):
    closed, opened = ["127.0.0.1"] * 2, ["0.0.0.0"] * 2 + ["127.0.0.1"] * 2
    with Server(tmp_path, processes=2) as server, closing(HTTPConnection("127.0.0.1", server.port)) as desk:
        wait_until(lambda: len(listening(server)) == 2, "both processes serve")
        assert ask(desk) == 200
        assert server.organizer.get("hall/") == {"open": False, "address": "", "may_switch": True}
        for _again in range(2):
            assert listening(server) == closed
            assert server.organizer.put("hall/", {"open": True})["open"]
            with phone(server) as kept:
                # Only its own address tells that this organizer is at a phone, and would shut themselves out.
                headers = {"Authorization": f"Token {server.organizer.token}", "Content-Type": "application/json"}
                assert ask(kept, "PUT", "/api/v1/hall/", '{"open": false}', headers) == 409
                wait_until(lambda: listening(server) == opened, "both processes serve the hall")
                assert not server.organizer.put("hall/", {"open": False})["open"]
                with pytest.raises(ConnectionError):
                    ask(kept)
        assert listening(server) == closed
        assert ask(desk) == 200

        with socket.create_server((LAPTOP, server.port)):
            assert server.organizer.request("PUT", "hall/", {"open": True}).status == 409
        assert not server.organizer.get("hall/")["open"]


def test_a_restart_keeps_the_hall_open_only_while_an_event_is_under_way(tmp_path):
    with Server(tmp_path, "--lan") as server:
        with phone(server) as one:
            assert ask(one) == 200
        server.options = ("--processes=1",)
        server.organizer.post("events/", CUP)
        server.restart()
        assert listening(server) == ["127.0.0.1"]

        server.organizer.put("hall/", {"open": True})
        server.organizer.patch("events/cup/sign-up/", {"open": True})
        server.restart()
        with phone(server) as one:
            assert ask(one) == 200
            server.process.terminate()
            assert server.process.wait() == 0
        assert "Traceback" not in server.output
        assert "panic" not in server.output


def once_started(process):
    wait_until(lambda: not isinstance(process.status(), Starting), "it has started or failed")
    return process.status()


def test_another_program_starts_the_server_past_a_busy_port_and_stops_it_with_a_backup(tmp_path, monkeypatch):
    server = Server(tmp_path)
    server.data.mkdir()
    monkeypatch.setenv("TOUYOU_DATA", os.fspath(server.data))
    with socket.create_server(("127.0.0.1", server.port)):
        process = ServerProcess(server.port)
        running = once_started(process)
    try:
        assert isinstance(running, Running)
        assert running.port > server.port
        assert running.link.startswith(f"http://127.0.0.1:{running.port}/k/")
        assert not running.hall_is_open
        assert "already running" in once_started(ServerProcess()).english

        server.port = running.port
        server.organizer.post("events/", CUP)
        server.organizer.put("hall/", {"open": True})
        wait_until(lambda: process.status().hall_is_open, "the switch is reported")
        assert process.status().link == f"http://127.0.0.1:{running.port}/"
    finally:
        process.stop()
        stopped = process.wait(60)
    assert isinstance(stopped, Stopped)
    assert stopped.backup.name.endswith("-stopped.sqlite3")
    assert not server.is_listening()

    (server.data / "touyou.sqlite3").write_bytes(b"")
    with socket.create_server(("127.0.0.1", server.port)):
        failed = once_started(ServerProcess())
    assert (server.data / "port").read_text() == str(server.port)
    assert isinstance(failed, Failed)
    assert failed.restore_helps
    assert "空文件" in failed.chinese
