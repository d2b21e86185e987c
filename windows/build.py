"""Builds Touyou for Windows, on Linux: an installer and a folder that runs from a USB stick, in windows/dist/."""

import argparse
import hashlib
import json
import os
import re
import runpy
import shutil
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from importlib.metadata import distributions
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "touyou-windows"
VERSION: str = runpy.run_path(str(ROOT / "tournament/__init__.py"))["__version__"]
STICK = HERE / f"dist/Touyou-{VERSION}"
INSTALLER = HERE / f"dist/Touyou-{VERSION}-setup.exe"

PYTHON = "3.12"
PYTHON_DLL = f"python{PYTHON.replace('.', '')}.dll"
RUNTIME = "touyou-program"
"""The folder beside Touyou.exe. The installer deletes it whole, so it has a name that no folder of the user's has."""
SOURCES = ("scoring", "tournament", "templates", "fixtures")
ICON_SIZES = (16, 20, 24, 32, 40, 48, 64, 256)

MINGW = "x86_64-w64-mingw32"
TOOLS = {
    "micromamba": "micromamba, from conda-forge",
    "makensis": "Debian's nsis",
    f"{MINGW}-gcc": "Debian's gcc-mingw-w64-x86-64-win32",
}
# Windows 10 has the C runtime (ucrt) itself. The others serve only to install packages.
CONDA_LEFT_OUT = {"ca-certificates", "packaging", "pip", "setuptools", "tzdata", "ucrt", "vc", "vcomp14", "wheel"}
# Every file makes the copy to a stick slower.
UNUSED = (
    "DLLs/_*test*",
    "Lib/ensurepip",
    "Lib/idlelib",
    "Lib/lib2to3",
    "Lib/pydoc_data",
    "Lib/test",
    "Lib/turtledemo",
    "Lib/site-packages/bin",
    "Lib/site-packages/django/contrib/gis",
    "Lib/site-packages/lxml/includes",
    "Lib/site-packages/numpy/**/tests",
    "Lib/site-packages/**/*.po",
    "Lib/site-packages/**/*.pyi",
    "tcl/tcl8.6/tzdata",
    "tcl/tk8.6/demos",
)
LANGUAGES = ("en", "zh_Hans")
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def require(tools: dict[str, str]) -> None:
    if missing := [f"  {tool}: install {source}" for tool, source in tools.items() if not shutil.which(tool)]:
        sys.exit("\n".join(["These programs are missing:", *missing]))


def run(*command: str | Path, folder: Path | None = None) -> None:
    if subprocess.call(command, cwd=folder):
        sys.exit(f"This failed, for the reason above: {' '.join(map(str, command))}")


def cached(name: str, make: Callable[[Path], None], *inputs: str) -> Path:
    """Return a folder in the cache, making it anew unless it was finished from the same inputs."""
    folder, stamp = CACHE / name, CACHE / f"{name}.sha256"
    digest = hashlib.sha256(json.dumps(inputs).encode()).hexdigest()
    if not (folder.exists() and stamp.exists() and stamp.read_text() == digest):
        print(f"Preparing {folder}", flush=True)
        CACHE.mkdir(parents=True, exist_ok=True)
        stamp.unlink(missing_ok=True)
        remove(folder)
        make(folder)
        stamp.write_text(digest)
    return folder


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def conda_environment(name: str, *arguments: str) -> Path:
    create = ("micromamba", "create", "--yes", "--quiet", "--override-channels", "--channel=conda-forge")
    return cached(name, lambda folder: run(*create, "--prefix", folder, *arguments), *arguments)


def windows_python() -> Path:
    return conda_environment("python", "--platform=win-64", f"python={PYTHON}")


def linux_tool(name: str) -> Path:
    """Return resvg, or a Python of the program's version, whose compiled files serve on Windows too."""
    return conda_environment("tools", f"python={PYTHON}", "pip", "packaging", "resvg") / "bin" / name


def compile_modules(folder: Path) -> None:
    """Compile ahead, for a quick first start. Copying changes the files' dates, so those are not looked at."""
    options = ("-q", "-f", "-j0", "--invalidation-mode=unchecked-hash", "-s", folder)
    run(linux_tool("python"), "-W", "ignore", "-m", "compileall", *options, folder)


def unpacked_wheels() -> Path:
    recipe = HERE / "packages.py", ROOT / "requirements.txt"
    return cached("wheels", lambda folder: run(linux_tool("python"), *recipe, folder), PYTHON, *texts_of(*recipe))


def texts_of(*files: Path) -> list[str]:
    return [file.read_text(encoding="utf-8") for file in files]


def gather_dependencies(program: Path) -> None:
    """Lay out Python, the packages and their licences: the part of the program that seldom changes."""
    runtime = program / RUNTIME
    add_python(program)
    add_packages(program)
    other_languages = [
        path.parent for path in runtime.glob("**/locale/*/LC_MESSAGES") if path.parent.name not in LANGUAGES
    ]
    for path in [*other_languages, *(path for pattern in UNUSED for path in runtime.glob(pattern))]:
        remove(path)
    compile_modules(runtime / "Lib")


