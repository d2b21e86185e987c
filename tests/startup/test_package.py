import re
import tomllib
import zipfile

from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

from tests.server import ROOT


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
