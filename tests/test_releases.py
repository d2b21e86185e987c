"""What any release stored opens whole: its database on a real start, and its archives by import."""

import json
import secrets
import sqlite3
import subprocess
import sys
from contextlib import closing, nullcontext

import psycopg
import pytest

from tests.support import daemons
from tests.support.releases import RELEASES, answers_of, archives_of, database_of
from tests.support.server import DATABASE, ROOT, Organizer, Server

# Sentences for people may be reworded.
WORDING = {"reasons", "explanation", "warnings"}
# An imported event has an address of its own, and its rows have new ids.
NEW_ON_IMPORT = {"slug", "id"}


@pytest.fixture(scope="module", params=RELEASES)
def release(request):
    return request.param


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def upgraded(request, release, tmp_path_factory):
    """The organizer of a server that was started on the release's database."""
    on_postgresql = request.param == "postgresql"
    with daemons.postgresql() if on_postgresql else nullcontext() as cluster:
        environment = {"DATABASE_URL": cluster.url} if on_postgresql else {}
        server, token = Server(tmp_path_factory.mktemp("upgraded"), **environment), secrets.token_hex(20)
        server.data.mkdir()
        with closing(sqlite3.connect(":memory:" if on_postgresql else server.data / DATABASE)) as database, database:
            database.executescript(database_of(release))
            database.execute("INSERT INTO authtoken_token (key, user_id, created) VALUES (?, 1, datetime())", [token])
            if on_postgresql:
                copy_to_postgresql(database, server)
        with server:
            yield Organizer(server, "organizer", token)


def copy_to_postgresql(source, server):
    """Give the server's empty PostgreSQL the tables that the release had, and the rows of its SQLite database."""
    for app in "tournament", "authtoken":
        [last] = source.execute("SELECT max(name) FROM django_migrations WHERE app = ?", [app]).fetchone()
        command = [sys.executable, ROOT / "manage.py", "migrate", app, last]
        subprocess.run(command, env=server.environment, check=True)
    tables = source.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name GLOB 'tournament_*'")
    with psycopg.connect(server.environment["DATABASE_URL"], options="-c timezone=UTC") as target:
        for table in ["authtoken_token", *(name for [name] in tables)]:
            rows = source.execute(f"SELECT * FROM {table}")
            columns = [f'"{column[0]}"' for column in rows.description]
            with target.cursor().copy(f"COPY {table} ({', '.join(columns)}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            if '"id"' in columns:
                target.execute(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}")


def expected_answers(release):
    """What the release answered, but for what has been changed on purpose since."""
    by_slug = answers_of(release)
    if release == "0.1.0":  # Its log gave a penalty in quarters of a point.
        for entry in (entry for answers in by_slug.values() for entry in answers["log/"]):
            values = (entry["after"] or entry["before"] or {}).get("ruling", {}).get("values", {})
            if "points" in values:
                values["points"] /= 4
        # This event is still in play, so its unequal groups are now compared by average, and its latecomer is last.
        for path in "unit-standings/", "standings/?after=1", "standings/?after=4":
            del by_slug["cup-draft"][path]
    return by_slug


def differences(old, new, place, ignored):
    """Where an answer has lost or changed something. It may have gained keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - ignored:
            yield from differences(old[key], new.get(key, "nothing"), f"{place}.{key}", ignored)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{place}[{index}]", ignored)
    elif old != new:
        yield f"{place}: {old!r:.200} became {new!r:.200}"


def check_draft(organizer, slug, answers):
    """An open draft publishes as it was, or says that it must be paired again, and then can be."""
    for path, draft in answers.items():
        if path.startswith("rounds/") and not draft["published"]:
            reply = organizer.request("POST", f"events/{slug}/{path}publish/?lang=en", {})
            if reply.status != 200:
                assert (reply.status, "Pair it again" in reply.json["detail"]) == (409, True)
                organizer.delete(f"events/{slug}/{path}")
                organizer.post(f"events/{slug}/rounds/")
                organizer.post(f"events/{slug}/{path}publish/")
            now = organizer.get(f"events/{slug}/{path}")
            assert now["published"]
            assert [table["teams"] for table in now["tables"]] == [table["teams"] for table in draft["tables"]]


def test_its_database_gives_the_same_answers_and_play_goes_on(release, upgraded):
    for slug, answers in expected_answers(release).items():
        now = {path: upgraded.get(f"events/{slug}/{path}") for path in answers}
        assert list(differences(answers, now, slug, WORDING)) == []
        for page in "", "standings/", "teams/1/", "rules/":
            assert upgraded.server.request("GET", f"/e/{slug}/{page}").status == 200
        check_draft(upgraded, slug, answers)


@pytest.mark.parametrize("upgraded", ["sqlite"], indirect=True)
def test_its_archives_give_the_same_answers_and_play_goes_on(release, upgraded):
    archives = archives_of(release)
    for slug, answers in expected_answers(release).items():
        upgraded.post(f"archives/?slug={slug}-copy", archives[slug])
        now = {path: upgraded.get(f"events/{slug}-copy/{path}") for path in answers}
        assert now["log/"].pop()["action"] == "import_archive"
        assert list(differences(answers, now, slug, WORDING | NEW_ON_IMPORT)) == []
        check_draft(upgraded, f"{slug}-copy", answers)


@pytest.mark.parametrize("upgraded", ["postgresql"], indirect=True)
def test_on_postgresql_its_events_are_archived_before_the_upgrade_as_it_would_have_done(release, upgraded):
    written = [json.loads(path.read_bytes()) for path in upgraded.server.data.glob("backups/*-upgrade-*.json")]
    assert {archive.pop("summary")["slug"]: archive for archive in written} == archives_of(release)
