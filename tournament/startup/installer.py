"""Gives a source checkout its virtual environment and packages. Only the standard library exists at this point."""

import hashlib
import importlib
import importlib.util
import os
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

from tournament import cli
from tournament.startup.console import CannotStart, advice_instead_of_tracebacks, tell

ROOT = Path(__file__).resolve().parents[2]
RUNTIME = ROOT / "requirements.txt"
DEVELOPMENT = ROOT / "requirements-dev.txt"
WHEELHOUSE = ROOT / "wheelhouse"
# The pinned packages have no wheels beyond these. manage.py turns away the Pythons that are too old.
NEWEST_PYTHON = (3, 14)
UNSUPPORTED_PLATFORMS = ("win32", "win-arm64")


def main(arguments: list[str]) -> int:
    with advice_instead_of_tracebacks():
        if sys.prefix == sys.base_prefix:
            return _hand_over(_own_python(), str(ROOT / "manage.py"), *arguments)
        _install(RUNTIME)
        if arguments[:1] == ["test"]:
            _install(DEVELOPMENT)
            os.chdir(ROOT)
            # Not "auto": with psutil installed, that counts physical cores, whether or not this process may use them.
            cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
            workers = cores if "--quick" in arguments else cores + 1  # Slow tests spend much of their time waiting.
            return _hand_over(Path(sys.executable), "-m", "pytest", f"--numprocesses={workers}", *arguments[1:])
        cli.main()
        return 0


def _own_python() -> Path:
    """The interpreter in `.venv`, which is made anew if it is absent or unfinished, or its Python has gone."""
    folder = ROOT / ".venv"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if _is_finished(folder, python):
        return python
    _refuse_unsupported_python()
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


def _is_finished(folder: Path, python: Path) -> bool:
    if _stamp(folder, RUNTIME).exists():
        return _runs(python, "-S", "-c", "")
    # One that was filled by hand has no stamp, and there may be no network to fill it again.
    holds_everything = ("-m", "pip", "install", "--dry-run", "--no-index", "--requirement", str(RUNTIME))
    return (folder / "pyvenv.cfg").exists() and _runs(python, *holds_everything)


def _runs(python: Path, *arguments: str) -> bool:
    try:
        return subprocess.call([python, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def _refuse_unsupported_python() -> None:
    """Say so before pip runs, whose failure would look like the network's."""
    if sysconfig.get_platform() in UNSUPPORTED_PLATFORMS:
        raise CannotStart(
            "头游所需的软件包不支持 32 位或 Arm 版的 Windows Python。"
            "请从 python.org 安装“Windows installer (64-bit)”，再用它运行这条命令；32 位的 Windows 只能换一台电脑。",
            "Touyou's packages are not made for 32-bit or Arm Python on Windows. Get “Windows installer (64-bit)” "
            "from python.org and run this command with it. If Windows itself is 32-bit, use another computer.",
        )
    if sys.version_info[:2] > NEWEST_PYTHON:
        this, newest = (f"{version[0]}.{version[1]}" for version in (sys.version_info, NEWEST_PYTHON))
        raise CannotStart(
            f"头游所需的软件包还不支持 Python {this}。请从 python.org 安装 Python {newest}，再用它运行这条命令。",
            f"Touyou's packages are not yet made for Python {this}. "
            f"Install Python {newest} from python.org and run this command with it.",
        )


def _stamp(environment: Path, requirements: Path) -> Path:
    return environment / f"touyou-{requirements.stem}.sha256"


def _install(requirements: Path) -> None:
    """Call pip only if the list has changed since it last succeeded, so that a start in the hall needs no network."""
    stamp = _stamp(Path(sys.prefix), requirements)
    digest = hashlib.sha256(requirements.read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    _refuse_unsupported_python()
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
