"""Unpacks the Windows wheels of a requirements file into a folder: python packages.py REQUIREMENTS FOLDER.

build.py runs this with a Linux Python of the program's version. pip would judge environment markers by Linux, and so
leave out what only Windows needs.
"""

import subprocess
import sys
from collections.abc import Iterable
from importlib.metadata import distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

WINDOWS = {"os_name": "nt", "sys_platform": "win32", "platform_system": "Windows", "platform_machine": "AMD64"}


def needed_on_windows(lines: Iterable[str]) -> list[Requirement]:
    listed = [Requirement(text) for line in lines if (text := line.partition("#")[0].strip())]
    return [one for one in listed if not one.marker or one.marker.evaluate(WINDOWS)]


def main(requirements: Path, folder: Path) -> None:
    pins = [f"{one.name}{one.specifier}" for one in needed_on_windows(requirements.read_text().splitlines())]
    options = ["--quiet", "--quiet", "--no-deps", "--no-compile", "--only-binary=:all:", "--platform=win_amd64"]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, "--target", folder, *pins], check=True)

    unpacked = list(distributions(path=[str(folder)]))
    needed = {canonicalize_name(need.name) for one in unpacked for need in needed_on_windows(one.requires or [])}
    if missing := needed - {canonicalize_name(one.name) for one in unpacked}:
        sys.exit(f"On Windows the packages also need {', '.join(sorted(missing))}. Pin that in {requirements.name}.")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
