"""A new PostgreSQL on loopback that lasts for one `with` block, for the benchmarks and the tests."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Cluster:
    programs: Path
    folder: str
    user: str | None
    port: int

    @property
    def url(self) -> str:
        return f"postgresql://touyou@127.0.0.1:{self.port}/postgres"

    def start(self) -> None:
        self.run("pg_ctl", "start", "--log", f"{self.folder}/log", "-o", f"-h 127.0.0.1 -p {self.port} -k ''")

    def stop(self) -> None:
        self.run("pg_ctl", "stop", "--mode=fast")

    def run(self, program: str, *arguments: str) -> None:
        command = [str(self.programs / program), "-D", self.folder, *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def cluster(port: int, *, durable: bool = True) -> Iterator[Cluster]:
    """With default settings. Unless `durable`, it never waits for the disk."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if found is None:
        raise SystemExit("PostgreSQL is not installed.")
    user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
    with tempfile.TemporaryDirectory(prefix="touyou-postgres-") as folder:
        if user:
            shutil.chown(folder, user)
        new = Cluster(Path(found).parent, folder, user, port)
        new.run("initdb", "--username=touyou", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        if not durable:
            Path(folder, "postgresql.auto.conf").write_text("fsync = off\n")
        new.start()
        try:
            yield new
        finally:
            if Path(folder, "postmaster.pid").exists():
                new.stop()
