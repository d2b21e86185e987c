"""Collects the styles and scripts into the data folder, unless it already holds these very ones."""

from pathlib import Path

from django.conf import settings
from django.core.management import call_command

from tournament.core.fingerprints import fingerprint_of_folder


def collect() -> None:
    stamp = Path(settings.STATIC_ROOT) / "collected.sha256"
    digest = fingerprint_of_folder(settings.PACKAGE_DIR / "static")
    if stamp.exists() and stamp.read_text() == digest:
        return
    stamp.unlink(missing_ok=True)
    call_command("collectstatic", interactive=False, clear=True, verbosity=0)
    stamp.write_text(digest)
