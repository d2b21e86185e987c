"""Identifies the installed release by its files, since an update from a checkout leaves the version number alone."""

from functools import cache
from pathlib import Path

from django.conf import settings

import scoring
from tournament.core.fingerprints import fingerprint, fingerprint_of_folder


@cache
def release() -> str:
    package, rules = settings.PACKAGE_DIR, Path(scoring.__file__).parent
    code = [fingerprint_of_folder(folder, "*.py") for folder in (package, rules)]
    assets = [settings.ASSETS_DIR / "templates", package / "static", package / "locale"]
    return fingerprint([*code, *map(fingerprint_of_folder, assets)])
