"""PostgreSQL, Redis, a worker and two web servers that share no folder, as if on two machines."""

import itertools
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from urllib.parse import urlencode

import openpyxl
import psycopg
import pytest

from tests.support import daemons
from tests.support.contest import generated_team, levels, lower_number_wins
from tests.support.server import PASSWORD, Organizer, Server, wait_until

_serial = itertools.count(1)


@pytest.fixture(scope="module")
def database():
    with daemons.postgresql() as running:
        yield running


@pytest.fixture(scope="module")
def broker():
    with daemons.broker() as running:
        yield running


@pytest.fixture(scope="module")
def desks(database, broker, tmp_path_factory):
    """One organizer, at each of the servers. These start at the same moment, on an empty database."""
    shared = {"DATABASE_URL": database.url, "REDIS_URL": broker.url, "TOUYOU_SECRET_KEY": "shared-" * 8}
    servers = [Server(tmp_path_factory.mktemp("web"), **shared) for _ in range(2)]
    try:
        with ThreadPoolExecutor() as pool:
            list(pool.map(Server.start, servers))
        yield [replace(servers[0].organizer, server=server) for server in servers]
    finally:
        for server in servers:
            server.kill()


def new_event(desk, size=8):
    """Its path in the API, with round 1 published."""
    slug = f"open{next(_serial)}"
    desk.post("events/", {"slug": slug, "name": "公开赛", "preset": "njfu", "rules": {"rounds": 2}})
    event = f"events/{slug}/"
    desk.post(event + "teams/", [generated_team(number) for number in range(1, size + 1)])
    desk.post(event + "draw/", {"order": list(range(1, size + 1))})
    desk.post(event + "rounds/")
    desk.post(event + "rounds/1/publish/")
    return event


def enter(desk, event, table, round=1, decide=lower_number_wins):
    path = f"{event}rounds/{round}/tables/{table['number']}/result/"
    return desk.request("PUT", path, {"revision": 0, **decide(*table["teams"])}).status


def enters_a_result(desk, event):
    return enter(desk, event, desk.get(event + "rounds/1/")["tables"][0]) == 200


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return [future.result() for future in [pool.submit(*call) for call in calls]]


def sheets_of(desk, event, job):
    path = f"{event}jobs/{job['id']}/"
    wait_until(lambda: desk.get(path)["state"] in ("done", "failed"), "the job ends")
    reply = desk.request("GET", desk.get(path)["url"].removeprefix("/api/v1/"))
    return openpyxl.load_workbook(BytesIO(reply.body)).sheetnames


@contextmanager
def exports_held_up(database):
    """Locks a table that an export reads near its end. Gives a way to ask whether the worker is stuck there."""
    waiting = "SELECT 1 FROM pg_stat_activity WHERE application_name = 'worker' AND wait_event_type = 'Lock'"
    with psycopg.connect(database.url) as holder, psycopg.connect(database.url, autocommit=True) as watcher:
        holder.execute("LOCK TABLE tournament_wording")
        yield lambda: watcher.execute(waiting).fetchone()


def test_a_contest_is_played_through_both_servers_at_once(desks):
    event = new_event(desks[0], 16)
    for round in (1, 2):
        tables = desks[1].get(f"{event}rounds/{round}/")["tables"]
        assert at_once(*[(enter, desks[n % 2], event, table, round) for n, table in enumerate(tables)]) == [200] * 8
        if round == 1:
            paired = at_once(*[(desk.request, "POST", event + "rounds/", {}) for desk in desks])
            assert sorted(reply.status for reply in paired) == [201, 409]
            desks[0].post(event + "rounds/2/publish/")
    desks[1].post(event + "finish/")
    here, there = (desk.get(event + "standings/") for desk in desks)
    assert here == there
    assert here["rows"][0]["team"] == 1
    assert [entry["action"] for entry in desks[0].get(event + "log/")].count("record_result") == 16


def test_of_different_results_for_one_table_exactly_one_is_kept(desks):
    event = new_event(desks[0])
    table = desks[0].get(event + "rounds/1/")["tables"][0]
    slips = [lambda one, other, level=level: levels({one: "A", other: level}) for level in range(2, 10)]
    answers = at_once(*[(enter, desks[n % 2], event, table, 1, slip) for n, slip in enumerate(slips)])
    assert sorted(answers) == [200] + [409] * 7
    assert [desk.get(event + "rounds/1/")["tables"][0]["revision"] for desk in desks] == [1, 1]


def test_a_worker_killed_during_a_job_loses_nothing_and_holds_up_no_result(desks, database):
    event = new_event(desks[0])
    with exports_held_up(database) as worker_is_stuck, daemons.worker(desks[0].server):
        job = desks[0].post(event + "exports/")
        wait_until(worker_is_stuck, "the worker is part-way through")
        wait_until(lambda: 0 < desks[1].get(f"{event}jobs/{job['id']}/")["progress"] < 1, "it reports its progress")
        assert enters_a_result(desks[1], event)
    # No worker is left, so this also shows that a job which none takes is still done.
    assert sheets_of(desks[1], event, job)[0] == "排名"


