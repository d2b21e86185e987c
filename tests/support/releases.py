"""What each release stored, kept in tests/fixtures/releases/: a database, its events' archives, and its API's answers.

To add a release, run `python -m tests.support.releases CHECKOUT VERSION` and commit the new folder. A folder is never
made again or edited: it stands for data that users have.
"""

import gzip
import json
import os
import socket
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from tests.support.sample_events import SAMPLES

FOLDER = Path(__file__).parents[1] / "fixtures" / "releases"
RELEASES = sorted(folder.name for folder in FOLDER.glob("*/"))
ROUTES = ["", "teams/", "stages/", "standings/", "unit-standings/", "rulings/", "reports/", "log/"]


def database_of(release):
    """SQL that makes it again. Its one account has no password or API token."""
    return _read(release, "database.sql")


def archives_of(release):
    """By slug."""
    return json.loads(_read(release, "archives.json"))


def answers_of(release):
    """By slug, and then by path below the event's."""
    return json.loads(_read(release, "answers.json"))


def _read(release, name):
    return gzip.decompress((FOLDER / release / f"{name}.gz").read_bytes()).decode()


def _answers(send, slug, archive):
    groups = sorted({team["group"] for team in send("GET", f"/api/v1/events/{slug}/teams/")} - {""})
    paths = [
        *ROUTES,
        *(f"standings/?stage={stage['number']}" for stage in archive["stages"]),
        *(f"standings/?stage=1&group={group}" for group in groups),
        *(f"standings/?after={played['number']}" for played in archive["rounds"][:-2]),
        *(f"rounds/{played['number']}/" for played in archive["rounds"]),
    ]
    return {path: send("GET", f"/api/v1/events/{slug}/{path}") for path in paths}


@contextmanager
def _serving(checkout, data):
    """Runs a release on an empty data folder, and yields the `send` of its first organizer."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    manage = [sys.executable, Path(checkout) / "manage.py"]
    options = {"env": {**os.environ, "TOUYOU_DATA": data, "DATABASE_URL": "", "REDIS_URL": ""}, "encoding": "utf-8"}
    with subprocess.Popen([*manage, "serve", "--port", str(port)], stdout=subprocess.PIPE, **options) as server:
        try:
            assert any("Ctrl+C" in line for line in server.stdout), "the release did not start"
            account = ["--noinput", "--username=organizer", "--email=organizer@example.com"]
            subprocess.check_output([*manage, "createsuperuser", *account], **options)
            token = subprocess.check_output([*manage, "drf_create_token", "organizer"], **options).split()[2]

            def send(method, path, body=None):
                headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
                with closing(HTTPConnection("127.0.0.1", port)) as connection:
                    connection.request(method, path, None if body is None else json.dumps(body), headers)
                    reply = connection.getresponse()
                    text = reply.read().decode()
                assert reply.status < 300, f"{method} {path}: {reply.status} {text}"
                return json.loads(text or "null")

            yield send
        finally:
            server.terminate()


def add_release(checkout, release):
    with tempfile.TemporaryDirectory() as data:
        with _serving(checkout, data) as send:
            for make in SAMPLES:
                make(send)
            slugs = sorted(event["slug"] for event in send("GET", "/api/v1/events/"))
            archives = {slug: send("GET", f"/api/v1/events/{slug}/archive/") for slug in slugs}
            answers = {slug: _answers(send, slug, archives[slug]) for slug in slugs}
        with closing(sqlite3.connect(Path(data) / "touyou.sqlite3")) as database:
            database.executescript("DELETE FROM authtoken_token; DELETE FROM tournament_invitation;")
            dump = "\n".join(database.iterdump())
    (FOLDER / release).mkdir()
    files = {"database.sql": dump, "archives.json": json.dumps(archives), "answers.json": json.dumps(answers)}
    for name, text in files.items():
        (FOLDER / release / f"{name}.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    add_release(*sys.argv[1:])
