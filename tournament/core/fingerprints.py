"""Hashes that tell whether a value or a folder has changed."""

from hashlib import sha256
from pathlib import Path


def fingerprint(value: object) -> str:
    """Return the SHA-256 of the value's `ascii()` form, in hex.

    That form must be the same in every process, so sort any set first. Drafts store a fingerprint: if the way of
    computing it changes, each open draft has to be paired again.
    """
    return sha256(ascii(value).encode()).hexdigest()


def fingerprint_of_folder(folder: Path, pattern: str = "*") -> str:
    """Hash the names and contents of the matching files, at any depth. Dates are left out, so that machines agree."""
    files = (path for path in folder.rglob(pattern) if path.is_file())
    return fingerprint(
        sorted((path.relative_to(folder).as_posix(), sha256(path.read_bytes()).hexdigest()) for path in files)
    )
