"""A Windows to check the program on: wine, with a display and a prefix of its own."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import build

TOOLS = {
    "wine": "Debian's wine and wine64",
    "wineserver": "Debian's wine and wine64",
    "Xvfb": "Debian's xvfb",
    "/usr/sbin/locale-gen": "Debian's locales",
}
USER = "工会 老师"
LOCALE = "zh_CN.UTF-8"
"""It makes a Chinese Windows, with code page 936."""
MAX_WAIT_SECONDS = 600
# Wine 8 has three gaps of its own, which are filled in the prefix and never in what is shipped: its C runtime lacks
# what numpy needs, Python's _wmi crashes it, and it has no bcryptprimitives.dll for the packages written in Rust.
OVERRIDES = "ucrtbase=n,b;_wmi.pyd=d;winedbg.exe,winemenubuilder.exe,mscoree,mshtml=d"
BCRYPT_PRIMITIVES = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return SystemFunction036(data, size); }
"""
# Stands in for the browser, and notes what it was asked to open.
BROWSER = r"cmd /c echo %1>>C:\opened.txt"

Found = TypeVar("Found")


class CheckFailed(Exception):
    pass


def expect(holds: object, what: str) -> None:
    if not holds:
        raise CheckFailed(f"Expected that {what}.")


def wait_for(look: Callable[[], Found | None], what: str, seconds: float = 180) -> Found:
    deadline = time.monotonic() + seconds
    while not (found := look()):
        expect(time.monotonic() < deadline, what)
        time.sleep(0.2)
    return found


def _compile_locale(folder: Path) -> None:
    folder.mkdir()
    build.run("localedef", "--inputfile=zh_CN", "--charmap=UTF-8", folder / LOCALE)


class Wine:
    def __init__(self, display: str) -> None:
        self.prefix = build.CACHE / "wine"
        self.drive = self.prefix / "drive_c"
        self.home = self.drive / "users" / USER
        # Nothing else, so that no setting of this machine's Python or Touyou reaches the program.
        self._environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.prefix),
            "USER": USER,
            "LC_ALL": LOCALE,
            "LOCPATH": str(build.cached("locales", _compile_locale, LOCALE)),
            "DISPLAY": display,
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": OVERRIDES,
        }
        build.cached(self.prefix.name, self._set_up, USER, LOCALE, OVERRIDES, BCRYPT_PRIMITIVES, BROWSER)

    def _set_up(self, prefix: Path) -> None:
        prefix.mkdir()
        system = self.drive / "windows/system32"
        for command in (
            ("wine", "wineboot", "--init"),
            ("wine", "winecfg", "-v", "win10"),
            ("wine", "reg", "delete", r"HKCR\http\shell\open", "/f"),
            ("wine", "reg", "add", r"HKCR\http\shell\open\command", "/ve", "/d", BROWSER, "/f"),
            ("wineserver", "--wait"),
        ):
            subprocess.run(command, env=self._environment, check=True, capture_output=True, timeout=MAX_WAIT_SECONDS)
        (system / "ucrtbase.dll").unlink()
        shutil.copy(build.windows_python() / "ucrtbase.dll", system)
        (source := prefix / "bcryptprimitives.c").write_text(BCRYPT_PRIMITIVES)
        build.run(f"{build.MINGW}-gcc", "-shared", source, "-ladvapi32", "-o", system / "bcryptprimitives.dll")

    def path(self, path: Path) -> str:
        return "C:\\" + "\\".join(path.relative_to(self.drive).parts)

    def start(self, *command: str | Path) -> subprocess.Popen[bytes]:
        """Start a program as a double click does, with no console and no standard streams."""
        command = ("wine", "start", "/wait", *(["/unix"] if isinstance(command[0], Path) else []), *command)
        nothing = subprocess.DEVNULL
        return subprocess.Popen(command, env=self._environment, stdin=nothing, stdout=nothing, stderr=nothing)

    def run(self, *command: str | Path) -> None:
        status = self.start(*command).wait(MAX_WAIT_SECONDS)
        expect(status == 0, f"{' '.join(map(str, command))} succeeds, but it gave {status}")

    def python(self, program: Path, script: str) -> None:
        (self.drive / "script.py").write_text(script, encoding="utf-8")
        self.run(program, "-B", r"C:\script.py")

    def opened_links(self) -> list[str]:
        notes = self.drive / "opened.txt"
        return notes.read_text().split() if notes.exists() else []

    def cut_power(self) -> None:
        """End every process of this prefix at once."""
        for option in "--kill", "--wait":
            subprocess.run(["wineserver", option], env=self._environment, check=False, timeout=MAX_WAIT_SECONDS)


@contextmanager
def switched_on() -> Iterator[Wine]:
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            number = screen.stdout.readline().strip() if screen.stdout else ""
            expect(number, "Xvfb starts")
            wine = Wine(f":{number}")
            try:
                yield wine
            finally:
                wine.cut_power()
        finally:
            screen.terminate()
