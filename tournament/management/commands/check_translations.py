import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

SOURCES = ("scoring", "tournament", "templates")
CATALOGUE = Path("locale/zh_Hans/LC_MESSAGES/django.po")


class Command(BaseCommand):
    help = "Checks, changing nothing, that every string has its Chinese and that the compiled catalogue is current."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        check(settings.ASSETS_DIR)
        self.stdout.write("Every string is translated and compiled.")


def check(root: Path) -> None:
    if not shutil.which("msgcmp"):
        raise CommandError("This check needs GNU gettext.")
    catalogue = root / "tournament" / CATALOGUE
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        _run(
            "Some strings are untranslated or fuzzy",
            "msgcmp",
            "--no-fuzzy-matching",
            catalogue,
            _extract(root, scratch),
        )
        _run("A translation does not fit its blanks", "msgfmt", "--check-format", "-o", scratch / "new.mo", catalogue)
        if _decompile(scratch / "new.mo") != _decompile(catalogue.with_suffix(".mo")):
            raise CommandError("django.mo is behind django.po: run compilemessages.")


def _extract(root: Path, scratch: Path) -> Path:
    """The strings in use, taken from a copy, and with no settings to lead makemessages back to the real catalogue."""
    for name in SOURCES:
        shutil.copytree(root / name, scratch / name, ignore=shutil.ignore_patterns("locale", "static", "__pycache__"))
    (scratch / "locale").mkdir()
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    command = [sys.executable, "-m", "django", "makemessages", "-l", "zh_Hans", "-e", "py,html,jinja", "-v", "0"]
    subprocess.run(command, cwd=scratch, env=environment, check=True)
    return scratch / CATALOGUE


def _decompile(compiled: Path) -> str:
    """Compared as text, as the bytes differ between versions of gettext."""
    return _run("The compiled catalogue cannot be read", "msgunfmt", compiled)


def _run(complaint: str, *command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if done.returncode:
        raise CommandError(f"{complaint}:\n{done.stderr}")
    return done.stdout
