import os
import re
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions

from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.server import ROOT


def test_the_wheel_holds_the_command_and_everything_that_is_not_python(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        held = set(archive.namelist())
        [commands] = [archive.read(name).decode() for name in held if name.endswith("entry_points.txt")]
    assert "touyou = tournament.cli:main" in commands
    for folder, prefix in [
        ("templates", "tournament/bundled/"),
        ("fixtures", "tournament/bundled/"),
        ("tournament/static", ""),
    ]:
        files = {prefix + path.relative_to(ROOT).as_posix() for path in (ROOT / folder).rglob("*") if path.is_file()}
        assert files
        assert files <= held
    assert "tournament/locale/zh_Hans/LC_MESSAGES/django.mo" in held


def test_the_package_asks_for_what_the_requirements_pin():
    direct = (ROOT / "requirements.txt").read_text(encoding="ascii").partition("# What those need")[0]
    pinned = dict(re.findall(r"^([\w-]+)==([\w.]+)", direct, re.MULTILINE))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = {requirement.name: requirement.specifier for requirement in map(Requirement, project["dependencies"])}
    assert wanted.keys() == pinned.keys()
    assert [name for name, version in pinned.items() if version not in wanted[name]] == []


def test_nothing_needs_a_package_that_only_the_test_tools_bring():
    pinned = set(re.findall(r"^([\w-]+)==", (ROOT / "requirements.txt").read_text(encoding="ascii"), re.MULTILINE))
    absent = [
        module
        for module, owners in packages_distributions().items()
        if {*pinned, "touyou"}.isdisjoint(map(canonicalize_name, owners))
    ]
    script = f"""
import importlib, pkgutil, sys
sys.modules.update(dict.fromkeys({absent}))
import django, scoring, tournament
django.setup()
for package in scoring, tournament:
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        if module.name != "tournament.wsgi":
            importlib.import_module(module.name)
tournament.tasks.app.connection_for_write()  # Loads the transport, and does not connect.
"""
    environment = {**os.environ, "DJANGO_SETTINGS_MODULE": "tournament.settings", "REDIS_URL": "redis://127.0.0.1"}
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
