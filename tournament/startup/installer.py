"""Gives a source checkout its virtual environment and packages. Only the standard library exists at this point."""

import hashlib
import importlib
import importlib.util
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from tournament import cli
from tournament.startup.console import CannotStart, advice_instead_of_tracebacks, tell

ROOT = Path(__file__).resolve().parents[2]
RUNTIME = ROOT / "requirements.txt"
DEVELOPMENT = ROOT / "requirements-dev.txt"
WHEELHOUSE = ROOT / "wheelhouse"


def main(arguments: list[str]) -> int:
    with advice_instead_of_tracebacks():
        if sys.prefix == sys.base_prefix:
            return _hand_over(_own_python(), str(ROOT / "manage.py"), *arguments)
        _install(RUNTIME)
        if arguments[:1] == ["test"]:
            _install(DEVELOPMENT)
            os.chdir(ROOT)
            return _hand_over(Path(sys.executable), "-m", "pytest", "--numprocesses=auto", *arguments[1:])
        cli.main()
        return 0


def _own_python() -> Path:
    """The interpreter in `.venv`, which is made anew if it is absent or the Python it stood on has gone."""
    folder = ROOT / ".venv"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if _runs(python):
        return python
    if not (importlib.util.find_spec("venv") and importlib.util.find_spec("ensurepip")):
        raise CannotStart(
            "这个 Python 缺少 venv 模块。请先安装它（Debian、Ubuntu：sudo apt install python3-venv），再重新运行。",
            "This Python has no venv module. Install it (Debian, Ubuntu: sudo apt install python3-venv) and try again.",
        )
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(folder)]):
        raise CannotStart(
            f"无法创建 {folder}。请把头游的文件夹移到可以写入的位置（如“文档”），再重新运行。",
            f"Cannot create {folder}. Move Touyou's folder somewhere you can write, such as Documents, and try again.",
        )
    return python


def _runs(python: Path) -> bool:
    try:
        return subprocess.call([python, "-S", "-c", ""], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def _install(requirements: Path) -> None:
    """Call pip only if the list has changed since it last succeeded, so that a start in the hall needs no network."""
    stamp = Path(sys.prefix) / f"touyou-{requirements.stem}.sha256"
    digest = hashlib.sha256(requirements.read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    tell("正在安装所需的软件包，只需一次，请稍候……", "Installing the packages Touyou needs. This happens only once...")
    if not _pip_installs(requirements):
        raise CannotStart(
            "软件包没有装好，原因见上方。请检查网络后重新运行；"
            "网络太慢或无法联网时，可按 docs/zh/install.md 改用镜像或 wheelhouse 文件夹。",
            "The packages could not be installed; the cause is above. Check the network and try again. "
            "On a slow network or with none, use a mirror or a wheelhouse folder, as docs/install.md describes.",
        )
    importlib.invalidate_caches()
    with suppress(OSError):  # a read-only environment that is already complete still serves
        stamp.write_text(digest)


def _pip_installs(requirements: Path) -> bool:
    if not importlib.util.find_spec("pip"):
        subprocess.call([sys.executable, "-m", "ensurepip"], stdout=subprocess.DEVNULL)
    command = [sys.executable, "-m", "pip", "install", "--disable-pip-version-check", "--only-binary=:all:"]
    command += ["--requirement", str(requirements)]
    if WHEELHOUSE.is_dir():
        command += ["--find-links", str(WHEELHOUSE)]
        if subprocess.call([*command, "--no-index"]) == 0:
            return True
    return subprocess.call(command) == 0


def _hand_over(python: Path, *arguments: str) -> int:
    if os.name != "nt":
        os.execv(python, [str(python), *arguments])
    # Windows has no exec. Ctrl+C reaches the child too, which is left to finish in its own way.
    child = subprocess.Popen([python, *arguments])
    while True:
        with suppress(KeyboardInterrupt):
            return child.wait()
