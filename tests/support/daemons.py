"""A real PostgreSQL, Redis and worker, each on loopback and for as long as its `with` block."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import redis

from benchmarks.postgres import cluster
from tests.support.server import ROOT, free_port, wait_until


def program(name, package):
    """Its path. Where it is missing the test is skipped."""
    debian = [*map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)), "/usr/sbin"]
    path = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *debian]))
    if not path or os.name == "nt":
        pytest.skip(f"tests of the large set-up need {name} (on Debian: apt install {package})")
    return path


class Daemon:
    def __init__(self, command, is_ready, *, stop_with=signal.SIGTERM, **options):
        self.command, self.is_ready, self.stop_with, self.options = command, is_ready, stop_with, options

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self):
        self.process = subprocess.Popen(self.command, stdin=subprocess.DEVNULL, **self.options)
        try:
            wait_until(lambda: self.process.poll() is not None or self.is_ready(), f"{self.command} is ready")
            assert self.process.poll() is None, f"{self.command} ended"
        except BaseException:
            self.stop()
            raise

    def stop(self):
        self.process.send_signal(self.stop_with)
        self.process.wait()


def _succeeds(attempt, error):
    try:
        attempt()
    except error:
        return False
    return True


def postgresql():
    program("initdb", "postgresql")
    return cluster(free_port(), durable=False)


def broker():
    port = str(free_port())
    url = f"redis://127.0.0.1:{port}/0"
    command = [program("redis-server", "redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
    daemon = Daemon(command, lambda: _succeeds(redis.from_url(url).ping, redis.ConnectionError))
    daemon.url = url
    return daemon


def worker(server):
    """PostgreSQL lists its connections under the name `worker`. Stopping it is killing it."""

    def is_listening():
        with redis.from_url(server.environment["REDIS_URL"]) as client:
            return any(other["cmd"] == "brpop" for other in client.client_list())

    environment = {**server.environment, "PGAPPNAME": "worker"}
    command = [sys.executable, ROOT / "manage.py", "worker"]
    return Daemon(command, is_listening, stop_with=signal.SIGKILL, env=environment)
