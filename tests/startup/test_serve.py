import gzip
import os
import re
import shutil
import signal
import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from pathlib import Path

import pytest

from tests.support.server import DATABASE, Server, free_port, wait_until


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    (folder / "data").mkdir()  # for a true first start
    with Server(folder, processes=None) as running:
        yield running


def assert_advises(done, *phrases):
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    for phrase in phrases:
        assert phrase in done.stderr


def press_ctrl_c(process):
    """Where it can be done, as Windows does: the signal arrives on another thread, and wakes no waiting main one."""
    threads = {int(task.name) for task in Path(f"/proc/{process.pid}/task").glob("*")} - {process.pid}
    os.kill(min(threads, default=process.pid), signal.SIGINT)


def test_a_first_start_makes_a_database_that_survives_power_cuts_and_is_healthy(server):
    assert server.request("GET", "/health/").status == 200
    with closing(sqlite3.connect(server.data / "touyou.sqlite3")) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_static_files_come_compressed_under_hashed_names_and_are_kept_for_good(server):
    page = server.request("GET", "/accounts/login/").text
    path = re.search(r'href="(/static/[^"]+\.[0-9a-f]{12}\.css)"', page)[1]
    reply = server.request("GET", path, headers={"Accept-Encoding": "gzip"})
    assert "immutable" in reply.headers["Cache-Control"]
    assert gzip.decompress(reply.body) == server.request("GET", path).body


def test_a_second_start_on_the_same_port_is_turned_away(server):
    assert_advises(
        server.run("serve", "--port", str(server.port)), "已被占用", f"Port {server.port} is in use", "--port"
    )


def test_a_port_held_by_another_program_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert_advises(Server(tmp_path).run("serve", "--port", str(port)), f"Port {port} is in use")


def test_a_port_that_does_not_exist_is_refused(tmp_path):
    assert_advises(Server(tmp_path).run("serve", "--port", "80000"), "65535")


def test_a_data_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "data").touch()
    assert_advises(Server(tmp_path).run("serve"), "无法写入", str(tmp_path / "data"), "TOUYOU_DATA")


def test_a_damaged_database_is_named_and_left_as_it_is(tmp_path):
    server = Server(tmp_path)
    server.data.mkdir()
    (server.data / "touyou.sqlite3").write_text("not a database" * 100)
    assert_advises(server.run("serve", "--port", str(server.port)), "无法打开数据库", "touyou.sqlite3")
    assert (server.data / "touyou.sqlite3").read_text() == "not a database" * 100


def test_a_database_server_that_is_not_running_is_named_without_its_password(tmp_path):
    server = Server(tmp_path, DATABASE_URL=f"postgresql://touyou:hush-hush@127.0.0.1:{free_port()}/touyou")
    done = server.run("serve", "--port", str(server.port))
    assert_advises(done, "DATABASE_URL")
    assert "hush-hush" not in done.stderr


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("TOUYOU_URL", "touyou.example.org"),
        ("TOUYOU_URL", "https://example.org/touyou"),
        ("TOUYOU_TIME_ZONE", "Beijing"),
        ("DATABASE_URL", "localhost"),
        ("REDIS_URL", "localhost:6379"),
    ],
)
def test_a_misspelt_setting_is_named(tmp_path, variable, value):
    assert_advises(Server(tmp_path, **{variable: value}).run("serve"), f"{variable} should look like")


def test_a_killed_server_takes_its_worker_along_and_starts_again_as_it_was(server):
    link, key = server.private_link, (server.data / "secret-key").read_text()
    server.kill()
    assert not server.is_listening()
    server.start()
    assert (server.private_link, (server.data / "secret-key").read_text()) == (link, key)
    assert server.request("GET", link).status == 200


