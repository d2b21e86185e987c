"""manage.py on a computer with nothing but Python. pip is real, and has no index: only what a test hands it."""

import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.support.server import ROOT

BARE_PYTHON = sys._base_executable
TOO_NEW = "import sys; sys.version_info = (3, 15, 0)"


@pytest.fixture
def checkout(tmp_path):
    """The installer in a folder with an awkward name, in front of a command that shows where it ended up."""
    folder = tmp_path / "头游 v1"
    shutil.copytree(ROOT / "tournament/startup", folder / "tournament/startup")
    shutil.copy(ROOT / "manage.py", folder)
    shutil.copytree(ROOT / "tournament/core", folder / "tournament/core")
    (folder / "tournament/__init__.py").touch()
    (folder / "tournament/cli.py").write_text(
        "def main():\n    import cards, sys\n    print('ran', sys.argv[1:], 'on', cards.VERSION, 'in', sys.prefix)\n"
    )
    (folder / "requirements.txt").write_text("cards==1\n")
    return folder


def add_wheel(checkout, version):
    (checkout / "wheelhouse").mkdir(exist_ok=True)
    about = f"cards-{version}.dist-info"
    with zipfile.ZipFile(checkout / f"wheelhouse/cards-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr("cards.py", f"VERSION = {version}")
        wheel.writestr(f"{about}/METADATA", f"Metadata-Version: 2.1\nName: cards\nVersion: {version}\n")
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{about}/RECORD", "")


def manage(checkout, python=BARE_PYTHON, after=None):
    """Runs `manage.py serve`, if need be after a line of Python that makes the computer into a worse one."""
    script = (
        ["manage.py"]
        if after is None
        else ["-c", f"{after}; __import__('runpy').run_path('manage.py', {{}}, '__main__')"]
    )
    environment = {**os.environ, "PIP_NO_INDEX": "1", "PYTHONIOENCODING": "utf-8"}
    command = [python, *script, "serve"]
    return subprocess.run(command, cwd=checkout, env=environment, capture_output=True, encoding="utf-8", timeout=300)


def assert_advises(done, chinese, english):
    assert done.returncode == 1
    assert chinese in done.stderr
    assert english in done.stderr
    assert "Traceback" not in done.stderr


def test_a_failed_install_is_explained_then_mended_by_a_wheelhouse_and_repeated_only_for_new_requirements(checkout):
    assert_advises(manage(checkout), "软件包没有装好", "could not be installed")

    left_over = checkout / ".venv/left-over"
    left_over.touch()
    add_wheel(checkout, 1)
    assert f"ran ['serve'] on 1 in {checkout / '.venv'}" in manage(checkout).stdout
    assert not left_over.exists()

    assert manage(checkout).stdout.startswith("ran ['serve'] on 1")

    add_wheel(checkout, 2)
    (checkout / "requirements.txt").write_text("cards==2\n")
    assert "ran ['serve'] on 2" in manage(checkout).stdout

    # As if filled by hand: it is kept, with nothing to fill it from and whichever Python starts it.
    (checkout / ".venv/touyou-requirements.sha256").unlink()
    shutil.rmtree(checkout / "wheelhouse")
    assert "ran ['serve'] on 2" in manage(checkout, after=TOO_NEW).stdout


def test_an_active_environment_is_used_even_if_it_came_without_pip(checkout, tmp_path):
    subprocess.run([BARE_PYTHON, "-m", "venv", "--without-pip", tmp_path / "mine"], check=True)
    add_wheel(checkout, 1)
    done = manage(checkout, python=tmp_path / "mine" / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
    assert f"on 1 in {tmp_path / 'mine'}" in done.stdout
    assert not (checkout / ".venv").exists()


def test_an_old_python_is_told_which_to_install(checkout):
    done = manage(checkout, after="import sys; sys.version_info = (3, 8, 10)")
    assert_advises(done, "当前是 3.8", "needs Python 3.11 or newer")
    assert not (checkout / ".venv").exists()


@pytest.mark.parametrize(
    ("computer", "chinese", "english"),
    [
        (TOO_NEW, "还不支持 Python 3.15", "Install Python 3.14"),
        ("import sysconfig; sysconfig.get_platform = lambda: 'win32'", "32 位", "(64-bit)"),
        ("import sysconfig; sysconfig.get_platform = lambda: 'win-arm64'", "Arm 版", "(64-bit)"),
    ],
)
def test_a_python_without_wheels_is_told_so_before_anything_is_made(checkout, computer, chinese, english):
    assert_advises(manage(checkout, after=computer), chinese, english)
    assert not (checkout / ".venv").exists()


def test_every_python_on_this_computer_that_is_too_old_gets_as_far_as_saying_so(checkout):
    pythons = [*Path.home().glob(".pyenv/versions/[23].*/bin/python"), Path(BARE_PYTHON)]
    (checkout / "tournament/startup/installer.py").write_text("def main(arguments):\n    return 0\n")
    for python in pythons:
        is_old = subprocess.call([python, "-c", "import sys; sys.exit(sys.version_info < (3, 11))"])
        done = manage(checkout, python=python)
        if is_old:
            assert_advises(done, "头游需要 Python 3.11", "needs Python 3.11 or newer")
        else:
            assert done.returncode == 0, done.stderr


def test_a_python_without_venv_is_told_what_to_install(checkout):
    done = manage(checkout, after="import sys; sys.modules['ensurepip'] = None")
    assert_advises(done, "缺少 venv", "apt install python3-venv")


def test_a_folder_that_cannot_hold_the_environment_is_named(checkout):
    (checkout / ".venv").touch()
    assert_advises(manage(checkout), "无法创建", f"Cannot create {checkout / '.venv'}")


@pytest.mark.parametrize("name", ["requirements.txt", "requirements-dev.txt"])
def test_requirements_are_ascii_which_pip_can_read_on_chinese_windows(name):
    assert (ROOT / name).read_bytes().isascii()


def test_each_dependency_of_the_package_is_pinned_within_its_range():
    pins = dict(
        line.split(";")[0].split("==") for line in (ROOT / "requirements.txt").read_text().splitlines() if "==" in line
    )
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for wanted in map(Requirement, project["dependencies"]):
        assert pins[wanted.name] in wanted.specifier
