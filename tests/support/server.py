"""A real `manage.py serve` on a data folder of its own, and a client for its API."""

import http.client
import json
import os
import re
import secrets
import shutil
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import dataclass
from functools import cache, cached_property
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.auth.hashers import PBKDF2PasswordHasher

ROOT = Path(__file__).resolve().parents[2]
# Browsers trust 127.0.0.1 with things that a phone on the hall's plain HTTP does not get, so they use this name.
HALL_HOST = "venue.test"
PASSWORD = "four kings and a straight flush"
READY = "Ctrl+C"  # the last thing that a start prints
MAX_WAIT_SECONDS = 120
FORM = "application/x-www-form-urlencoded"
DATABASE = "touyou.sqlite3"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, what):
    deadline = time.monotonic() + MAX_WAIT_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.05)


def _prepared_folder():
    """Where the first server of a test process leaves its database and static files, to spare the rest making them."""
    return settings.DATA_DIR / "prepared"


def _keep_as_prepared(data):
    shutil.copytree(data / "static", _prepared_folder() / "static")
    with closing(sqlite3.connect(data / DATABASE)) as source:
        source.execute("VACUUM INTO ?", [str(_prepared_folder() / DATABASE)])


@cache
def _password_hash():
    return PBKDF2PasswordHasher().encode(PASSWORD, secrets.token_hex(16))


@dataclass(frozen=True)
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        return json.loads(self.body)


@dataclass(frozen=True)
class Organizer:
    """An account and its API client. Paths are below /api/v1/; each verb expects success and returns the JSON."""

    server: "Server"
    username: str
    token: str
    password: str = PASSWORD

    @cached_property
    def session(self):
        """The value of a browser's session cookie. Kept, as checking a password is slow by design."""
        csrf, fields = "x" * 32, {"username": self.username, "password": self.password}
        headers = {"Cookie": f"csrftoken={csrf}", "X-CSRFToken": csrf, "Content-Type": FORM}
        reply = self.server.request("POST", "/accounts/login/", urlencode(fields), headers)
        assert reply.status == 302, reply.text
        return SimpleCookie("; ".join(reply.headers.get_all("Set-Cookie")))[settings.SESSION_COOKIE_NAME].value

    def request(self, method, path, data=None):
        """The reply, whatever its status."""
        headers = {"Authorization": f"Token {self.token}", "Content-Type": "application/json"}
        return self.server.request(method, f"/api/v1/{path}", None if data is None else json.dumps(data), headers)

    def get(self, path):
        return self._succeed("GET", path)

    def post(self, path, data=None):
        return self._succeed("POST", path, {} if data is None else data)

    def put(self, path, data):
        return self._succeed("PUT", path, data)

    def patch(self, path, data):
        return self._succeed("PATCH", path, data)

    def delete(self, path):
        return self._succeed("DELETE", path)

    def send(self, method, path, data):
        """As `SampleEvent` wants it, with the whole path."""
        return self._succeed(method, path.removeprefix("/api/v1/"), data)

    def _succeed(self, method, path, data=None):
        reply = self.request(method, path, data)
        assert reply.status < 300, f"{method} {path}: {reply.status} {reply.text[:500]}"
        return reply.json if reply.body else None


class Server:
    """Use as `with Server(folder, "--demo") as server:`. Keywords in capitals become environment variables.

    One web process starts soonest; `processes=None` leaves their number to `serve`.
    For a true first start, with nothing prepared, make the `data` folder beforehand.
    """

    def __init__(self, folder, *options, processes=1, **environment):
        self.data = folder / "data"
        self.port = free_port()
        self.options = (*options, f"--processes={processes}") if processes else options
        self.environment = {**os.environ, "TOUYOU_DATA": str(self.data), "PYTHONIOENCODING": "utf-8", **environment}
        self.process = None
        self._console = folder / "console.txt"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    @property
    def on_sqlite(self):
        return not self.environment.get("DATABASE_URL")

    def start(self):
        new = not self.data.exists()
        if new and _prepared_folder().exists():
            shutil.copytree(_prepared_folder(), self.data)
        self._launch()
        if new and self.on_sqlite and "--demo" not in self.options and not _prepared_folder().exists():
            _keep_as_prepared(self.data)

    def _launch(self):
        with self._console.open("wb") as console:
            self.process = subprocess.Popen(
                [sys.executable, ROOT / "manage.py", "serve", "--port", str(self.port), *self.options],
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=console,
                stderr=console,
            )
        try:
            wait_until(lambda: READY in self.output or self.process.poll() is not None, "the server starts")
            assert self.process.poll() is None, self.output
        except BaseException:
            self.process.kill()
            raise

    def kill(self):
        """End it as a power cut would, and wait for its worker to follow."""
        self.process.kill()
        self.process.wait()
        wait_until(lambda: not self.is_listening(), "the port is free")

    def restart(self):
        self.kill()
        self.start()

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    @property
    def output(self):
        """What the latest start has printed."""
        return self._console.read_text(encoding="utf-8", errors="replace")

    @property
    def links(self):
        """The paths of the addresses in that output."""
        return re.findall(r"https?://[^/\s]+(/\S*)", self.output)

    @property
    def private_link(self):
        """The path of the printed way in: the first organizer's link, or with --demo the sample contest's."""
        [path] = [path for path in self.links if path.startswith("/k/")]
        return path

    def url(self, path="/"):
        """The address for a browser."""
        return f"http://{HALL_HOST}:{self.port}{path}"

    def request(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=MAX_WAIT_SECONDS)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def run(self, *arguments):
        """Another command on the same data folder, whatever its outcome."""
        command = [sys.executable, ROOT / "manage.py", *arguments]
        return subprocess.run(
            command, env=self.environment, capture_output=True, encoding="utf-8", timeout=MAX_WAIT_SECONDS
        )

    def manage(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    @cached_property
    def organizer(self):
        """Made on first use, so that a test can still follow the first-run link."""
        return self.add_organizer("organizer")

    def add_organizer(self, username):
        if not self.on_sqlite:
            return self._add_organizer_through_django(username)
        # Plain SQL, as starting Django for it takes longer than most tests.
        token = secrets.token_hex(20)
        with closing(sqlite3.connect(self.data / DATABASE, timeout=MAX_WAIT_SECONDS)) as database, database:
            user = database.execute(
                "INSERT INTO tournament_user (username, password, first_name, last_name, email, is_superuser, is_staff,"
                " is_active, date_joined) VALUES (?, ?, '', '', '', 0, 0, 1, datetime())",
                [username, _password_hash()],
            ).lastrowid
            database.execute(
                "INSERT INTO authtoken_token (key, user_id, created) VALUES (?, ?, datetime())", [token, user]
            )
        return Organizer(self, username, token)

    def _add_organizer_through_django(self, username):
        script = f"print(Token.objects.create(user=User.objects.create_user({username!r}, password={PASSWORD!r})).key)"
        return Organizer(self, username, self.manage("shell", "--command", script).split()[-1])