def test_once_an_organizer_exists_no_link_is_printed_and_a_stop_is_quiet(tmp_path):
    with Server(tmp_path) as server:
        link = server.private_link
        server.manage("createsuperuser", "--noinput", "--username", "chair", "--email", "chair@example.org")
        assert server.request("GET", link).status == 404
        server.restart()
        assert "/k/" not in server.output
        press_ctrl_c(server.process)
        wait_until(lambda: server.process.poll() is not None and not server.is_listening(), "it stops")
        assert "Traceback" not in server.output


@pytest.mark.skipif(sys.platform != "linux", reason="finds the processes in /proc")
def test_closing_the_terminal_stops_every_process_in_good_order(tmp_path):
    with Server(tmp_path) as server:
        assert server.request("GET", "/health/").status == 200
        parent = server.process.pid
        for child in Path(f"/proc/{parent}/task/{parent}/children").read_text().split():
            os.kill(int(child), signal.SIGHUP)
        assert server.request("GET", "/health/").status == 200
        server.process.send_signal(signal.SIGHUP)
        assert server.process.wait() == 0
        assert "Unexpected" not in server.output


def test_a_stop_amid_requests_is_quiet_and_leaves_everything_in_the_database_file(tmp_path):
    def keep_asking(_reader):
        with suppress(OSError, HTTPException):
            while True:
                answered.append(server.request("GET", "/e/cup/").status)

    answered = []
    with ThreadPoolExecutor(8) as pool, Server(tmp_path, processes=None) as server:
        server.organizer.post("events/", {"slug": "cup", "name": "工会杯", "preset": "njfu"})
        pool.map(keep_asking, range(8))
        wait_until(lambda: len(answered) > 100, "the server is busy")
        server.process.terminate()
        assert server.process.wait() == 0
        assert "panic" not in server.output
    with closing(sqlite3.connect(shutil.copy(server.data / DATABASE, tmp_path))) as copy:
        assert copy.execute("SELECT name FROM tournament_event").fetchall() == [("工会杯",)]


def test_a_web_process_starts_without_the_libraries_that_few_requests_need(server):
    code = "import sys, tournament.urls; print(*{'openpyxl', 'celery', 'pypinyin', 'rustworkx'} & sys.modules.keys())"
    assert server.manage("shell", "--verbosity=0", "--command", code).split() == []


def test_a_public_address_fixes_the_host_and_secures_the_cookies(tmp_path):
    with Server(tmp_path, TOUYOU_URL="https://touyou.example.org/") as server:
        assert "https://touyou.example.org/k/" in server.output
        assert server.request("GET", "/accounts/login/", headers={"Host": "other.example.org"}).status == 400
        reply = server.request("GET", "/accounts/login/", headers={"Host": "touyou.example.org"})
        assert reply.headers["Location"] == "https://touyou.example.org/accounts/login/"
        proxied = {"Host": "touyou.example.org", "X-Forwarded-Proto": "https"}
        reply = server.request("GET", "/accounts/login/", headers=proxied)
        assert "Secure" in reply.headers["Set-Cookie"]


def test_serving_the_hall_survives_a_console_that_has_only_ascii(tmp_path):
    with Server(tmp_path, "--lan", PYTHONIOENCODING="ascii") as server:
        assert "phones" in server.output
        assert server.request("GET", server.private_link).status == 200


def test_the_demo_is_added_once_and_stands_part_way_through_round_three(tmp_path):
    with Server(tmp_path, "--demo") as server:
        [public] = [path for path in server.links if path.startswith("/e/")]
        api = "/api/v1/events/" + public.split("/")[2]
        third = server.request("GET", f"{api}/rounds/3/").json
        assert len(third["tables"]) == 32
        assert 0 < sum(table["result"] is not None for table in third["tables"]) < 32
        assert "文学院" in server.request("GET", public).text
        assert "示例" in server.request("GET", server.private_link).text

        for game in ("gouji", "kawuxing", "dushi"):
            assert server.request("GET", f"{api}-{game}/rounds/2/").json["tables"]

        server.restart()
        assert len(server.request("GET", f"{api}/teams/").json) == 64
        assert server.request("GET", f"{api}/rounds/3/").json == third
