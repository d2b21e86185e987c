"""A real server that is killed, loses its database, and is replaced by another laptop."""

import http.client
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

from tests.support.contest import generated_team, levels
from tests.support.server import Organizer, Server, wait_until


def entered(organizer):
    return {table["number"] for table in organizer.get("events/cup/rounds/1/")["tables"] if table["result"]}


def test_nothing_acknowledged_is_lost_to_a_crash_a_restore_or_a_damaged_database(tmp_path):
    stick, acknowledged = tmp_path / "stick", set()
    stick.mkdir()
    with Server(tmp_path, processes=None) as server:
        organizer = server.organizer
        organizer.put("backups/second-folder/", {"folder": str(stick)})
        organizer.post("events/", {"slug": "cup", "name": "杯赛", "preset": "njfu"})
        organizer.post("events/cup/teams/", [generated_team(number) for number in range(1, 201)])
        organizer.post("events/cup/draw/")
        organizer.post("events/cup/rounds/")
        tables = organizer.post("events/cup/rounds/1/publish/")["tables"]
        wait_until(lambda: list(stick.glob("*/*-round.sqlite3")), "the published round is on the stick")

        def enter(table):
            with suppress(OSError, http.client.HTTPException):
                sheet = levels(dict(zip(table["teams"], ("A", 2), strict=True)))
                organizer.put(f"events/cup/rounds/1/tables/{table['number']}/result/", {"revision": 0, **sheet})
                acknowledged.add(table["number"])
                if len(acknowledged) >= 20:
                    server.process.kill()

        with ThreadPoolExecutor(8) as pool:
            list(pool.map(enter, tables))
        server.kill()
        with closing(sqlite3.connect(server.data / "touyou.sqlite3")) as database:
            database.executescript("DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'")
        server.start()
        assert entered(organizer) >= acknowledged
        assert len(acknowledged) >= 20

        by_occasion = {backup["occasion"]: backup["name"] for backup in organizer.get("backups/")["backups"]}
        assert "upgrade" in by_occasion
        replaced = organizer.post(f"backups/{by_occasion['round']}/restore/")["replaced"]
        assert entered(organizer) == set()
        organizer.post(f"backups/{replaced}/restore/")
        assert entered(organizer) >= acknowledged
        organizer.post("backups/")

    (server.data / "touyou.sqlite3").write_bytes(b"rubbish" * 1000)
    (server.data / "touyou.sqlite3-wal").unlink(missing_ok=True)
    server.manage("restore", "latest")
    [kept] = server.data.glob("backups/damaged-*/touyou.sqlite3")
    assert kept.read_bytes().startswith(b"rubbish")
    with closing(sqlite3.connect(server.data / "touyou.sqlite3")) as database:
        assert database.execute("SELECT count(*) FROM tournament_result").fetchone()[0] >= len(acknowledged)

    (tmp_path / "new").mkdir()
    spare = Server(tmp_path / "new")
    spare.manage("restore", str(stick))
    with spare:
        assert entered(Organizer(spare, organizer.username, organizer.token)) >= acknowledged