def add_python(program: Path) -> None:
    python, runtime = windows_python(), program / RUNTIME
    for part in "DLLs", "Lib":
        shutil.copytree(python / part, runtime / part, ignore=shutil.ignore_patterns("__pycache__", "site-packages"))
    for part in "tcl8", "tcl8.6", "tk8.6":
        shutil.copytree(python / "Library/lib" / part, runtime / "tcl" / part)
    shutil.copy(python / "python.exe", runtime)
    for record in (json.loads(path.read_bytes()) for path in python.glob("conda-meta/*.json")):
        if record["name"] not in CONDA_LEFT_OUT:
            for library in map(Path, record["files"]):
                if library.suffix == ".dll" and library.parent in (Path(), Path("Library/bin")):
                    shutil.copy(python / library, runtime)
            texts = Path(record["extracted_package_dir"], "info/licenses")
            if not texts.parent.exists():
                sys.exit(f"micromamba's cache has lost the licences. Delete {CACHE}, and build again.")
            add_licence(program, f"{record['name']}-{record['version']}", record["license"], texts, texts.rglob("*"))
    # This file makes Python ignore the environment and the registry, and so any other Python on the computer.
    (runtime / PYTHON_DLL).with_suffix("._pth").write_text("DLLs\nLib\ntouyou\nLib\\site-packages\nimport site\n")


def add_packages(program: Path) -> None:
    packages = shutil.copytree(unpacked_wheels(), program / RUNTIME / "Lib/site-packages")
    for package in distributions(path=[str(packages)]):
        files = [packages / file for file in package.files or [] if LICENCE_FILE.search(file.name)]
        about = package.metadata
        terms = [*about.get_all("License-Expression", []), *about.get_all("License", []), "See the files here."][0]
        add_licence(program, f"{package.name}-{package.version}", terms, packages, files)


def add_licence(program: Path, name: str, terms: str, source: Path, files: Iterable[Path]) -> None:
    folder = program / RUNTIME / "licences" / name
    folder.mkdir(parents=True)
    (folder / "TERMS.txt").write_text(f"{name}\n\n{terms}\n", encoding="utf-8")
    for file in files:
        if file.is_file() and file.suffix != ".py":
            # Flat, as Windows limits the length of a path.
            parts = [part for part in file.relative_to(source).parts if not part.endswith((".dist-info", "licenses"))]
            shutil.copy(file, folder / "-".join(parts))


def add_touyou(program: Path) -> None:
    folder = program / RUNTIME / "touyou"
    for name in SOURCES:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", "*.po"))
    shutil.copy(HERE / "sitecustomize.py", folder)
    compile_modules(folder)
    add_licence(program, f"touyou-{VERSION}", "MIT", ROOT, [ROOT / "LICENSE"])
    vendor = ROOT / "tournament/static/vendor"
    for licence in vendor.glob("*.LICENSE"):
        add_licence(program, licence.stem, "See the file here.", vendor, [licence])
    # Notepad takes text with no byte order mark for the system's own encoding.
    guide = (HERE / "read-me.txt").read_text(encoding="utf-8")
    (program / "使用说明 Read me.txt").write_text(guide, encoding="utf-8-sig", newline="\r\n")


def draw_icon(icon: Path) -> None:
    """Write the pages' icon as an ICO file, which is a table followed by a PNG for each size."""
    picture, table, pictures = icon.with_suffix(".png"), struct.pack("<3H", 0, 1, len(ICON_SIZES)), b""
    for size in ICON_SIZES:
        run(linux_tool("resvg"), "--width", str(size), ROOT / "tournament/static/icon.svg", picture)
        png, offset = picture.read_bytes(), 6 + 16 * len(ICON_SIZES) + len(pictures)
        table += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(png), offset)
        pictures += png
    icon.write_bytes(table + pictures)


def compile_launcher(program: Path, scratch: Path) -> None:
    numbers = ",".join(re.findall(r"\d+", VERSION)[:3])
    names = (f'-DVERSION=\\"{VERSION}\\"', f"-DVERSION_NUMBERS={numbers},0")
    shutil.copy(HERE / "launcher.manifest", scratch)
    shutil.copy(HERE / "launcher.rc", scratch)
    run(f"{MINGW}-windres", "--codepage=65001", *names, "launcher.rc", "resources.o", folder=scratch)
    options = ("-O2", "-s", "-Wall", "-Werror", "-municode", "-mwindows")
    names = (f'-DRUNTIME=L"{RUNTIME}"', f'-DPYTHON_DLL=L"{PYTHON_DLL}"')
    run(f"{MINGW}-gcc", *options, *names, HERE / "launcher.c", scratch / "resources.o", "-o", program / "Touyou.exe")


def build(*, quick: bool) -> None:
    require(TOOLS)
    if (STICK / "touyou-data").exists():
        sys.exit(f"{STICK} has been run, and holds data. Move it away first.")
    recipe = texts_of(ROOT / "requirements.txt", HERE / "build.py", HERE / "packages.py")
    dependencies = cached("dependencies", gather_dependencies, *recipe)
    print(f"Building {STICK}", flush=True)
    remove(STICK)
    shutil.copytree(dependencies, STICK)
    add_touyou(STICK)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        draw_icon(scratch / "touyou.ico")
        compile_launcher(STICK, scratch)
        print(f"Building {INSTALLER}", flush=True)
        values = {
            "VERSION": VERSION,
            "PROGRAM": STICK,
            "RUNTIME": RUNTIME,
            "ICON": scratch / "touyou.ico",
            "INSTALLER": INSTALLER,
            "COMPRESSOR": "zlib" if quick else "/SOLID lzma",
        }
        defined = (f"-D{key}={value}" for key, value in values.items())
        # makensis reads file names in the locale's encoding.
        run(
            "env", "LC_ALL=C.UTF-8", "makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defined, HERE / "installer.nsi"
        )
    # Only now, as an installed Touyou keeps its data in the user's own folder. See sitecustomize.py.
    (STICK / RUNTIME / "portable").write_text("While this file is here, the data is kept beside Touyou.exe.\n")
    print(f"Built. The installer is {INSTALLER.stat().st_size / 1e6:.0f} MB.", flush=True)


def command_line(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--quick", action="store_true", help="Compress the installer less, which saves minutes.")
    return parser


if __name__ == "__main__":
    build(quick=command_line(__doc__).parse_args().quick)