def test_with_the_broker_stopped_jobs_finish_and_results_are_entered(desks, broker):
    event = new_event(desks[0])
    broker.stop()
    try:
        job = desks[0].post(event + "exports/")
        assert enters_a_result(desks[0], event)
        assert sheets_of(desks[1], event, job)[0] == "排名"
        assert any("Redis does not answer" in desk.server.output for desk in desks)
    finally:
        broker.start()


def test_a_restarted_database_is_taken_up_again_without_one_failed_request(desks, database):
    event = new_event(desks[0])
    assert enters_a_result(desks[0], event)
    team_page = f"/e/{event.removeprefix('events/')}teams/1/"
    assert {desk.server.request("GET", team_page).status for desk in desks * 6} == {200}
    database.stop()
    assert desks[0].server.request("GET", "/health/").status == 503
    database.start()
    for desk in desks * 6:
        assert desk.server.request("GET", team_page).status == 200
        assert desk.get(event + "rounds/1/")["tables"][0]["revision"] == 1
    assert sheets_of(desks[0], event, desks[1].post(event + "exports/"))[0] == "排名"


def test_the_shared_key_stands_in_for_each_data_folders_own(desks):
    assert not any((desk.server.data / "secret-key").exists() for desk in desks)


def test_the_read_behind_public_pages_is_the_only_kind_that_is_prepared_or_remembered(desks):
    code = (
        "from tournament.core.raw_sql import first_row; Event.objects.count(); first_row('SELECT %s', [1]);"
        "Event.objects.count(); from django.db import connection; seen = len(connection.connection._prepared._counts);"
        "print(*first_row('SELECT min(statement), count(*) FROM pg_prepared_statements', []), seen, sep='|')"
    )
    assert desks[0].server.manage("shell", "--verbosity=0", "--command", code).strip() == "SELECT $1|2|0"


def test_each_changed_event_is_archived_and_can_be_restored_but_for_erased_numbers(desks, tmp_path):
    desk = desks[0]
    desk.put("backups/second-folder/", {"folder": str(tmp_path)})
    event = new_event(desk, 2)
    slug = event.split("/")[1]
    wait_until(lambda: list(tmp_path.glob(f"*/*-round-{slug}.json")), "the published round is on the stick")
    [early] = tmp_path.glob(f"*/*-round-{slug}.json")
    assert b"19900000001" in early.read_bytes()
    made = desk.post("backups/")
    desk.post(event + "rehearsal/")
    assert desk.post("backups/") == made

    enter(desk, event, desk.get(event + "rounds/1/")["tables"][0])
    desk.patch(event, {"rules": {"rounds": 1}, "reason": "No time"})
    desk.post(event + "finish/")
    desk.post(event + "erase-phones/")
    kept = [*tmp_path.glob(f"*/*-{slug}.json"), *desk.server.data.glob(f"backups/*-{slug}.json")]
    assert not [path for path in kept if b"19900000001" in path.read_bytes()]
    assert desk.post(f"backups/{early.name}/restore/") == {"replaced": ""}
    copy = f"events/{slug}-{int(early.name.split('-')[1])}/"
    assert desk.get(copy + "rounds/1/")["tables"][0]["result"] is None

    desk.server.manage("shell", "--command", f"Event.objects.filter(slug='{slug}').delete()")
    assert f"-{slug}.json" in desk.server.manage("restore", str(tmp_path))
    assert desk.get(event + "rounds/1/")["tables"][0]["result"]
    assert "Nothing was imported" in desk.server.manage("restore", "latest")


def test_an_emptied_database_is_refused_and_the_first_account_gets_all_but_deleted_events(database, tmp_path):
    def sql(statement):
        with psycopg.connect(database.url, autocommit=True) as connection:
            connection.execute(statement)

    sql("CREATE DATABASE emptied")
    server = Server(tmp_path, DATABASE_URL=database.url.rpartition("/")[0] + "/emptied")
    with server:
        kept, deleted = (new_event(server.organizer, 2) for _ in range(2))
        assert enters_a_result(server.organizer, kept)
        server.organizer.post(kept + "divisions/", {"name": "女子组"})
        meet = server.organizer.patch(f"meets/{server.organizer.get(kept + 'meet/')['slug']}/", {"best": 3})
        assert server.organizer.request("DELETE", deleted).status == 204
    sql("DROP DATABASE emptied WITH (FORCE)")
    sql("CREATE DATABASE emptied")
    refused = server.run("serve", "--port", str(server.port))
    assert refused.returncode
    assert "restore latest" in refused.stderr

    assert "creates the first account" in server.manage("restore", "latest")
    with server:
        assert server.request("GET", f"/api/v1/{deleted}teams/").status == 404
        token = "t" * 32
        form = {"username": "spare", "password": PASSWORD, "password_again": PASSWORD, "csrfmiddlewaretoken": token}
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": f"csrftoken={token}"}
        assert server.request("POST", server.private_link, urlencode(form), headers).status == 302
        heir = Organizer(server, "spare", server.manage("drf_create_token", "spare").split()[2])
        assert "record_result" in [entry["action"] for entry in heir.get(kept + "log/")]
        assert heir.get("meets/") == [meet]
