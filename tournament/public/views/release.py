"""Names the installed release by its files, since an update from a checkout leaves the version number alone."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from django.conf import settings

import scoring


@cache
def release() -> str:
    package, rules = settings.PACKAGE_DIR, Path(scoring.__file__).parent
    assets = [settings.ASSETS_DIR / "templates", package / "static", package / "locale"]
    code = [*package.rglob("*.py"), *rules.rglob("*.py")]
    return digest_of([*code, *(path for folder in assets for path in folder.rglob("*") if path.is_file())])


def digest_of(files: Iterable[Path]) -> str:
    """By content and not by date, so that every machine behind one address agrees."""
    digests = sorted(hashlib.sha256(path.name.encode() + path.read_bytes()).digest() for path in files)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16]
