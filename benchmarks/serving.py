"""A real `serve` on loopback, with a data folder and a database that last for one benchmark. Linux only."""

import argparse
import http.client
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.postgres import cluster

ROOT = Path(__file__).resolve().parent.parent
LOOPBACK = "127.0.0.1"
MAX_WAIT_SECONDS = 120
_TOKEN_OF_THE_ORGANIZER = (
    "print(Token.objects.get_or_create(user=User.objects.get_or_create(username='organizer')[0])[0].key)"
)


@dataclass(frozen=True)
class Site:
    database: str
    port: int
    token: str
    pid: int
    connection: http.client.HTTPConnection
    """One connection stays with one web process."""
    shell: Callable[[str], str]
    """Runs Python on the server's database, and returns the last line that it printed."""

    def send(self, method: str, path: str, data: object = None) -> bytes:
        """As the organizer. Raises unless it succeeds."""
        headers = {"Authorization": f"Token {self.token}", "Content-Type": "application/json"}
        self.connection.request(method, path, None if data is None else json.dumps(data), headers)
        response = self.connection.getresponse()
        body = response.read()
        if response.status >= 300:
            raise RuntimeError(f"{method} {path}: {response.status} {body[:500].decode(errors='replace')}")
        return body

    def call(self, method: str, path: str, data: object = None) -> Any:
        return json.loads(self.send(method, path, data))

    def processor_seconds(self) -> float:
        """What the server's threads have used so far, added up."""
        threads = (path for pid in _family(self.pid) for path in Path(f"/proc/{pid}/task").glob("*/schedstat"))
        return sum(int(path.read_text().split()[0]) for path in threads) / 1e9

    def peak_memory(self) -> int:
        """The most that each of the server's processes has held, added up, in bytes."""
        return sum(_peak_memory(pid) for pid in _family(self.pid))


def options(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--postgres", action="store_true", help="Start a PostgreSQL and use it in place of SQLite.")
    return parser


def own_environment(data_folder: str) -> dict[str, str]:
    """Whatever installation this shell is set up for, a benchmark leaves it alone."""
    ours = ("TOUYOU_", "DATABASE_URL", "REDIS_URL")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return environment | {"TOUYOU_DATA": data_folder, "DJANGO_SETTINGS_MODULE": "benchmarks.probed.settings"}


@contextmanager
def installation(*, postgres: bool) -> Iterator[dict[str, str]]:
    """Yield the environment of an empty one."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that a stopped benchmark cleans up too.
    with ExitStack() as stack:
        environment = own_environment(stack.enter_context(tempfile.TemporaryDirectory(prefix="touyou-benchmark-")))
        if postgres:
            environment["DATABASE_URL"] = stack.enter_context(cluster(_free_port())).url
        yield environment


@contextmanager
def started(environment: dict[str, str], processes: int | None = None, checkout: Path | None = None) -> Iterator[Site]:
    """Serve this code, or that of another `checkout` from the `.venv` in it."""
    root, python = (checkout, str(checkout.absolute() / ".venv/bin/python")) if checkout else (ROOT, sys.executable)
    django, port = [python, "-m", "django"], _free_port()

    def shell(code: str) -> str:
        command = [*django, "shell", "--command", code]
        return subprocess.check_output(command, cwd=root, env=environment, text=True).splitlines()[-1]

    with ExitStack() as stack:
        serve = [*django, "serve", "--port", str(port), *([f"--processes={processes}"] if processes else [])]
        server = stack.enter_context(subprocess.Popen(serve, cwd=root, env=environment, stdout=subprocess.DEVNULL))
        stack.callback(server.terminate)
        _wait_for(server, port)
        connection = stack.enter_context(closing(http.client.HTTPConnection(LOOPBACK, port, timeout=MAX_WAIT_SECONDS)))
        database = "PostgreSQL" if "DATABASE_URL" in environment else "SQLite"
        yield Site(database, port, shell(_TOKEN_OF_THE_ORGANIZER), server.pid, connection, shell)


@contextmanager
def serving(*, postgres: bool, processes: int | None = None, checkout: Path | None = None) -> Iterator[Site]:
    with installation(postgres=postgres) as environment, started(environment, processes, checkout) as site:
        yield site


def _free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        return int(probe.getsockname()[1])


def _wait_for(server: subprocess.Popen[bytes], port: int) -> None:
    deadline = time.monotonic() + MAX_WAIT_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex((LOOPBACK, port)) == 0:
                return
        time.sleep(0.1)
    raise SystemExit("The server did not start.")


def _family(pid: int) -> list[int]:
    """A process and its children."""
    children = subprocess.check_output(["ps", "-o", "pid=", "--ppid", str(pid)], text=True)
    return [pid, *map(int, children.split())]


def _peak_memory(pid: int) -> int:
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) * 1024
